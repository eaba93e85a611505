"""The game on an emulated phone."""

import pytest

from patience.cards import Move
from patience.games import GAMES
from patience.session.lesson import has_lesson
from tests.patience.ui.helpers import winning_moves
from tests.patience.web.visitor import SIDEWAYS, TOP, UPRIGHT, Visitor

MOVES = winning_moves("bildergalerie")


def rest_on(visitor, point):
    """For longer than a long press takes."""
    visitor.finger("Start", point)
    visitor.until(f"tab.host.now > {visitor.ask('tab.host.now') + 0.7}")
    visitor.frame()


def free_felt(visitor):
    places = "[x, y] for y in range(60, 440, 10) for x in range(60, 340, 10)"
    return visitor.ask(f"next({places} if tab._is_free_of_targets(x, y))")


@pytest.mark.parametrize("phone", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_a_finger_wins_every_lesson(new_profile, url, phone):
    quick = {"device_scale_factor": 1, "reduced_motion": "reduce"}
    visitor = Visitor(new_profile(**phone | quick), url, touch=True)
    for game in filter(has_lesson, GAMES.values()):
        win_the_lesson(visitor, game.name)
        visitor.ask("shell.context.stack.go_home()")


def win_the_lesson(visitor, game):
    visitor.ask(f"from patience.games import GAMES; shell.menu.playing.start_lesson(GAMES['{game}'])")
    visitor.ask(f"lesson = {TOP}.lesson")
    state = "[lesson.history.cursor, str(lesson.next_move), lesson.may_finish, ' '.join(tab.app.description)]"
    made = -1
    while step := visitor.ask(f"not lesson.done and {state}"):
        before, (made, move, may_finish, words) = made, step
        assert made > before, words
        assert "click" not in words.lower()
        if may_finish:
            visitor.press("Finish")
        else:
            (visitor.slide if made % 4 else visitor.play)(Move.parse(move))
    assert visitor.ask("lesson.history.game.won(lesson.history.position)"), game


def test_a_resting_finger_opens_the_menu_only_on_the_felt(new_profile, url):
    visitor = Visitor.at_table(new_profile(**SIDEWAYS), url, touch=True)
    assert visitor.ask("tab.host.touch")
    start, end = visitor.clicks(MOVES[0])
    rest_on(visitor, start)
    visitor.finger("Move", end)
    visitor.finger("End")
    visitor.settle()
    assert visitor.moves_stored() == [str(MOVES[0])]
    rest_on(visitor, visitor.control("Rules"))
    visitor.finger("End")
    assert visitor.top() == "TextWindow"
    visitor.press("Close")
    rest_on(visitor, free_felt(visitor))
    assert visitor.top() == "Menu"
    visitor.finger("End")
    assert visitor.top() == "Menu"


def test_a_thumb_beside_the_picture_deals_nothing_and_lets_a_finger_tap(new_profile, url):
    roomy = UPRIGHT | {"viewport": {"width": 420, "height": 768}}
    visitor = Visitor.at_table(new_profile(**roomy), url, "koenigsbergerin", touch=True)
    ((_, y),), x = visitor.clicks("deal"), visitor.ask("shell.context.shape.screen.right") + 6
    rest_on(visitor, (x, y))
    visitor.finger("End")
    visitor.finger("Start", (x, y))
    visitor.finger("Move", (x, y - 15))
    visitor.finger("Start", (x, y - 15), rules := visitor.control("Rules"))
    visitor.finger("Move", (x, y), rules)
    visitor.finger("End")
    assert (visitor.top(), visitor.ask("shell.context.stack.screens[-2].history.cursor")) == ("TextWindow", 0)


def test_a_reload_returns_to_the_lesson(new_profile, url):
    visitor = Visitor(new_profile(**UPRIGHT), url, touch=True)
    visitor.press("Main menu", "All games", "Lesson")
    visitor.settle()
    visitor.play(move := visitor.ask(f"str({TOP}.lesson.next_move)"))
    visitor.settle()
    visitor.reload()
    assert (visitor.top(), visitor.ask(f"{TOP}.lesson.bookmark")) == ("LessonTable", move)


def test_an_input_method_replaces_a_suggested_text(new_profile, url):
    visitor = Visitor.at_table(new_profile(**UPRIGHT), url, touch=True)
    for suggested, composed, entered in [
        ("Ada", ["J", "Jo", "Jö", "Jör", "Jörg"], "Jörg"),
        ("Jo", ["J", "Jö", "Jör", "Jörg"], "Jörg"),
        ("", ["abcdefghijkl", "abcdefghijklo", "abcdefghijklö"], "abcdefghijkl"),  # one too many
    ]:
        visitor.page.keyboard.press("g")
        visitor.frame()
        visitor.ask(f"{TOP}.suggest('{suggested}')")
        (field := visitor.page.get_by_label("Keyboard")).tap()
        for text in composed:
            caret = {"selectionStart": len(text), "selectionEnd": len(text)}
            visitor.devtools.send("Input.imeSetComposition", {"text": text, **caret})
            visitor.frame()
        visitor.page.keyboard.insert_text(composed[-1])
        visitor.frame()
        assert (field.input_value(), visitor.ask("tab.app.entered_text")) == (entered, entered)
        visitor.page.keyboard.press("Escape")
        visitor.frame()


def test_turning_the_phone_keeps_the_game_and_what_is_open(new_profile, url):
    visitor = Visitor.at_table(new_profile(**UPRIGHT), url, touch=True)
    canvas = visitor.page.locator("canvas")
    assert canvas.bounding_box() == {"x": 3, "y": 38, "width": 384, "height": 768}
    visitor.slide(MOVES[0])
    visitor.page.keyboard.press("F2")
    visitor.page.set_viewport_size(SIDEWAYS["viewport"])
    visitor.until("not shell.context.shape.is_tall")
    assert visitor.top() == "TextWindow"
    assert canvas.bounding_box() == pytest.approx({"x": 77.4, "y": 0, "width": 689, "height": 390}, abs=0.4)
    visitor.press("Close")
    visitor.play(MOVES[1])
    assert visitor.moves_stored() == list(map(str, MOVES[:2]))


def test_the_devices_keyboard_and_the_game_hold_one_text(new_profile, url):
    visitor = Visitor.at_table(new_profile(**UPRIGHT), url, touch=True)
    visitor.page.keyboard.press("g")  # asks for a deal's number, of twelve characters at most
    visitor.press("7")
    (field := visitor.page.get_by_label("Keyboard")).tap()

    def both():
        visitor.frame()
        return field.input_value(), visitor.ask("tab.app.entered_text")

    assert both() == ("7", "7")
    visitor.page.keyboard.press("End")
    visitor.page.keyboard.insert_text("12345678901234567890")
    assert both() == ("712345678901",) * 2
    for _ in range(9):
        visitor.page.keyboard.press("Backspace")
    assert both() == ("712",) * 2


def test_a_file_goes_to_the_share_sheet_and_the_notice_is_true(new_profile, url):
    visitor = Visitor(new_profile(**UPRIGHT), url, touch=True)
    visitor.page.evaluate("""() => {
        navigator.canShare = () => true;
        navigator.share = ({ files: [file] }) => new Promise((accept, refuse) => {
            const answer = (error) => (error ? refuse(new DOMException("", error)) : accept());
            window.sheet = { file, answer };
        });
        HTMLAnchorElement.prototype.click = function () { window.downloaded = this.download };
    }""")
    visitor.press("Main menu")
    for error, is_ios_app, notice, download in [
        ("", True, "Handed over:", None),
        ("AbortError", False, "Nothing was saved.", None),
        ("NotAllowedError", True, "Nothing was saved.", None),
        ("NotAllowedError", False, "Saved as", "patience.sqlite3"),
    ]:
        visitor.page.evaluate("is => { navigator.standalone = is; window.sheet = null }", is_ios_app)
        visitor.page.keyboard.press("b")
        visitor.page.wait_for_function("window.sheet")
        assert visitor.page.evaluate("sheet.file.slice(0, 6).text()") == "SQLite"
        assert not visitor.ask("shell.context.notice")
        visitor.page.evaluate("error => sheet.answer(error)", error)
        visitor.until("shell.context.notice")
        assert visitor.ask("shell.context.notice.text").startswith(notice)
        assert visitor.page.evaluate("window.downloaded") == download


@pytest.mark.parametrize(("width", "height"), [(844, 390), (667, 375), (1024, 768)])
def test_sideways_each_button_has_36_css_pixels(new_profile, url, width, height):
    phone = SIDEWAYS | {"viewport": {"width": width, "height": height}, "device_scale_factor": 1}
    visitor = Visitor.at_table(new_profile(**phone), url, touch=True)
    scale = visitor.page.locator("canvas").bounding_box()["height"] / 480
    for label in "Menu", "Options", "Mirror the table", "Close", "Menu", "Enter a deal number", "Cancel":
        assert visitor.ask("min(min(each.rect[2:]) for each in shell.controls())") * scale >= 36
        visitor.press(label)
    visitor.slide(MOVES[0])
    assert visitor.moves_stored() == [str(MOVES[0])]
    assert visitor.ask("shell.context.shape.is_mirrored")
