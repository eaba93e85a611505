"""Every screen in every language: as its golden picture, the same on QEMU, with all text in its box.

`pytest tests/patience/ui/test_pictures.py --update-pictures` renews the pictures.
"""

import subprocess
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from inspect import getmodule
from pathlib import Path
from pkgutil import iter_modules
from string import Formatter
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from patience.testing import Player
from patience.texts import languages
from patience.ui.widgets.dialog import ask
from tests.programs import require
from vga import VGA

from . import tours
from .helpers import WINS, choose, context, drop, top

GOLDEN = Path(__file__).parent / "golden"
QEMU_CHECK = Path(__file__).parents[3] / "tools" / "qemu_check.py"
MODULES = [import_module(f"{tours.__name__}.{module.name}") for module in iter_modules(tours.__path__)]


class Tour(NamedTuple):
    walk: Callable
    language: str
    tall: bool = False
    classic: bool = False

    def __str__(self):
        return f"{self.language}-{'tall' if self.tall else 'wide'}-{self.walk.__name__}"


TOURS = [
    *(
        Tour(walk, language, tall)
        for module in MODULES
        for walk in module.TOURS
        for language in languages()
        for tall in (False, True)
    ),
    *(Tour(walk, "de", classic=True) for module in MODULES for walk in getattr(module, "CLASSIC_TOURS", [])),
]
PICTURED = [tour for tour in TOURS if tour.language == "de" or not tour.tall]


def overflowing(player):
    """The texts that are wider than their box, or leave the screen."""
    player.texts()
    painter = player.app.shell.monitor.painter
    screen = painter.screen.inset(0, -1)
    return {
        text for text, rect, box in painter.texts if rect.width > box.width or rect.overlap(screen) != rect
    }


def too_small(player):
    """The controls that a finger cannot be sure to hit, or that leave the screen."""
    screen = context(player).shape.screen
    controls = player.app.shell.controls()
    return {label for label, rect, _ in controls if rect.height < 40 or rect.overlap(screen) != rect}


@pytest.fixture(scope="module")
def take(tmp_path_factory):
    """Walks a tour once, and gives the card's state at each stop as a file, and the faults that it met."""

    @cache
    def take(tour):
        folder, too_wide, too_low = tmp_path_factory.mktemp("tour"), set(), set()
        player = Player(
            folder / "data", tour.language, 1994, tours.TODAY, classic=tour.classic, tall=tour.tall
        )
        with player, pytest.MonkeyPatch.context() as monkeypatch:
            tours.stand_in_for_the_search(monkeypatch)
            if stand_ins := getattr(getmodule(tour.walk), "stand_ins", None):
                stand_ins(monkeypatch)
            for name in tour.walk(player):
                too_wide |= {(name, text) for text in overflowing(player)}
                too_low |= {(name, label) for label in too_small(player)}
                (folder / f"{name}.state").write_bytes(player.host.card.save_state())
        return SimpleNamespace(states=sorted(folder.glob("*.state")), overflowing=too_wide, too_small=too_low)

    return take


@pytest.mark.slow
@pytest.mark.parametrize("tour", PICTURED, ids=str)
def test_each_screen_is_its_golden_picture(take, tour, assert_picture):
    card, differences = VGA(), []
    assert take(tour).states
    for state in take(tour).states:
        card.load_state(state.read_bytes())
        try:
            assert_picture(card, GOLDEN / ("tall" if tour.tall else tour.language) / f"{state.stem}.png")
        except AssertionError as difference:
            differences.append(str(difference))
    assert not differences, "\n\n".join(differences)


@pytest.mark.slow
@pytest.mark.parametrize("tour", PICTURED, ids=str)
def test_qemu_shows_the_same_picture(take, tour):
    require("qemu-system-i386")
    check = subprocess.run([sys.executable, QEMU_CHECK, *take(tour).states], capture_output=True, text=True)
    assert check.returncode == 0, check.stdout + check.stderr


@pytest.mark.slow
@pytest.mark.parametrize("tour", TOURS, ids=str)
def test_no_text_overflows_its_box(take, tour):
    assert take(tour).overflowing == set()


@pytest.mark.slow
@pytest.mark.parametrize("tour", [tour for tour in TOURS if tour.tall], ids=str)
def test_every_control_of_the_tall_screen_is_high_enough_for_a_finger(take, tour):
    assert take(tour).too_small == set()


@pytest.mark.parametrize("language", languages())
def test_every_message_and_notice_fits_the_screen(tmp_path, language):
    with Player(tmp_path, language) as player:
        shared, labels = context(player), context(player).text.labels

        class Longest(dict):
            def __missing__(self, field):
                return "/Übung groß 日本" * 200 if field in ("path", "file") else "Königsbergerin"

        for key, label in labels.items():
            section, _, name = key.partition(".")
            if section == "message" and f"title.{name}" in labels:
                ask(shared, name, {"ok": None}, **{field: Longest()[field] for field in fields_of(label)})
                assert top(player).buttons()[0].rect.bottom < shared.shape.stage.bottom
            elif section in ("notice", "refusal", "aim", "reason", "score"):
                shared.say(label.format_map(Longest()))
            assert overflowing(player) == set()
            shared.stack.go_home()


def fields_of(label):
    return [field for _, field, _, _ in Formatter().parse(label) if field]


@pytest.mark.parametrize("language", languages())
def test_the_key_list_names_every_command(tmp_path, language):
    with Player(tmp_path, language) as player:
        text = context(player).text
        rows = [line.split("|")[1] for line in text.document("keys").splitlines() if line.startswith("|")]
        listed = {key for row in rows for key in row.replace(",", " ").split()}
        player.key("enter")
        commands = top(player).commands()
        commands += top(player.start("bildergalerie", 1)).commands()
        drop(player, WINS / "bildergalerie.txt")
        commands += top(player).commands()
        choose(player, "button.review")
        commands += top(player).commands()
        assert {text.key(command.key) for command in commands} <= listed
