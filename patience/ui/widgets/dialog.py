"""A small window with a message and answers, and one with a line to type in."""

import unicodedata
from functools import partial

from patience.art.palette import BLUE, WHITE, YELLOW

from .context import Context
from .form import BUTTON_HEIGHT, Form, PushButton, button_width
from .geometry import STAGE, Rect
from .notice import CARD_WEIGHT, least_covering
from .painter import CHAR_WIDTH, LINE_HEIGHT, TITLE_HEIGHT, Painter, text_width, wrap_evenly
from .screen import Action, Command

Answers = dict[str, Action | None]  # by the name of the label, under [answer]

_COLUMNS = 60
_MARGIN = 12
_SIDE_MARGIN = 18
_ROW_PITCH = BUTTON_HEIGHT + 6
_LOW_TOP = 256
_YES_AND_NO = {"y": "yes", "j": "yes", "n": "no"}  # in any language

_FIELD_ROOM = 32
_PAD_PITCH = 24
_ERASE = "◄"


class Dialog(Form):
    """Enter gives the first answer, Esc the last, and a first letter the one that begins with it."""

    opaque = False
    room_size = 0, 0  # of a space beneath the message, for a subclass to fill
    answers_per_row = 4

    def __init__(self, context: Context, title: str, message: str, answers: Answers) -> None:
        super().__init__(context)
        self.title = title
        self.message = message
        self._answers = answers
        self._labels = {name: context.text(f"answer.{name}") for name in answers}
        names, per_row = list(answers), self.answers_per_row
        self._rows = [names[first : first + per_row] for first in range(0, len(names), per_row)]
        self._lines = wrap_evenly(message, _COLUMNS)
        self._widths = {name: button_width(label) for name, label in self._labels.items()}
        if len(self._rows) > 1:  # so that they line up
            self._widths = dict.fromkeys(answers, max(self._widths.values()))
        row_widths = (sum(self._widths[name] + 12 for name in row) - 12 for row in self._rows)
        width = max(*map(text_width, (title, *self._lines)), *row_widths, self.room_size[0])
        height = TITLE_HEIGHT + len(self._lines) * LINE_HEIGHT + self.room_size[1] + self._answers_height
        self.rect = STAGE.middle(width + 2 * _SIDE_MARGIN, height + 3 * _MARGIN)
        if context.stack.top.opaque and not context.classic and (cards := context.stack.top.occupied()):
            self.rect = least_covering(context.shape, [(self.rect.width, self.rect.height)], cards)

    @property
    def room(self) -> Rect:
        return self._body.row(self._body.height, self.room_size[1])

    @property
    def _body(self) -> Rect:
        return self.rect.inset(_SIDE_MARGIN, 0).row(TITLE_HEIGHT + _MARGIN, len(self._lines) * LINE_HEIGHT)

    @property
    def _answers_height(self) -> int:
        return (len(self._rows) - 1) * _ROW_PITCH + BUTTON_HEIGHT

    def move_down(self) -> None:
        """Leave the upper half of the table in sight."""
        centered = STAGE.middle(self.rect.width, self.rect.height)
        self.rect = centered._replace(y=max(centered.y, min(_LOW_TOP, STAGE.bottom - 2 - centered.height)))

    def answer(self, name: str) -> None:
        self.close()
        if action := self._answers[name]:
            action()

    def buttons(self) -> list[PushButton]:
        strip = self.rect.row(-self._answers_height - _MARGIN, BUTTON_HEIGHT)
        hot, buttons = set(self._hot_keys().values()), []
        for number, names in enumerate(self._rows):
            rects = strip.moved(0, number * _ROW_PITCH).side_by_side(
                [self._widths[name] for name in names], 12
            )
            for rect, name in zip(rects, names, strict=True):
                buttons.append(
                    PushButton(rect, self._labels[name], partial(self.answer, name), hot_key=name in hot)
                )
        return buttons

    def commands(self) -> list[Command]:
        return [Command("escape", "close", partial(self.answer, list(self._answers)[-1]))]

    def occupied(self) -> list[tuple[Rect, int]]:
        return [(self.rect, 5 * CARD_WEIGHT)]

    def on_key(self, key: str) -> None:
        name = self._hot_keys().get(key) or _YES_AND_NO.get(key)
        if name in self._answers:
            self.answer(name)
        else:
            super().on_key(key)

    def draw(self, painter: Painter) -> None:
        painter.window(self.rect, self.title)
        painter.lines(self._body, self._lines, align="center")
        super().draw(painter)

    def _hot_keys(self) -> dict[str, str]:
        """Of two answers with one first letter, the earlier has it."""
        if self.context.classic or self.takes_text or len(self._answers) < 2:
            return {}
        return {label[0].lower(): name for name, label in reversed(self._labels.items())}


def ask(context: Context, topic: str, answers: Answers, **values: object) -> None:
    """Open the dialog whose title and message are `<topic>` under [title] and [message]."""
    title, message = context.text(f"title.{topic}"), context.text(f"message.{topic}", **values)
    context.stack.open(Dialog(context, title, message, answers))


def tell(context: Context, topic: str, **values: object) -> None:
    ask(context, topic, {"ok": None}, **values)


class Prompt(Dialog):
    """The `pad` is rows of characters to click, for players who use only the mouse or a finger."""

    takes_text = True
    classic_keys = "enter", "backspace"
    may_be_interrupted = False

    def __init__(
        self, context: Context, title: str, message: str, answers: Answers, *, limit: int, pad: list[str]
    ) -> None:
        self._pad = [] if context.classic else [*pad[:-1], pad[-1] + _ERASE]
        pad_width = _PAD_PITCH * max(map(len, self._pad), default=0)
        self.room_size = pad_width, _FIELD_ROOM + _PAD_PITCH * len(self._pad)
        super().__init__(context, title, message, answers)
        self.focus = None
        self.value = ""
        self._limit = limit
        self._suggested = False

    def suggest(self, value: str) -> None:
        """Offer a text that the first typed character replaces."""
        self.value = value[: self._limit]
        self._suggested = True

    def buttons(self) -> list[PushButton]:
        buttons = super().buttons()
        for number, characters in enumerate(self._pad):
            strip = self.room.row(_FIELD_ROOM + 4 + number * _PAD_PITCH, _PAD_PITCH - 1)
            rects = strip.side_by_side([_PAD_PITCH - 1] * len(characters), gap=1)
            for rect, character in zip(rects, characters, strict=True):
                key = "backspace" if character == _ERASE else character
                buttons.append(PushButton(rect, character, partial(self.on_key, key)))
        return buttons

    def on_key(self, key: str) -> None:
        if key == "enter":
            self.buttons()[0].action()
        elif key == "backspace":
            self.value, self._suggested = self.value[:-1], False
        elif len(key) == 1 and key.isprintable():
            typed = unicodedata.normalize("NFC", key if self._suggested else self.value + key)
            self.value, self._suggested = typed[: self._limit], False

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        field = self.room.row(6, 24).middle(CHAR_WIDTH * (self._limit + 1) + 12, 24)
        painter.sunken(field, BLUE)
        line = field.inset(6, 4).moved(0, 1)
        if self._suggested:
            painter.fill(line.column(0, text_width(self.value)), WHITE)
        painter.text(line, self.value, BLUE if self._suggested else WHITE)
        painter.fill(line.column(text_width(self.value), CHAR_WIDTH).row(-3, 2), YELLOW)
