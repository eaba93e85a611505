"""The daily deals of one month: which days are won, and the streak. Any day up to today can be played."""

from calendar import Calendar
from collections.abc import Callable
from datetime import date
from functools import partial

from patience.art.palette import BLACK, BLUE, DARK_RED, GREEN, GREY, WHITE, YELLOW
from patience.cards import Game
from patience.search.deals import daily_deals

from ..widgets.arranging import columns, grid, split
from ..widgets.context import Context
from ..widgets.form import PushButton, turning_buttons
from ..widgets.geometry import Rect
from ..widgets.painter import CHAR_WIDTH, Painter, wrap
from ..widgets.screen import Command
from .game_tabs import GameTabs

_GAP = 2
_WEEKDAYS_HEIGHT = 26
_FIRST_MONTH = 12 * 1994  # months are counted from January of the year 0


class DailyCalendar(GameTabs):
    """A month of daily deals. `play` gets a game and a day, or None for whichever is today."""

    def __init__(self, context: Context, play: Callable[[Game, date | None], object]) -> None:
        super().__init__(context, "daily", 270)
        self._play = play
        self._look_up()
        self._month = self._this_month
        self.on_reshape()

    def has_tab(self, game: Game) -> bool:
        return bool(daily_deals(game))

    def color_of(self, game: Game) -> int:
        return GREEN if self._today in self._days_won[game] else GREY

    def show_tab(self, tab: int) -> None:
        super().show_tab(tab)
        self._streak = self.context.lobby.daily_streak(self.game)

    def on_reshape(self) -> None:
        super().on_reshape()
        shape = self.context.shape
        sheet, self._side = split(self.page, (362, 382), 14, beside=not shape.is_tall)
        if shape.is_sideways:  # six weeks take all the height, so the month stands at the side
            sheet, side = split(self.page, (450, 0), 30, beside=True)
            self._month_bar, self._side = split(side, (0, shape.button_height), 14, beside=False)
        else:
            self._month_bar, sheet = split(sheet, (0, shape.button_height), 0, beside=False)
        self._weekdays, days = split(sheet, (0, _WEEKDAYS_HEIGHT), 0, beside=False)
        self._places = grid(days, 7, 6, _GAP)

    def update(self, seconds: float) -> None:
        if self._today != self.context.lobby.today():
            was_current = self._month == self._this_month
            self._look_up()
            self._month = self._this_month if was_current else min(self._month, self._this_month)
            self.redraw()

    def commands(self) -> list[Command]:
        return [
            Command("pageup", "earlier_month", partial(self.on_wheel, -1), self._month > _FIRST_MONTH),
            Command("pagedown", "later_month", partial(self.on_wheel, 1), self._month < self._this_month),
            *super().commands(),
        ]

    def on_wheel(self, notches: int) -> None:
        self._month = min(max(self._month + notches, _FIRST_MONTH), self._this_month)

    def foot_buttons(self) -> list[PushButton]:
        return self.foot_row(self.foot, {"daily.play_today": partial(self._play, self.game, None)})

    def page_buttons(self) -> list[PushButton]:
        bar, width = self._month_bar, self._places[0].width
        buttons = turning_buttons(
            self.context.text, [bar.column(0, width), bar.column(-width, width)], self.commands()
        )
        year, month = self._month // 12, self._month % 12 + 1
        days = zip(self._places, Calendar().itermonthdays(year, month), strict=False)
        return buttons + [self._day_button(rect, date(year, month, day)) for rect, day in days if day]

    def contents(self) -> list[str]:
        figures = (
            f"{self.context.text(f'daily.{name}')}: {figure}" for name, figure in self._figures().items()
        )
        return [*super().contents(), self._month_name(), *figures]

    def draw_page(self, painter: Painter) -> None:
        text, shape, side = self.context.text, self.context.shape, self._side
        painter.text(self._month_bar, self._month_name(), BLUE, "center")
        places = columns(self._weekdays.row(6, 18), 7, _GAP)
        for place, weekday in zip(places, text("daily.weekdays").split(), strict=True):
            painter.text(place, weekday, BLACK, "center")
        across, down = shape.pick((1, 2), (2, 1), (2, 1))
        boxes = grid(side.row(0, down * 77 - 6), across, down, gap=6)
        for box, (name, figure) in zip(boxes, self._figures().items(), strict=True):
            painter.sunken(box, BLACK)
            painter.text(box.row(8, 18), text(f"daily.{name}"), GREY, "center")
            painter.text(box.row(30, 34), str(figure), YELLOW, "center", scale=2)
        painter.lines(side.moved(0, down * 77 + 4), wrap(text("daily.about"), side.width // CHAR_WIDTH))

    def _look_up(self) -> None:
        self._today = self.context.lobby.today()
        self._this_month = 12 * self._today.year + self._today.month - 1
        self._days_won = {game: self.context.store.days_won(game, self._today) for game in self.games}
        self.show_tab(self.tab)

    def _month_name(self) -> str:
        return f"{self.context.text.month(self._month % 12 + 1)} {self._month // 12}"

    def _figures(self) -> dict[str, int]:
        return {"streak": self._streak, "days_won": len(self._days_won[self.game])}

    def _day_button(self, rect: Rect, day: date) -> PushButton:
        text, play = self.context.text, partial(self._play, self.game, day)
        button = PushButton(rect, str(day.day), play, day <= self._today, spoken=text.date(day))
        if day in self._days_won[self.game]:
            spoken = f"{button.spoken}, {text('outcome.won')}"
            return button._replace(color=GREEN, draw_face=partial(_draw_won_day, button.label), spoken=spoken)
        return button._replace(color=WHITE) if day == self._today else button


def _draw_won_day(number: str, painter: Painter, face: Rect) -> None:
    both = face.middle(8 * len(number) + 11, face.height)
    painter.text(both, number)
    painter.text(both, "♥", DARK_RED, "right")
