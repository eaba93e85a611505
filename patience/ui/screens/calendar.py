"""The daily deals of one month: which days are won, and the streak. Any day up to today can be played."""

from calendar import Calendar
from collections.abc import Callable
from datetime import date
from functools import partial

from patience.art.palette import BLACK, BLUE, DARK_RED, GREEN, GREY, WHITE, YELLOW
from patience.cards import Game

from ..widgets.context import Context
from ..widgets.form import BUTTON_HEIGHT, PushButton, button_row
from ..widgets.geometry import Rect
from ..widgets.painter import Painter, wrap
from ..widgets.screen import Command
from .game_tabs import GameTabs

_DAY_WIDTH, _DAY_HEIGHT, _GAP = 50, 34, 2
_MONTH_WIDTH = 7 * (_DAY_WIDTH + _GAP) - _GAP
_FIRST_MONTH = 12 * 1994  # months are counted from January of the year 0


class DailyCalendar(GameTabs):
    def __init__(self, context: Context, play: Callable[[Game, date], object]) -> None:
        super().__init__(context, "daily", BUTTON_HEIGHT + 26 + 6 * (_DAY_HEIGHT + _GAP))
        self._play = play
        self._today = context.lobby.today()
        self._month = self._this_month = 12 * self._today.year + self._today.month - 1
        self._sheet = self.page.column(0, _MONTH_WIDTH)
        self.show_tab(self.tab)

    def show_tab(self, tab: int) -> None:
        super().show_tab(tab)
        self._won = self.context.lobby.days_won(self.game)
        self._streak = self.context.lobby.daily_streak(self.game)

    def commands(self) -> list[Command]:
        return [
            Command("pageup", "earlier_month", partial(self.on_wheel, -1), self._month > _FIRST_MONTH),
            Command("pagedown", "later_month", partial(self.on_wheel, 1), self._month < self._this_month),
            *super().commands(),
        ]

    def on_wheel(self, notches: int) -> None:
        self._month = min(max(self._month + notches, _FIRST_MONTH), self._this_month)

    def foot_buttons(self) -> list[PushButton]:
        text, play_today = self.context.text, partial(self._play, self.game, self._today)
        return button_row(
            self.foot, [(text("daily.play_today"), play_today), (text("answer.close"), self.close)]
        )

    def page_buttons(self) -> list[PushButton]:
        earlier, later = self.commands()[:2]
        head = self._sheet.row(0, BUTTON_HEIGHT)
        buttons = [
            PushButton(head.column(0, _DAY_WIDTH), "<<", earlier.action, earlier.enabled),
            PushButton(head.column(-_DAY_WIDTH, _DAY_WIDTH), ">>", later.action, later.enabled),
        ]
        year, month = self._month // 12, self._month % 12 + 1
        for week, days in enumerate(Calendar().monthdayscalendar(year, month)):
            strip = self._sheet.row(BUTTON_HEIGHT + 26 + week * (_DAY_HEIGHT + _GAP), _DAY_HEIGHT)
            places = zip(strip.side_by_side([_DAY_WIDTH] * 7, _GAP), days, strict=True)
            buttons += [self._day_button(rect, date(year, month, day)) for rect, day in places if day]
        return buttons

    def draw_page(self, painter: Painter) -> None:
        text = self.context.text
        month = text.month(self._month % 12 + 1)
        painter.text(self._sheet.row(0, BUTTON_HEIGHT), f"{month} {self._month // 12}", BLUE, "center")
        places = self._sheet.row(BUTTON_HEIGHT + 6, 18).side_by_side([_DAY_WIDTH] * 7, _GAP)
        for place, weekday in zip(places, text("daily.weekdays").split(), strict=True):
            painter.text(place, weekday, BLACK, "center")
        side = self.page.column(_MONTH_WIDTH + 14, self.page.width - _MONTH_WIDTH - 14)
        figures = {"streak": self._streak, "days_won": len(self._won)}
        for box, (name, figure) in zip(side.row(0, 148).stacked(2, gap=6), figures.items(), strict=True):
            painter.sunken(box, BLACK)
            painter.text(box.row(8, 18), text(f"daily.{name}"), GREY, "center")
            painter.text(box.row(30, 34), str(figure), YELLOW, "center", scale=2)
        painter.lines(side.moved(0, 158), wrap(text("daily.about"), side.width // 8))

    def _day_button(self, rect: Rect, day: date) -> PushButton:
        button = PushButton(rect, str(day.day), partial(self._play, self.game, day), day <= self._today)
        if day in self._won:
            return button._replace(color=GREEN, draw_face=partial(_draw_won_day, button.label))
        return button._replace(color=WHITE) if day == self._today else button


def _draw_won_day(number: str, painter: Painter, face: Rect) -> None:
    both = face.middle(8 * len(number) + 11, face.height)
    painter.text(both, number)
    painter.text(both, "♥", DARK_RED, "right")
