"""A small window with a message and answers."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from .arranging import filling, in_rows
from .context import Context
from .form import Form, PushButton, button_width
from .geometry import Rect
from .notice import CARD_WEIGHT, least_covering
from .painter import CHAR_WIDTH, LINE_HEIGHT, TITLE_HEIGHT, Painter, text_width, wrap_evenly
from .screen import Action, Command

Answers = dict[str, Action | None]  # by the name of the label, under [answer]

_COLUMNS = 60
_MARGIN = 12
_ROW_GAP = 6
_MOST_IN_A_ROW = 4
_LOW_TOP = 256
_ANSWER_KEYS = {"y": "yes", "j": "yes", "n": "no", "ctrl+z": "undo", "r": "restart"}  # in any language


class Dialog(Form):
    """A message with a button for each answer.

    Enter gives the answer in focus, which is the first at the start. Esc gives the last, and a letter the one
    that begins with it.
    """

    opaque = False
    asks = True

    def __init__(self, context: Context, title: str, message: str, answers: Answers) -> None:
        super().__init__(context)
        self.title = title
        self.message = message
        self._answers = answers
        self._labels = {name: context.text(f"answer.{name}") for name in answers}
        self._beneath = context.stack.top
        self._is_low = False
        self.lay_out()

    def room_size(self) -> tuple[int, int]:
        """The width and height that a subclass needs beneath the message."""
        return 0, 0

    @property
    def room(self) -> Rect:
        """The area beneath the message that a subclass fills."""
        return self._body.row(self._body.height, self.room_size()[1])

    def open_low(self) -> None:
        """Open the dialog low on the screen, so that the upper half of the table stays in sight."""
        self._is_low = True
        self.lay_out()
        self.open()

    def contents(self) -> list[str]:
        return [self.title, self.message]

    def answer(self, name: str) -> None:
        self.close()
        if action := self._answers[name]:
            action()

    def buttons(self) -> list[PushButton]:
        shape, buttons = self.context.shape, []
        hot = [] if self.context.touch else list(self._hot_keys().values())
        widths, fills = self._column_widths(self._rows), shape.is_tall or len(self._rows) > 1
        foot = self._body._replace(y=self.rect.bottom - self._answers_height - _MARGIN)
        for number, names in enumerate(self._rows):
            strip = foot.row(number * (shape.button_height + _ROW_GAP), shape.button_height)
            rects = filling(strip, widths, self._gap) if fills else strip.side_by_side(widths, self._gap)
            last = rects[len(names) - 1]  # takes the rest of a short row
            rects[len(names) - 1 :] = [last._replace(width=rects[-1].right - last.x)]
            for rect, name in zip(rects, names, strict=True):
                answer = partial(self.answer, name)
                buttons.append(PushButton(rect, self._labels[name], answer, hot_key=name in hot))
        return buttons

    def commands(self) -> list[Command]:
        return [Command("escape", "close", partial(self.answer, list(self._answers)[-1]))]

    def occupied(self) -> list[tuple[Rect, int]]:
        return [(self.rect, 5 * CARD_WEIGHT)]

    def on_key(self, key: str) -> None:
        name = self._hot_keys().get(key) or _ANSWER_KEYS.get(key)
        if name in self._answers:
            self.answer(name)
        else:
            super().on_key(key)

    def draw(self, painter: Painter) -> None:
        painter.window(self.rect, self.title)
        painter.lines(self._body, self._lines, align="center")
        super().draw(painter)

    def lay_out(self) -> None:
        """Wrap the message, arrange the answers in rows, and place the window."""
        context, shape = self.context, self.context.shape
        side, self._gap = shape.pick((18, 12), (8, 6))
        widest = shape.main_area.width - 2 * side - 8
        self._lines = wrap_evenly(self.message, min(_COLUMNS, widest // CHAR_WIDTH))
        arrangements = (in_rows(list(self._answers), most) for most in range(_MOST_IN_A_ROW, 0, -1))
        self._rows = next(rows for rows in arrangements if self._width_of(rows) <= widest)
        self._answers_height = len(self._rows) * (shape.button_height + _ROW_GAP) - _ROW_GAP
        room_width, room_height = self.room_size()
        needs = *map(text_width, (self.title, *self._lines)), self._width_of(self._rows), room_width
        text_height = len(self._lines) * LINE_HEIGHT
        width = shape.pick(max(needs), widest) + 2 * side
        height = TITLE_HEIGHT + text_height + room_height + self._answers_height + 3 * _MARGIN
        self.rect = shape.main_area.middle(width, height)
        if shape.is_phone and self.takes_text:  # clear of the phone's own keyboard
            self.rect = self.rect._replace(y=self.rect.y // 2)
        elif self._is_low:
            if not context.classic and width <= shape.play_area.width:
                self.rect = shape.play_area.middle(width, height)
            lowest = shape.main_area.bottom - 2 - height
            self.rect = self.rect._replace(y=max(self.rect.y, shape.pick(min(_LOW_TOP, lowest), lowest - 4)))
        elif self._beneath.opaque and not context.classic and (cards := self._beneath.occupied()):
            self.rect = least_covering(shape, [(width, height)], cards)
        self._body = self.rect.inset(side, 0).row(TITLE_HEIGHT + _MARGIN, text_height)

    def _column_widths(self, rows: list[Sequence[str]]) -> list[int]:
        widths = ([button_width(self._labels[name]) for name in row] for row in rows)
        return [max(column) for column in zip_longest(*widths, fillvalue=0)]

    def _width_of(self, rows: list[Sequence[str]]) -> int:
        return sum(width + self._gap for width in self._column_widths(rows)) - self._gap

    def _hot_keys(self) -> dict[str, str]:
        """The answers by their first letter. Of two with the same letter, the earlier gets it."""
        if self.context.classic or self.takes_text or len(self._answers) < 2:
            return {}
        return {label[0].lower(): name for name, label in reversed(self._labels.items())}


def ask(context: Context, topic: str, answers: Answers, **values: object) -> None:
    """Open the dialog whose title and message are `<topic>` under [title] and [message]."""
    title, message = context.text(f"title.{topic}"), context.text(f"message.{topic}", **values)
    Dialog(context, title, message, answers).open()


def tell(context: Context, topic: str, **values: object) -> None:
    """Open the dialog of that topic, with "OK" as its only answer."""
    ask(context, topic, {"ok": None}, **values)
