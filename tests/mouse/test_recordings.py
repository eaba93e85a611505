import json
from pathlib import Path

import pytest

CASES = sorted((Path(__file__).parent / "recordings").glob("*.json"))


class Player:
    def __init__(self, machine):
        self.card, self.canvas, self.mouse, _ = machine
        self.calls = []
        self.saved = None

    def int10(self, step):
        self.card.int10(**step["in"])

    def int33(self, step):
        function = step["in"].get("ax", 0)
        data = self.saved if function == 0x17 else bytes.fromhex(step.get("data", ""))
        handler = self.calls.append if function in (0x0C, 0x14) else None
        regs = self.mouse.int33(**step["in"], data=data, handler=handler)
        if function == 0x16:
            self.saved = regs.data
        assert {name: getattr(regs, name) for name in step["out"]} == step["out"]

    def fill(self, step):
        self.canvas.fill_rect(step["x"], step["y"], step["w"], step["h"], step["color"])

    def pixels(self, step):
        image = self.canvas.get_image(step["x"], step["y"], step["w"], step["h"])
        assert image.tobytes().hex() == step["expect"]

    def button(self, step):
        (self.mouse.press if step["down"] else self.mouse.release)(step["button"])

    def move(self, step):
        self.mouse.move(step["dx"], step["dy"])

    def events(self, step):
        calls = [{"ax": regs.ax, "bx": regs.bx, "cx": regs.cx, "dx": regs.dx} for regs in self.calls]
        self.calls.clear()
        assert calls == step["expect"]


def test_every_recording_is_here():
    assert len(CASES) == 79


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_the_driver_does_what_real_ones_did(machine, case):
    player = Player(machine)
    for number, step in enumerate(json.loads(case.read_text(encoding="utf-8"))["steps"]):
        try:
            getattr(player, step["op"])(step)
        except AssertionError as error:
            error.add_note(f"at step {number}: {step}")
            raise
