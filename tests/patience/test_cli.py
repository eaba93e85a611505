import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from patience import __version__
from patience.app import App
from patience.cli import main
from patience.replay import format_replay, parse_replay
from patience.rules import GAMES
from patience.solver import Verdict, review
from patience.storage.store import Store
from patience.testing import Player
from vga.host import HeadlessHost

from .rules.recorded import history_of, recorded_games
from .ui.helpers import WINS, history_after, point_at


@pytest.fixture
def run(tmp_path, capsys):
    """The command with its data in `tmp_path / "data"`. Gives the exit status, the output and the errors."""

    def run(*arguments):
        try:
            status = main(["--data-dir", str(tmp_path / "data"), *map(str, arguments)])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def shoot(run, tmp_path):
    def shoot(*arguments):
        assert run(*arguments, "--screenshot", tmp_path / "shot.png") == (0, "", "")
        with Image.open(tmp_path / "shot.png") as image:
            return np.asarray(image.convert("RGB"))

    return shoot


@pytest.fixture
def no_window(monkeypatch):
    hosts = []
    monkeypatch.setattr(
        "patience.cli.commands.WindowHost", lambda card, **_: hosts.append(HeadlessHost(card)) or hosts[0]
    )
    return hosts


def test_version_and_help(run):
    assert run("--version") == (0, f"patience-dos {__version__}\n", "")
    words = run("--help")[1].replace(",", "").split()
    assert "sees all cards" in " ".join(words)
    assert set(GAMES) <= set(words)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--game", "skat"], "'skat' is not one of the games"),
        (["--deal", "0"], "'0' is not a deal number"),
        (["--deal", "1000000000"], "is not a deal number"),
        (["--scale", "0"], "'0' is neither"),
        (["--scale", "1.5"], "'1.5' is neither"),
        (["--lang", "fr"], "'fr'"),
        (["--seconds", "nan"], "'nan' is not a positive number"),
        (["--frobnicate"], "--frobnicate"),
        (["--classic", "--game", "freecell"], "--classic has no freecell"),
        (["--tall"], "--tall needs --screenshot"),
        (["--tall", "--classic", "--screenshot", "x.png"], "--tall cannot be combined with --classic"),
        (["--solve"], "--solve needs --deal"),
        (["--replay", "x", "--deal", "1"], "--replay cannot be combined with --deal"),
        (["--replay", "no such file"], "does not exist"),
        (["--replay", __file__], "not a replay"),
        (["--screenshot", "no/such/folder.png"], "cannot write"),
    ],
)
def test_a_bad_option_gives_one_line(run, arguments, cause):
    status, output, errors = run(*arguments)
    assert (status != 0, output, errors.count("\n")) == (True, "", 1)
    assert cause in errors


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_gives_one_line(tmp_path):
    environment = {
        name: value for name, value in os.environ.items() if "DISPLAY" not in name and "SDL" not in name
    }
    environment["XDG_RUNTIME_DIR"] = str(tmp_path)
    command = [sys.executable, "-m", "patience", "--data-dir", tmp_path]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "display" in done.stderr


def test_a_screenshot_is_the_screen_that_the_options_lead_to(shoot, tmp_path):
    player = Player(tmp_path / "other", "de").start("koenigsbergerin", 1994)
    player.key("x")
    point_at(player, (639, 479))
    table = shoot("--game", "Königsbergerin", "--deal", 1994, "--lang", "DE")
    assert table.shape == (480, 640, 3)
    assert np.array_equal(table[:, :556], player.host.frame()[:, :556])
    options = [], ["--classic"], ["--lang", "en"], ["--deal", 1], ["--replay", WINS / "sieben_bis_as.txt"]
    assert len({shoot("--lang", "de", *more).tobytes() for more in options}) == len(options)
    assert not (tmp_path / "data").exists()
    player.close()


def test_a_screenshot_can_be_of_the_tall_screen(shoot, tmp_path):
    with Player(tmp_path / "other", "de", tall=True) as player:
        player.host.touch = True  # which has no pointer
        player.key("enter")
        player.start("freecell", 1).key("x")
        table = shoot("--game", "freecell", "--deal", 1, "--lang", "de", "--tall")
        assert table.shape == (768, 384, 3)
        assert np.array_equal(table[50:300], player.host.frame()[50:300])


def test_screenshot_and_solve_leave_a_store_untouched(run, shoot, tmp_path):
    player = Player(tmp_path / "data").start("bildergalerie", 2)
    player.play("deal")
    player.close()
    before = {file: file.read_bytes() for file in player.data_dir.iterdir()}
    shoot("--game", "sieben bis as")
    shoot("--replay", WINS / "bildergalerie.txt")
    run("--solve", "--deal", 2)
    assert {file: file.read_bytes() for file in player.data_dir.iterdir()} == before


@pytest.mark.parametrize("game", GAMES)
def test_solve_wins_each_games_replay_from_where_it_stands(run, tmp_path, game):
    begun = history_after(game, -8)
    (file := tmp_path / "begun.txt").write_text(format_replay(begun), "utf-8")
    status, output, errors = run("--solve", "--replay", file, "--seconds", 600)
    won = parse_replay(output.encode())
    assert (status, errors, won.moves[: begun.cursor]) == (0, "", begun.moves)
    assert GAMES[game].won(won.position)


