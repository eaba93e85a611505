"""Windows that hide the table: with pages to turn, and with tabs."""

from functools import partial

from .arranging import filling, split
from .context import Context
from .form import Form, PushButton, button_width
from .geometry import Rect
from .painter import TITLE_HEIGHT, Painter
from .screen import Action, Command

_GAP = 10


class Window(Form):
    """A window whose pages, if it has any, are turned by PageUp, PageDown, the wheel, << and >>."""

    page = 0
    page_range = range(0)
    turn_names = "previous_page", "next_page"  # of the two commands

    @property
    def has_key_bar(self) -> bool:
        """On a phone the window takes its place, since it has large buttons of its own."""
        return not self.context.shape.is_phone

    def commands(self) -> list[Command]:
        return [*self._turns(), *super().commands()]

    def turn_to(self, page: int) -> None:
        """Show that page, or the nearest one."""
        if self.page_range:
            self.page = min(max(page, self.page_range[0]), self.page_range[-1])

    def turning_buttons(self, back: Rect, forward: Rect) -> list[PushButton]:
        return [
            PushButton(rect, sign, turn.action, turn.enabled, spoken=self.text(f"command.{turn.name}"))
            for rect, sign, turn in zip((back, forward), ("<<", ">>"), self._turns(), strict=False)
        ]

    def page_label(self) -> str:
        return self.text("reader.page", page=self.page + 1, pages=len(self.page_range))

    def on_wheel(self, notches: int) -> None:
        self.turn_to(self.page + notches)

    def _turns(self) -> list[Command]:
        turns = zip(("pageup", "pagedown"), self.turn_names, (self.page - 1, self.page + 1), strict=True)
        pages = self.page_range
        return [
            Command(key, name, partial(self.turn_to, to), to in pages) for key, name, to in turns if pages
        ]


class TabbedWindow(Window):
    """A window with a title, a head with tabs, a body, and a foot with buttons.

    Sideways, the foot's buttons stand beside the tabs, to leave the body more height.
    """

    topic: str  # its title, under [title]
    body_size: tuple[int, int]  # on the wide screen; on a phone it has all the space there is

    def __init__(self, context: Context, tab: int = 0) -> None:
        super().__init__(context)
        self.tab = tab
        self.lay_out()

    def tab_labels(self) -> list[str]:
        raise NotImplementedError

    def tab_buttons(self) -> list[PushButton]:
        labels = self.tab_labels()
        rects = filling(self.head, list(map(button_width, labels)), 6)
        return [
            PushButton(rect, label, partial(self.show_tab, index), latched=index == self.tab)
            for index, (rect, label) in enumerate(zip(rects, labels, strict=True))
        ]

    def foot_buttons(self) -> list[PushButton]:
        """The buttons at the foot. The first has the focus at the start."""
        return self.foot_row(self.foot, {})

    def foot_row(self, strip: Rect, actions: dict[str, Action]) -> list[PushButton]:
        """Make a button for each action, whose key names its label, and one that closes the window."""
        actions = actions | {"answer.ok" if self.context.classic else "answer.close": self.close}
        labels = list(map(self.text, actions))
        widths = list(map(button_width, labels))
        rects = filling(strip, widths, 6) if self.context.shape.is_phone else strip.side_by_side(widths, 12)
        return list(map(PushButton, rects, labels, actions.values()))

    def body_buttons(self) -> list[PushButton]:
        return []

    def draw_body(self, painter: Painter) -> None:
        raise NotImplementedError

    def show_tab(self, tab: int) -> None:
        self.tab = tab

    def buttons(self) -> list[PushButton]:
        return [*self.foot_buttons(), *self.tab_buttons(), *self.body_buttons()]

    def contents(self) -> list[str]:
        return [self.text(f"title.{self.topic}"), self.tab_labels()[self.tab]]

    def draw(self, painter: Painter) -> None:
        painter.backdrop(self.context.table_colors)
        painter.window(self._frame, self.text(f"title.{self.topic}"))
        self.draw_body(painter)
        super().draw(painter)

    def lay_out(self) -> None:
        shape, (width, height) = self.context.shape, self.body_size
        around = TITLE_HEIGHT + 2 * shape.button_height + 4 * _GAP
        self._frame = (
            shape.screen.inset(2) if shape.is_phone else shape.main_area.middle(width + 28, height + around)
        )
        inside = self._frame.inset(shape.pick(14, 8), 0)
        self.head = inside.row(TITLE_HEIGHT + _GAP, shape.button_height)
        self.body = self.head.row(shape.button_height + _GAP, inside.height - around)
        self.foot = inside.row(-shape.button_height - _GAP, shape.button_height)
        if shape.is_sideways:
            self.head, self.foot = split(self.head, (450, 0), 3 * _GAP, beside=True)
            self.body = self.body._replace(height=inside.bottom - _GAP - self.body.y)
