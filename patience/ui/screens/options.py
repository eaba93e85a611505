"""The window of options, in three tabs. A choice takes effect and is stored at once."""

from functools import partial
from math import ceil

from patience.art.cards import CARD_HEIGHT, back, face
from patience.art.palette import BLACK, BLUE
from patience.cards import Card
from patience.session.options import scale_of

from ..widgets.arranging import columns, in_rows
from ..widgets.context import Context
from ..widgets.form import PushButton
from ..widgets.geometry import Rect
from ..widgets.painter import Painter
from ..widgets.screen import Control
from ..widgets.window import TabbedWindow

_GROUPS = {
    "look": ("language", "back", "table", "four_colors", "animation", "mirror"),
    "play": ("deals", "one_tap", "mark_targets", "confirm_deal", "auto_home", "warn_of_aid", "hide_clock"),
    "machine": ("scale", "fullscreen", "crt", "sound"),
}
_VALUE_WIDTH = 136
_FOOTER_HEIGHT = CARD_HEIGHT + 16
_SAMPLE = tuple(map(Card.parse, ("7C", "8S", "QH", "9D")))


class OptionsWindow(TabbedWindow):
    topic, body_size = "options", (464, 314)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.focus = 1 + len(_GROUPS)

    def tab_labels(self) -> list[str]:
        return [self.text(f"options.{group}") for group in _GROUPS]

    def body_buttons(self) -> list[PushButton]:
        return [
            PushButton(
                row.column(-_VALUE_WIDTH, _VALUE_WIDTH),
                self._value_label(name),
                partial(self._cycle, name),
                spoken=f"{self.text(f'options.{name}')}: {self._value_label(name)}",
            )
            for name, row in self._rows().items()
        ]

    def controls(self) -> list[Control]:
        """The controls, with each value's button also listed under its option's name."""
        named = zip(self._rows(), self.body_buttons(), strict=True)
        return super().controls() + [Control(self.text(f"options.{name}"), each.rect) for name, each in named]

    def contents(self) -> list[str]:
        return [*super().contents(), *filter(None, [self._note()])]

    def draw_body(self, painter: Painter) -> None:
        context, group, rows = self.context, list(_GROUPS)[self.tab], self._rows()
        for name, row in rows.items():
            box = row.column(4, row.width - _VALUE_WIDTH - 8)
            painter.label(box, self.text(f"options.{name}"), BLACK, "left")
        footer = self.body._replace(y=max(row.bottom for row in rows.values()) + 12, height=_FOOTER_HEIGHT)
        if group == "look":
            painter.sunken(footer, context.table_colors.felt)
            pictures = [back(context.options["back"]), *(face(card, context.deck_style) for card in _SAMPLE)]
            painter.cards(footer.inset(0, 8), pictures, gap=8)
        else:
            painter.paragraph(footer.inset(4, 0), self._note(), BLUE)

    def _note(self) -> str:
        text, key = self.text, f"options.about_{list(_GROUPS)[self.tab]}"
        has_f11 = "fullscreen" in self._rows() and not self.context.touch
        return (f"{text('options.f11')} " if has_f11 else "") + (text(key) if text.has(key) else "")

    def _rows(self) -> dict[str, Rect]:
        """The place of each option of this tab."""
        context, height = self.context, self.context.shape.button_height
        # A browser's window is not ours to size, and some browsers have no full screen.
        works = {"scale": context.files.page is None, "fullscreen": context.host.can_fullscreen}
        names = [name for name in list(_GROUPS.values())[self.tab] if works.get(name, True)]
        across = context.shape.pick(1, 1, 2)
        groups = zip(columns(self.body, across, 32), in_rows(names, ceil(len(names) / across)), strict=True)
        return {
            name: column.row(2 + index * (height + 6), height)
            for column, group in groups
            for index, name in enumerate(group)
        }

    def _value_label(self, name: str) -> str:
        text, value = self.text, self.context.options[name]
        if name == "language":
            return text("language.name")
        if name == "fullscreen":  # F11 and the window manager change it too
            value = "on" if self.context.host.fullscreen else "off"
        if value.isdigit():
            return f"{value}x"
        return text(f"value.{name}_{value}" if text.has(f"value.{name}_{value}") else f"value.{value}")

    def _cycle(self, name: str) -> None:
        options, host = self.context.options, self.context.host
        if name == "fullscreen":
            options.set(name, "off" if host.fullscreen else "on")
            host.set_fullscreen(options.is_on(name))
            return
        options.cycle(name)
        if name == "scale":
            host.set_scale(scale_of(options[name]))
        elif name == "crt":
            host.set_crt(options.is_on(name))
        elif name == "sound":
            host.silence()
            self.context.sound("home")