def test_solve_prints_a_winning_replay_of_a_deal(run):
    won = parse_replay(run("--solve", "--game", "sieben_bis_as", "--deal", 2)[1].encode())
    assert (won.game.name, won.deal, won.game.won(won.position)) == ("sieben_bis_as", 2, True)


def test_review_prints_the_verdict_and_each_finding(run, tmp_path):
    (file := tmp_path / "dealt.txt").write_text("game: bildergalerie\ndeal: 1\nmoves:" + " deal" * 10)
    status, output, errors = run("--replay", file, "--review", "--lang", "en")
    assert (status, errors, output.splitlines()[0]) == (0, "", "Your moves lost this game")
    assert output.count("Played: deal. Better: ") == len(review(parse_replay(file.read_bytes())).findings) > 0
    assert "--review needs --replay" in run("--review")[2]


def test_solve_says_why_not(run, tmp_path, monkeypatch):
    lost = history_of(
        next(r for r in recorded_games("sieben_bis_as") if not r["won"] and not r["final_legal"])
    )
    deck, moves = (" ".join(map(str, items)) for items in (lost.deck, lost.moves))
    (file := tmp_path / "lost.txt").write_text(f"game: sieben_bis_as\ndeck: {deck}\nmoves: {moves}")
    status, output, errors = run("--solve", "--replay", file)
    assert (status, output, "cannot be won" in errors) == (1, "", True)
    monkeypatch.setattr("patience.cli.commands.solve", lambda *_, **__: Verdict("unknown", []))
    assert "not known" in run("--solve", "--deal", 1)[2]


@pytest.mark.parametrize("error", [ZeroDivisionError("boom"), KeyboardInterrupt()], ids=repr)
def test_an_error_or_ctrl_c_keeps_the_game_and_closes_the_window(
    run, no_window, tmp_path, monkeypatch, error
):
    tick = App.tick

    def deal_and_fail(program):
        no_window[0].key("d")
        tick(program)
        raise error

    monkeypatch.setattr(App, "tick", deal_and_fail)
    status, _, errors = run("--deal", 5)
    store, log = Store(tmp_path / "data", GAMES), tmp_path / "data" / "error.log"
    assert no_window[0].closed
    assert list(map(str, store.unfinished().history.moves)) == ["deal"]
    store.close()
    if isinstance(error, KeyboardInterrupt):
        assert (status, errors, log.exists()) == (130, "", False)
    else:
        assert (status, errors.count("\n"), str(log) in errors) == (1, 1, True)
        assert "deal_and_fail" in log.read_text()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the default folder follows HOME on Linux")
def test_it_runs_under_a_foreign_home_in_the_c_locale(tmp_path):
    home = tmp_path / "Übung groß 日本"
    script = (
        "from patience.app import App; from vga import VGA; from vga.host import HeadlessHost;"
        "host = HeadlessHost(VGA()); app = App(host);"
        "host.type('\\n\\n\\x1bde'); host.key('f12'); app.tick(); app.close()"
    )
    environment = {"HOME": str(home), "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run([sys.executable, "-W", "error", "-c", script], env=environment, check=True, timeout=60)
    assert {file.suffix for file in home.rglob("*")} >= {".sqlite3", ".png", ".txt"}


def test_the_menus_come_before_the_tables_and_the_games_models_are_loaded(tmp_path):
    script = """
import sys
from patience.cli.commands import App, HeadlessHost, VGA
with App(host := HeadlessHost(VGA()), sys.argv[1]) as app:
    host.type("\\na")
    app.tick()
    print(type(app.shell.context.stack.top).__name__, *sys.modules)
"""
    top, *loaded = subprocess.check_output(
        [sys.executable, "-c", script, tmp_path], text=True, timeout=60
    ).split()
    assert top == "Chooser"
    late = (
        r"patience\.(ui\.table\.(?!layout|derived_layouts)|games\.\w+\.(model|judge))"  # layouts are checked
    )
    assert not [name for name in loaded if re.match(late, name)]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["--solve", "--deal", "2"], ["--help"], ["--version"]])
def test_output_into_a_closed_pipe_is_quiet_and_onto_a_full_disk_gives_one_line(arguments, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    command = [sys.executable, "-m", "patience", *arguments]
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as closed, Path("/dev/full").open("w") as full:
        ends = [
            subprocess.run(command, stdout=out, stderr=subprocess.PIPE, text=True) for out in (closed, full)
        ]
    assert [(end.returncode, end.stderr.count("\n")) for end in ends] == [(1, 0), (1, 1)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "module", ["argparse", "patience.games", "numpy", "sqlite3", "patience.ui.shell.shell"]
)
def test_ctrl_c_during_start_up_is_quiet(tmp_path, module):
    script = f"""
import sys
def interrupt(event, arguments):
    if event == "import" and arguments[0] == {module!r}:
        raise KeyboardInterrupt
sys.addaudithook(interrupt)
import patience.__main__
"""
    command = [sys.executable, "-c", script, "--data-dir", tmp_path, "--screenshot", tmp_path / "shot.png"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (130, "")
