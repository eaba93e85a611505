"""Programs that own their loop, unchanged in Chromium."""

import io
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.browser import built, python

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"

EVERYTHING = """
import importlib, sys, time
import numpy as np
from colors import YELLOW
from mouse.driver import Mouse
from vga import VGA, Canvas
from vga.host import HostError, WindowHost

for name in np.__dir__():
    if name not in ("f2py", "matlib") and not name.startswith("_"):
        getattr(np, name)
print(np.fft.fft([1, 1]).real, np.linalg.det(2 * np.eye(2)).round(), np.ma.masked_equal([1, 5], 5).sum())
print(np.random.default_rng(1).integers(1000), np.polynomial.Polynomial([1, 2])(3), open("nöte.txt").read())
for name in "argparse csv email.message xml.dom.minidom unittest".split():
    importlib.import_module(name)

card = VGA(beam=True)
card.set_mode(0x12)
WindowHost(card).close()
with WindowHost(card, title="All of it", icon=np.full((2, 2, 4), 255, np.uint8)) as host:
    try:
        WindowHost(card)
    except HostError as error:
        print(error)
    mouse = Mouse(card, host)
    Canvas(card).fill_rect(0, 0, 10, 10, YELLOW)
    time.sleep(0.01)

    def until(condition):
        while not condition():
            while card.inb(0x3DA) & 8:
                pass
            while not card.inb(0x3DA) & 8:
                pass

    until(lambda: host.held("left"))
    print("held")
    until(lambda: not host.held("left") and mouse.int33(ax=5).bx)
    host.beep([(440, 0.5)])
    print("clicked at", mouse.position, end="")
sys.exit(0)
"""
PICTURES = """
from pathlib import Path
from zlib import crc32
from vga import VGA, Canvas

ART = Path(__file__).parent / "art"
card = VGA()
for mode in 0x12, 0x13:
    card.set_mode(mode)
    canvas = Canvas(card)
    for name, options in ("lantern.pcx", {"color_key": 0}), ("photo.jpg", {"dither": True}):
        canvas.put_image(9, 9, *canvas.load_picture(ART / name, add_colors=True, **options))
        print(crc32(card.screen().tobytes()))
"""
COUNT_SOUNDS = """
window.sounded = 0;
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () { sounded = this.buffer.duration; start.call(this) };
"""
FAULTY = """
from vga import VGA
from vga.host import WindowHost

def divide(by):
    return 1 / by

host = WindowHost(VGA())
host.tick()
divide(0)
"""


@pytest.fixture
def open_program(new_profile, runtime, tmp_path):
    from patience.builder.program import program_page, read_program
    from patience.builder.server import Server
    from patience.builder.site import write

    with Server(tmp_path) as server:

        def open_it(program, before=""):
            if isinstance(program, str):
                (tmp_path / "main.py").write_text(program, "utf-8")
                program = tmp_path / "main.py"
            write(built(program_page(read_program(program), runtime), runtime), tmp_path / "page")
            profile = new_profile(service_workers="block")
            profile.add_init_script(before)
            page = profile.new_page()
            page.goto(f"{server.url}page/")
            return page

        yield open_it


def await_window(page):
    page.wait_for_function("document.querySelector('pre').hidden || document.querySelector('pre').onclick")
    assert page.locator("pre").is_hidden(), page.inner_text("pre")


def final_text(page):
    page.locator("pre", has_text="to start again").wait_for()
    return page.inner_text("pre")


def picture(page):
    return np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.stem)
def test_an_example_shows_its_picture_and_ends_with_escape(open_program, example):
    page = open_program(example)
    await_window(page)
    assert page.title() == example.stem.title()
    page.wait_for_function(
        """() => {
          const canvas = document.querySelector("canvas");
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          return new Set(new Uint32Array(data.buffer)).size > 4;
        }""",
        polling=200,
    )
    page.keyboard.press("Escape")
    assert "The program has ended" in final_text(page)


def test_a_program_has_keys_mouse_speaker_retrace_numpy_and_its_own_files(open_program, tmp_path):
    (tmp_path / "colors.py").write_text("YELLOW = 14")
    (tmp_path / "nöte.txt").write_text("noted")
    page = open_program(EVERYTHING, COUNT_SOUNDS)
    page.wait_for_function("/open already|start again/.test(document.querySelector('pre').textContent)")
    await_window(page)
    page.keyboard.down("ArrowLeft")
    page.wait_for_function("document.querySelector('pre').textContent.includes('held')")
    assert picture(page)[9:11, 9].tolist() == [[255, 255, 85], [0, 0, 0]]
    assert page.get_attribute("link[rel=icon]", "href").startswith("data:image/png")
    page.keyboard.up("ArrowLeft")
    page.mouse.click(123, 45)
    said = final_text(page)
    assert f"[2. 0.] 4.0 1\n{np.random.default_rng(1).integers(1000)} 7.0 noted\n" in said
    assert "clicked at (123, 45)\nThe program has ended" in said
    assert page.evaluate("sounded") == pytest.approx(0.5)


def test_an_exception_shows_its_traceback(open_program):
    page = open_program(FAULTY)
    said = final_text(page)
    assert 'main.py", line 6, in divide\n    return 1 / by' in said
    assert "ZeroDivisionError" in said
    assert "An error has ended the program" in said
    assert "runpy" not in said
    with pytest.raises(Exception, match="cannot wait here"):
        python(page, "import vga.host; vga.host.WindowHost(vga.VGA())")


def test_a_browser_without_promise_integration_is_told(open_program):
    assert "Firefox from 153" in final_text(open_program(FAULTY, "delete WebAssembly.Suspending"))


def test_pictures_load_as_on_the_desktop(open_program, tmp_path):
    (art := tmp_path / "art").mkdir()
    shutil.copy(EXAMPLES / "lantern.pcx", art)
    Image.open(EXAMPLES / "lanterns.png").convert("RGB").save(art / "photo.jpg")
    in_page = final_text(open_program(PICTURES))
    on_desktop = subprocess.check_output([sys.executable, tmp_path / "main.py"], text=True).split()
    assert (in_page.split()[1:5], len(set(on_desktop))) == (on_desktop, 4)


def test_a_damaged_picture_stops_the_build(open_program, tmp_path):
    from patience.builder.packages import BuildError

    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "lantern.pcx").write_bytes((EXAMPLES / "lake.pcx").read_bytes()[:900])
    with pytest.raises(BuildError, match=r"cannot read the picture .*lantern\.pcx"):
        open_program(PICTURES)
