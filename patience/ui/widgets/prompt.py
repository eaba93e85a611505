"""A dialog with a line to type in."""

import unicodedata
from collections.abc import Sequence
from functools import partial

from patience.art.palette import BLUE, WHITE, YELLOW

from .arranging import in_rows
from .context import Context
from .dialog import Answers, Dialog
from .form import PushButton
from .painter import CHAR_WIDTH, Painter, text_width

_FIELD_HEIGHT = 32
_ERASE = "◄"


class Prompt(Dialog):
    """Asks for a text. The characters of `pad` get buttons, for players without a keyboard."""

    takes_text = True
    classic_keys = "enter", "backspace"
    may_be_interrupted = False

    def __init__(
        self, context: Context, title: str, message: str, answers: Answers, *, limit: int, pad: str
    ) -> None:
        self._pad = "" if context.classic else pad + _ERASE
        super().__init__(context, title, message, answers)
        self.focus = None
        self.value = ""
        self._limit = limit
        self._suggested = False

    @property
    def _pitch(self) -> tuple[int, int]:
        return self.context.shape.pick((28, 28), (40, 44), (53, 53))

    @property
    def _pad_rows(self) -> list[Sequence[str]]:
        return in_rows(self._pad, self.context.shape.pick(17, 9, 12))

    def suggest(self, value: str) -> None:
        """Offer a text that the first typed character replaces."""
        self.value = value[: self._limit]
        self._suggested = True

    def room_size(self) -> tuple[int, int]:
        (across, down), rows = self._pitch, self._pad_rows
        return across * max(map(len, rows), default=0), _FIELD_HEIGHT + down * len(rows)

    def contents(self) -> list[str]:
        return [*super().contents(), self.text("voice.entered", value=self.value)]

    def buttons(self) -> list[PushButton]:
        buttons = super().buttons()
        across, down = self._pitch
        for number, characters in enumerate(self._pad_rows):
            strip = self.room.row(_FIELD_HEIGHT + 4 + number * down, down - 1)
            rects = strip.side_by_side([across - 1] * len(characters), gap=1)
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
