import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).parents[1]


@pytest.mark.slow
def test_a_replay_becomes_an_animation(tmp_path):
    (replay := tmp_path / "short.txt").write_text("game: bildergalerie\ndeal: 2\nmoves: b6-a2")
    subprocess.run(
        [sys.executable, "-m", "tools.play_gif", replay, tmp_path / "out.gif"], cwd=ROOT, check=True
    )
    with Image.open(tmp_path / "out.gif") as film:
        assert film.size == (640, 480)
        assert film.n_frames > 20
