"""The game in Chromium, by mouse, keys and finger."""

import ast
from datetime import date

import numpy as np
import pytest
from PIL import Image

from patience.cards.shortcuts import finishing_moves
from patience.replay import read_replay
from patience.rules import GAMES
from patience.solver import daily_deal
from patience.storage.store import Store
from patience.testing import Player
from tests.browser import ROOT, seen
from tests.patience.storage.playing import SAMPLES
from tests.patience.ui.helpers import winning_moves
from tests.patience.web.visitor import SIDEWAYS, Visitor


def downloaded(visitor, *labels):
    with visitor.page.expect_download() as download:
        visitor.press(*labels)
    return download.value


def sign_in(visitor):
    """From a decided game to the question for the name."""
    visitor.press("Finish")
    visitor.until("tab.host.card.mode == 0x13")
    visitor.click((320, 240))
    visitor.until("tab.app.takes_text")


def moves_until_decided(visitor, game):
    for move in winning_moves(game):
        if finishing_moves(GAMES[game], visitor.history.position):
            return
        yield move


def test_a_whole_game_by_clicks_ends_in_the_desktops_own_database(new_profile, url, tmp_path):
    profile, requests = new_profile(), []
    profile.on("request", lambda request: requests.append(request.url))
    visitor = Visitor.at_table(profile, url, "sieben_bis_as")
    for move in moves_until_decided(visitor, "sieben_bis_as"):
        visitor.play(move)
    sign_in(visitor)
    visitor.page.keyboard.type("Zoë\n")
    download = downloaded(visitor, "Main menu", "More", "Save a copy of the scores")
    download.save_as(tmp_path / download.suggested_filename)
    (result,) = Store(tmp_path, GAMES).best(GAMES["sieben_bis_as"], aided=False)
    assert (result.name, result.won, result.deal) == ("Zoë", True, 2)
    assert [request for request in requests if not request.startswith((url, "blob:"))] == []


def test_a_whole_game_by_touch_on_a_phone(new_profile, url):
    visitor = Visitor.at_table(new_profile(**SIDEWAYS), url, touch=True)
    for number, move in enumerate(moves_until_decided(visitor, "bildergalerie")):
        (visitor.slide if number % 3 else visitor.play)(move)
    sign_in(visitor)
    visitor.press("A", "D")
    visitor.page.get_by_label("Keyboard").tap()
    visitor.page.keyboard.insert_text("a")
    visitor.press("OK")
    assert visitor.ask("last = shell.context.store.last_result(); [last.name.upper(), last.won]") == [
        "ADA",
        True,
    ]
    assert visitor.page.evaluate("[visualViewport.scale, scrollX, scrollY]") == [1, 0, 0]


@pytest.mark.parametrize(("query", "options"), [("", {}), ("?classic", {"classic": True})])
def test_the_picture_equals_the_desktops(new_profile, url, tmp_path, query, options):
    visitor = Visitor(new_profile(viewport={"width": 1280, "height": 960}, locale="de-CH"), url + query)
    with Player(tmp_path, "de", **options) as player:
        assert np.array_equal(seen(visitor.devtools), player.host.frame().repeat(2, 0).repeat(2, 1))


def test_files_and_links_go_out_and_come_back(new_profile, url, tmp_path):
    profile = new_profile(permissions=["clipboard-read", "clipboard-write"])
    visitor = Visitor.at_table(profile, url)
    visitor.play(*(moves := winning_moves("bildergalerie")[:3]))
    replay = downloaded(visitor, "Menu", "Share ...", "Save a replay")
    assert (replay.suggested_filename, read_replay(replay.path()).moves) == ("bildergalerie-2.txt", moves)
    with Image.open(downloaded(visitor, "Menu", "Share ...", "Save a screenshot").path()) as screenshot:
        assert screenshot.size == (640, 480)
    links = []
    for label in "Copy a link to this deal", "Copy a link with all the moves":
        visitor.press("Menu", "Share ...", label)
        links.append(visitor.page.evaluate("navigator.clipboard.readText()"))
    assert links == [start := f"{url}?game=bildergalerie&deal=2", f"{start}#moves=b6-a2+a8-b2+c2-a8"]

    friend, on_table = Visitor(new_profile(), links[1]), "shell.context.stack.top.history"
    assert friend.ask(f"[str(move) for move in {on_table}.moves]") == list(map(str, moves))
    (dropped := tmp_path / "Übung.txt").write_text("game: sieben bis as\ndeal: 77\n")
    for kind in "dragEnter", "dragOver", "drop":
        data = {"items": [], "files": [str(dropped)], "dragOperationsMask": 1}
        friend.devtools.send("Input.dispatchDragEvent", {"type": kind, "x": 9, "y": 9, "data": data})
    friend.until(f"{on_table}.deal == 77")
    friend.page.keyboard.press("Escape")
    with friend.page.expect_file_chooser() as chooser:
        friend.press("More", "Open a replay or scores")
    chooser.value.set_files(SAMPLES / "version-1.sqlite3")
    friend.until("shell.context.store.last_result()")
    assert "Scores loaded" in friend.text()


def test_a_link_opens_the_daily_deal_and_a_bad_one_a_message(new_profile, url):
    visitor = Visitor(new_profile(), f"{url}?game=koenigsbergerin&daily=2026-01-31")
    assert visitor.ask("tab.store.unfinished().history.deal") == daily_deal(
        GAMES["koenigsbergerin"], date(2026, 1, 31)
    )
    visitor.go(f"{url}?lang=de&game=<img src=x onerror=alert(1)>{{0}}")
    assert '"<img src=x onerror=alert(1)>{0}"' in visitor.text()
    assert "Link nicht lesbar" in visitor.text()
    visitor.go(f"{url}?deal=2#moves=".ljust(200_000, "x"))
    assert "The link has 200000 characters." in visitor.text()


def test_all_that_the_game_imports_is_on_the_page(new_profile, url):
    """The build leaves out much of the standard library and of numpy."""
    desktop_only = {"sdl", "PIL", "metadata", "platformdirs"}
    names = set()
    for path in (path for package in ("vga", "mouse", "patience") for path in (ROOT / package).rglob("*.py")):
        if not {"sdl", "cli", "builder", "testing.py", "__main__.py"} & set(
            parts := path.relative_to(ROOT).parts
        ):
            names.add(".".join(parts).removesuffix(".py").removesuffix(".__init__"))
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Import):
                    names |= {alias.name for alias in node.names}
                elif isinstance(node, ast.ImportFrom) and not node.level:
                    names.add(node.module)
    wanted = sorted(name for name in names if not desktop_only & set(name.split(".")))
    visitor = Visitor(new_profile(), url)
    assert visitor.ask(f"len([__import__(name) for name in {wanted}])") > 100
    visitor.ask("from patience.replay import parse_replay; text = 'game: Königsbergerin\\ndeal: 7'")
    for encoding in "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-le", "cp1252":
        assert visitor.ask(f"parse_replay(text.encode('{encoding}')).deal") == 7
