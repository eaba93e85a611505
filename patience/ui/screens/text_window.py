"""The paged text window."""

from functools import partial

from patience.art.palette import DARK_GREY, WHITE
from patience.cards import Game

from ..widgets.context import Context
from ..widgets.document import PAGE, lay_out
from ..widgets.form import BUTTON_HEIGHT, Form, PushButton
from ..widgets.geometry import Rect
from ..widgets.painter import Painter
from ..widgets.screen import Command

_WINDOW = Rect(20, 16, 600, 436)
_FOOT = _WINDOW.inset(12, 0).row(-BUTTON_HEIGHT - 8, BUTTON_HEIGHT)


class TextWindow(Form):
    def __init__(self, context: Context, *names: str, game: Game | None = None) -> None:
        """Show the named texts as one. Those of a `game` come from its folder."""
        super().__init__(context)
        self.names = names
        text = context.text.of(game) if game else context.text
        self.title, self.pages = lay_out("\n".join(map(text.document, names)))
        self.page = 0
        self.focus = 1 if len(self.pages) > 1 else 2

    def buttons(self) -> list[PushButton]:
        return [
            PushButton(_FOOT.column(0, 72), "<<", partial(self._turn, -1), self.page > 0),
            PushButton(_FOOT.column(80, 72), ">>", partial(self._turn, 1), self.page < len(self.pages) - 1),
            PushButton(_FOOT.column(-104, 104), self.context.text("reader.close"), self.close),
        ]

    def commands(self) -> list[Command]:
        back, forward, _ = self.buttons()
        return [
            Command("pageup", "previous_page", back.action, back.enabled),
            Command("pagedown", "next_page", forward.action, forward.enabled),
            *super().commands(),
        ]

    def draw(self, painter: Painter) -> None:
        painter.backdrop(self.context.table_colors)
        painter.window(_WINDOW, self.title)
        paper = PAGE.inset(-12, -10)
        painter.sunken(paper, WHITE)
        painter.frame(paper.inset(1), DARK_GREY)
        for box, block in self.pages[self.page]:
            block.draw(painter, box, self.context.deck_style)
        page_number = self.context.text("reader.page", page=self.page + 1, pages=len(self.pages))
        painter.text(_FOOT.inset(160, 0), page_number, align="center")
        super().draw(painter)

    def on_wheel(self, notches: int) -> None:
        self._turn(notches)

    def _turn(self, pages: int) -> None:
        self.page = min(max(self.page + pages, 0), len(self.pages) - 1)
        if self.page == len(self.pages) - 1:
            self.focus = 2
        elif self.page == 0:
            self.focus = 1
