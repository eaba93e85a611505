"""The base of the windows that show records by game: tabs for a few games, and a list of them all."""

from collections.abc import Callable
from functools import partial
from math import ceil

from patience.art.palette import GREY
from patience.cards import Game

from ..widgets.arranging import columns, grid
from ..widgets.context import Context
from ..widgets.form import Form, PushButton
from ..widgets.geometry import Point, Rect
from ..widgets.painter import TITLE_HEIGHT, Painter
from ..widgets.screen import Command
from ..widgets.window import TabbedWindow

_GAP = 6
_LIST_BUTTON_WIDTH = 132


class GameTabs(TabbedWindow):
    """A window with a tab for each game. It opens on `game`, or else on the one that was played last."""

    def __init__(self, context: Context, game: Game | None = None) -> None:
        self.games = list(filter(self.has_tab, context.games))
        game = game or (None if context.classic else context.lobby.last_game())
        super().__init__(context, self.games.index(game) if game in self.games else 0)
        self.look_up()

    @property
    def game(self) -> Game:
        return self.games[self.tab]

    def look_up(self) -> None:
        """Read what the tab shows from the store."""
        raise NotImplementedError

    def show_tab(self, tab: int) -> None:
        super().show_tab(tab)
        self.look_up()

    def on_uncover(self) -> None:
        self.look_up()

    def has_tab(self, game: Game) -> bool:
        return True

    def color_of(self, game: Game) -> int:
        """The colour of the game's tab."""
        return GREY

    def tab_labels(self) -> list[str]:
        return list(map(self.context.title_of, self.games))

    def tab_buttons(self) -> list[PushButton]:
        """As many tabs as fit, with the chosen one among them, and a button that lists all."""
        count, room, others = self.context.shape.pick(3, 1, 2), self.head, []
        if len(self.games) > count:
            room = room.column(0, room.width - _LIST_BUTTON_WIDTH - _GAP)
            rect = self.head.column(-_LIST_BUTTON_WIDTH, _LIST_BUTTON_WIDTH)
            others = [PushButton(rect, self.text("button.other_game"), self._list_games)]
        first = max(min(self.tab - self.tab % count, len(self.games) - count), 0)
        tabs = zip(columns(room, count, _GAP), range(first, len(self.games)), strict=False)
        return [*(self._tab_button(rect, tab) for rect, tab in tabs), *others]

    def commands(self) -> list[Command]:
        return [Command("a", "other_game", self._list_games, place="key"), *super().commands()]

    def _tab_button(self, rect: Rect, tab: int) -> PushButton:
        title, color = self.context.title_of(self.games[tab]), self.color_of(self.games[tab])
        return PushButton(rect, title, partial(self.show_tab, tab), latched=tab == self.tab, color=color)

    def _list_games(self) -> None:
        GameList(self.context, len(self.games), self.tab, self._tab_button).open()


class GameList(Form):
    """A list of all the tabs, in pages if need be. `tab_button` makes a tab's button in a given place."""

    opaque = False

    def __init__(
        self, context: Context, count: int, chosen: int, tab_button: Callable[[Rect, int], PushButton]
    ) -> None:
        super().__init__(context)
        self._count = count
        self._tab_button = tab_button
        self._shown = chosen  # a tab of the page that is shown
        self.lay_out()
        self.focus = self._page().index(chosen)

    def lay_out(self) -> None:
        shape = self.context.shape
        across = shape.pick(3, 2, 4)
        most = (shape.main_area.height - TITLE_HEIGHT - 14) // (shape.button_height + _GAP)
        down = min(ceil(self._count / across), most)
        size = across * 172 + 14, TITLE_HEIGHT + down * (shape.button_height + _GAP) + 14
        self._frame = shape.main_area.middle(*size)
        inside = self._frame.inset(10, 0).row(TITLE_HEIGHT + 10, size[1] - TITLE_HEIGHT - 20)
        self._places = grid(inside, across, down, _GAP)

    def buttons(self) -> list[PushButton]:
        tabs = map(self._tab_button, self._places, page := self._page())
        buttons = [tab._replace(action=partial(self._choose, tab)) for tab in tabs]
        if len(page) < self._count:
            spoken = self.text("command.next_page")
            buttons.append(PushButton(self._places[-1], ">>", self._turn_page, spoken=spoken))
        return buttons

    def contents(self) -> list[str]:
        return [self.text("command.other_game")]

    def on_press(self, point: Point, button: str) -> None:
        if self._frame.contains(*point):
            super().on_press(point, button)
        else:
            self.close()

    def draw(self, painter: Painter) -> None:
        painter.dim()
        painter.window(self._frame, self.text("command.other_game"))
        super().draw(painter)

    def _page(self) -> range:
        """The tabs that are shown. If not all fit, the last place is for the button that turns the page."""
        length = len(self._places) - (self._count > len(self._places))
        return range(self._count)[self._shown - self._shown % length :][:length]

    def _turn_page(self) -> None:
        self._shown = self._page().stop % self._count
        self.focus = len(self._page())

    def _choose(self, tab: PushButton) -> None:
        self.close()
        tab.action()
