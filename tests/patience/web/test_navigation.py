"""Back, a reload, and what the page remembers of the player's choices."""

from tests.patience.ui.helpers import winning_moves
from tests.patience.web.visitor import TOP, Visitor

ON_TABLE = f"[{TOP}.game.name, {TOP}.history.deal, {TOP}.history.cursor]"


def go_back(visitor, to):
    visitor.page.evaluate("history.back()")
    visitor.until(f"type({TOP}).__name__ == '{to}'")
    visitor.frame()


def test_back_closes_one_screen_after_the_other_and_only_then_leaves(new_profile, url):
    visitor = Visitor(new_profile(), url)
    visitor.go(f"{url}?game=bildergalerie&deal=2")
    visitor.play(winning_moves("bildergalerie")[0])
    for key in "o", "F1", "Escape", "Escape", "F2":  # what is closed by a key leaves its entry behind
        visitor.page.keyboard.press(key)
        visitor.frame()
    go_back(visitor, to="GameTable")
    visitor.page.keyboard.press("p")
    assert visitor.top() == "Pause"
    go_back(visitor, to="GameTable")
    go_back(visitor, to="MainMenu")
    assert visitor.moves_stored() == ["b6-a2"]
    visitor.page.evaluate("window.wasLeft = false; history.back()")
    visitor.page.wait_for_function("window.wasLeft !== false")


def test_a_link_is_used_once_and_a_reload_gives_the_game_in_progress(new_profile, url):
    visitor = Visitor(new_profile(), f"{url}?game=sieben_bis_as&daily&lang=en&utm_source=x")
    assert visitor.page.url == f"{url}?lang=en"
    visitor.ask("tab.app.start_game('bildergalerie', 2)")
    visitor.settle()
    visitor.play(winning_moves("bildergalerie")[0])
    visitor.reload()
    assert visitor.ask(ON_TABLE) == ["bildergalerie", 2, 1]


def test_a_replays_link_lasts_until_the_game_is_taken_over(new_profile, url):
    visitor = Visitor(new_profile(), f"{url}?game=bildergalerie&deal=2#moves=b6-a2")
    visitor.reload()
    assert (visitor.top(), visitor.ask(ON_TABLE)) == ("ReplayTable", ["bildergalerie", 2, 1])
    visitor.page.keyboard.press("p")
    visitor.settle()
    visitor.play(winning_moves("bildergalerie")[1])
    visitor.reload()
    assert (visitor.top(), visitor.ask(ON_TABLE)) == ("GameTable", ["bildergalerie", 2, 2])


def test_the_chosen_language_and_full_screen_outlast_the_link_and_a_restart(new_profile, url):
    visitor = Visitor(new_profile(), f"{url}?lang=en")
    visitor.press("Main menu", "Options", "Screen & sound", "Full screen")
    visitor.until("tab.host.fullscreen")
    visitor.press("Look", "Language")
    assert visitor.page.evaluate("document.documentElement.lang") == "de"
    visitor.reload()
    assert visitor.page.evaluate("document.documentElement.lang") == "de"
    visitor.press("Hauptmenü")
    visitor.until("tab.host.fullscreen")
    visitor.page.evaluate("document.exitFullscreen()")
    visitor.until("not shell.context.options.is_on('fullscreen')")
    visitor.ask("tab.host.close()")
    visitor.page.get_by_text("Danke, dass Sie PATIENCE gespielt haben.").wait_for()
