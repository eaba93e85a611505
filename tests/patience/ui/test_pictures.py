"""Every screen in every language: as its golden picture, the same on QEMU, with all text in its box.

`pytest tests/patience/ui/test_pictures.py --update-pictures` renews the pictures.
"""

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

from patience.rules import GAMES
from patience.testing import Player
from patience.texts import languages
from patience.ui.screens.text_window import TextWindow
from patience.ui.widgets.dialog import ask
from tests.programs import require
from tools import qemu_check
from vga import VGA

from . import tours
from .helpers import ROOMS, WINS, choose, context, drop, give_shape, overflowing, too_small, top

GOLDEN = Path(__file__).parent / "golden"
MODULES = [import_module(f"{tours.__name__}.{module.name}") for module in iter_modules(tours.__path__)]


class Tour(NamedTuple):
    walk: Callable
    language: str
    shape: str = "wide"
    classic: bool = False

    def __str__(self):
        return f"{self.language}-{self.shape}-{self.walk.__name__}"


TOURS = [
    *(
        Tour(walk, language, shape)
        for module in MODULES
        for walk in module.TOURS
        for language in languages()
        for shape in ROOMS
    ),
    *(Tour(walk, "de", classic=True) for module in MODULES for walk in getattr(module, "CLASSIC_TOURS", [])),
]
PICTURED = [
    tour
    for tour in TOURS
    if tour.shape == "wide"
    or (tour.language == "de" and (tour.shape == "tall" or tour.walk.__name__ in ("table", "results")))
]


def for_each(tours):
    """Parametrize a test by tours. All tests of one tour go to the same worker, which walks it once."""
    cases = [pytest.param(tour, id=str(tour), marks=pytest.mark.xdist_group(str(tour))) for tour in tours]
    return pytest.mark.parametrize("tour", cases)


@pytest.fixture(scope="session")
def qemu():
    require(qemu_check.PROGRAM)
    with qemu_check.start_qemu() as qemu:
        yield qemu


@pytest.fixture(scope="module")
def take(tmp_path_factory):
    """Walks a tour once, and gives the card's state at each stop as a file, and the faults that it met."""

    @cache
    def take(tour):
        folder, too_wide, too_low = tmp_path_factory.mktemp("tour"), set(), set()
        player = Player(folder / "data", tour.language, 1994, tours.TODAY, classic=tour.classic)
        give_shape(player, tour.shape)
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
@for_each(PICTURED)
def test_each_screen_is_its_golden_picture(take, tour, assert_picture):
    card, differences = VGA(), []
    assert take(tour).states
    for state in take(tour).states:
        card.load_state(state.read_bytes())
        try:
            assert_picture(
                card, GOLDEN / (tour.language if tour.shape == "wide" else tour.shape) / f"{state.stem}.png"
            )
        except AssertionError as difference:
            differences.append(str(difference))
    assert not differences, "\n\n".join(differences)


@pytest.mark.slow
@for_each(PICTURED)
def test_qemu_shows_the_same_picture(take, qemu, tour):
    assert [state.stem for state in take(tour).states if qemu_check.compare(state, qemu)] == []


@pytest.mark.slow
@for_each(TOURS)
def test_no_text_overflows_its_box(take, tour):
    assert take(tour).overflowing == set()


@pytest.mark.slow
@for_each([tour for tour in TOURS if tour.shape != "wide"])
def test_every_control_on_a_phone_is_large_enough_for_a_finger(take, tour):
    assert take(tour).too_small == set()


@pytest.mark.slow
@pytest.mark.parametrize("shape", ROOMS)
@pytest.mark.parametrize("language", languages())
def test_every_message_and_notice_fits_the_screen(tmp_path, language, shape):
    class Longest(dict):
        def __missing__(self, field):
            return "/Übung groß 日本" * 200 if field in ("path", "file") else "Königsbergerin"

    with Player(tmp_path, language) as player:
        player.host.touch = shape != "wide"
        give_shape(player, shape)
        shared, labels = context(player), context(player).text.labels
        for key, label in {item for game in GAMES.values() for item in shared.text.of(game).labels.items()}:
            section, _, name = key.partition(".")
            if section == "message" and f"title.{name}" in labels and label == labels[key]:
                ask(shared, name, {"ok": None}, **{field: Longest()[field] for field in fields_of(label)})
                assert shared.shape.main_area.overlap(top(player).rect) == top(player).rect
            elif section in ("notice", "refusal", "score") or key == "game.aim":
                shared.say(label.format_map(Longest()))
            else:
                continue
            assert overflowing(player) == set()
            shared.stack.go_home()


@pytest.mark.slow
@pytest.mark.parametrize("shape", ROOMS)
@pytest.mark.parametrize("language", languages())
def test_each_page_of_each_games_rules_stays_on_its_paper(tmp_path, language, shape):
    with Player(tmp_path, language) as player:
        give_shape(player, shape)
        for game in GAMES.values():
            context(player).stack.open(window := TextWindow(context(player), "rules", game=game))
            for page in window.pages:
                assert page[-1][0].bottom < window.buttons()[0].rect.y
                assert overflowing(player) == set()
                player.key("pagedown")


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
