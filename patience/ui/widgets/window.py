"""Windows that hide the table, with a title, a row of tabs, a page and a row of buttons."""

from functools import partial

from .arranging import filling, split
from .context import Context
from .form import Form, PushButton, button_width
from .geometry import Rect
from .painter import TITLE_HEIGHT, Painter
from .screen import Action

_GAP = 10


class Window(Form):
    """A window that on a phone also takes the key bar's place, since it has large buttons of its own."""

    @property
    def has_key_bar(self) -> bool:
        return not self.context.shape.is_phone


class TabbedWindow(Window):
    """A window with tabs. Its page has `page_size` on the wide screen, and on a phone all the space there is.

    Sideways, the foot's buttons stand beside the tabs, to leave the page more height.
    """

    def __init__(self, context: Context, topic: str, page_size: tuple[int, int], tab: int = 0) -> None:
        super().__init__(context)
        self._topic = topic
        self._page_size = page_size
        self.tab = tab
        self._lay_out_frame()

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
        labels = list(map(self.context.text, actions))
        widths = list(map(button_width, labels))
        rects = filling(strip, widths, 6) if self.context.shape.is_phone else strip.side_by_side(widths, 12)
        return list(map(PushButton, rects, labels, actions.values()))

    def page_buttons(self) -> list[PushButton]:
        return []

    def draw_page(self, painter: Painter) -> None:
        raise NotImplementedError

    def show_tab(self, tab: int) -> None:
        self.tab = tab

    def buttons(self) -> list[PushButton]:
        return [*self.foot_buttons(), *self.tab_buttons(), *self.page_buttons()]

    def contents(self) -> list[str]:
        return [self.context.text(f"title.{self._topic}"), self.tab_labels()[self.tab]]

    def on_reshape(self) -> None:
        self.on_cancel()
        self._lay_out_frame()

    def draw(self, painter: Painter) -> None:
        painter.backdrop(self.context.table_colors)
        painter.window(self._frame, self.context.text(f"title.{self._topic}"))
        self.draw_page(painter)
        super().draw(painter)

    def _lay_out_frame(self) -> None:
        shape, (width, height) = self.context.shape, self._page_size
        around = TITLE_HEIGHT + 2 * shape.button_height + 4 * _GAP
        self._frame = (
            shape.screen.inset(2) if shape.is_phone else shape.main_area.middle(width + 28, height + around)
        )
        inside = self._frame.inset(shape.pick(14, 8), 0)
        self.head = inside.row(TITLE_HEIGHT + _GAP, shape.button_height)
        self.page = self.head.row(shape.button_height + _GAP, inside.height - around)
        self.foot = inside.row(-shape.button_height - _GAP, shape.button_height)
        if shape.is_sideways:
            self.head, self.foot = split(self.head, (450, 0), 3 * _GAP, beside=True)
            self.page = self.page._replace(height=inside.bottom - _GAP - self.page.y)
