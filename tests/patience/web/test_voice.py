"""The game as a screen reader gets it, played by the keyboard alone."""

import pytest

from patience.games import GAMES
from patience.session.lesson import has_lesson
from patience.testing import Player
from patience.texts import Texts
from patience.web.voice import in_words
from tests.patience.ui.helpers import set_options, top
from tests.patience.web.listener import Listener
from tests.patience.web.visitor import Visitor


class ScreenReader:
    """It knows the page only by Chromium's accessibility tree, and speaks the nodes that are new in it."""

    def __init__(self, visitor):
        self._visitor = visitor
        self._heard = set()
        visitor.page.wait_for_selector("[role=log] p", state="attached")
        self.spoken()

    def node(self, role):
        nodes = self._visitor.devtools.send("Accessibility.getFullAXTree")["nodes"]
        (node,) = (node for node in nodes if node.get("role", {}).get("value") == role)
        return node | {each["name"]: each["value"].get("value") for each in node["properties"]}

    def lines(self):
        return list(self._texts().values())

    def spoken(self):
        before, self._heard = self._heard, self._texts()
        return [line for number, line in self._heard.items() if number not in before]

    def press(self, key):
        is_arrow = key in ("left", "right", "up", "down")
        self._visitor.page.keyboard.press("Arrow" * is_arrow + (key.title() if len(key) > 1 else key))
        self._visitor.settle()

    def answer_to(self, key):
        self.spoken()
        self.press(key)
        return self.spoken()

    def _texts(self):
        query = {"backendNodeId": self.node("log")["backendDOMNodeId"], "role": "StaticText"}
        nodes = self._visitor.devtools.send("Accessibility.queryAXTree", query)["nodes"]
        return {node["backendDOMNodeId"]: node["name"]["value"] for node in nodes}


@pytest.mark.parametrize(
    ("language", "line", "spoken"),
    [
        ("en", "The 10♥ would bury the Q♠.", "The 10 of hearts would bury the queen of spades."),
        ("de", "B♣ und D♦", "Kreuz Bube und Karo Dame"),
        ("en", "Only ♥ go here", "Only hearts go here"),
    ],
)
def test_cards_are_named_in_words(language, line, spoken):
    assert in_words(line, Texts(language)) == spoken


@pytest.mark.slow
@pytest.mark.parametrize("game", [*filter(has_lesson, GAMES.values())], ids=lambda game: game.name)
def test_each_lesson_can_be_won_without_the_picture(game, tmp_path, monkeypatch):
    with Player(tmp_path) as player:
        monkeypatch.setattr(player.app.shell, "draw", lambda: None)
        set_options(player, animation="off")
        player.app.shell.menu.playing.start_lesson(game)
        lesson, listener = top(player).lesson, Listener(lambda: player.app.description, player.key)
        while not lesson.done:
            moves = len(lesson.history.moves)
            player.key("h")
            listener.follow_arrow()
            assert len(lesson.history.moves) > moves, player.app.description


def test_only_what_changes_at_the_table_is_spoken(new_profile, url):
    visitor = Visitor.at_table(new_profile(reduced_motion="reduce"), url)
    assert visitor.ask("shell.context.options['animation']") == "off"
    reader = ScreenReader(visitor)
    assert (reader.node("log")["live"], reader.node("log")["atomic"]) == ("polite", False)
    assert reader.node("application")["focused"]
    assert "F1" in reader.node("application")["description"]["value"]
    (marker,) = reader.answer_to("right")
    assert marker.startswith("Marker: Top row 1, 10 of spades")

    question = reader.answer_to("h")
    assert "Yes" in question[-1]
    assert reader.answer_to("right") == reader.lines()[-1:] != question[-1:]
    reader.press("left")
    hint = reader.answer_to("enter")
    assert hint[0].startswith("Arrow from")
    assert hint[1] == marker
    assert len(hint) == 3
    Listener(reader.lines, reader.press).follow_arrow()
    assert len(visitor.moves_stored()) == 1
    assert reader.answer_to("c")[-1] == reader.answer_to("c")[-1] == visitor.ask("shell.context.notice.text")


def test_the_first_screen_and_the_loading_are_each_spoken_once(new_profile, url):
    profile = new_profile()
    profile.add_init_script("""
        window.changes = [];
        new MutationObserver((records) => {
            for (const { target, addedNodes } of records) {
                const place = target.closest ? target : target.parentElement;
                const region = place?.closest("[role=log], [role=status], [aria-hidden=true]")?.role;
                const hidden = addedNodes[0]?.ariaHidden == "true";
                if (region && !hidden) changes.push([region, performance.now(), addedNodes[0]?.textContent]);
                for (const node of addedNodes) if (node.role == "log") window.inserted = performance.now();
            }
        }).observe(document, { subtree: true, childList: true, characterData: true });
    """)
    ScreenReader(visitor := Visitor(profile, url))
    changes, inserted = visitor.page.evaluate("[changes, inserted]")
    assert min(time for region, time, _ in changes if region == "log") > inserted + 100
    loading = [text for region, _, text in changes if region == "status" and text]
    assert loading.count(loading[-1]) == 1
    assert not any("KB" in text for text in loading)


def test_the_voice_follows_the_chosen_language(new_profile, url):
    visitor = Visitor(new_profile(), url)
    reader = ScreenReader(visitor)
    reader.press("enter")
    reader.press("o")
    for _ in range(20):
        if "Language" in reader.answer_to("tab")[-1]:
            break
    assert "Sprache" in reader.answer_to("enter")[-1]
    assert "Pfeiltasten" in reader.node("application")["description"]["value"]
    assert not any("Options" in line for line in reader.lines())
