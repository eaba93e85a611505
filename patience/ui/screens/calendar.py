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
from ..widgets.form import PushButton
from ..widgets.geometry import Rect
from ..widgets.painter import Painter
from .game_tabs import GameTabs

_GAP = 2
_WEEKDAYS_HEIGHT = 26
_FIRST_MONTH = 12 * 1994  # months are counted from January of the year 0


class DailyCalendar(GameTabs):
    """Each page is a month. `play` gets a game and a day, or None for whichever is today."""

    topic, body_size = "daily", (564, 270)
    turn_names = "earlier_month", "later_month"

    def __init__(self, context: Context, play: Callable[[Game, date | None], object]) -> None:
        super().__init__(context)
        self._play = play

    def has_tab(self, game: Game) -> bool:
        return bool(daily_deals(game))

    def color_of(self, game: Game) -> int:
        return GREEN if self._today in self._days_won[game] else GREY

    def look_up(self) -> None:
        self._today = today = self.context.lobby.today()
        self._days_won = {game: self.context.store.days_won(game, today) for game in self.games}
        self._streak = self.context.lobby.daily_streak(self.game)
        this_month, shows_earlier = 12 * today.year + today.month - 1, self.page in self.page_range[:-1]
        self.page_range = range(_FIRST_MONTH, this_month + 1)
        self.page = min(self.page, this_month) if shows_earlier else this_month

    def lay_out(self) -> None:
        super().lay_out()
        shape = self.context.shape
        sheet, self._side = split(self.body, (362, 382), 14, beside=not shape.is_tall)
        if shape.is_sideways:  # six weeks take all the height, so the month stands at the side
            sheet, side = split(self.body, (450, 0), 30, beside=True)
            self._month_bar, self._side = split(side, (0, shape.button_height), 14, beside=False)
        else:
            self._month_bar, sheet = split(sheet, (0, shape.button_height), 0, beside=False)
        self._weekdays, days = split(sheet, (0, _WEEKDAYS_HEIGHT), 0, beside=False)
        self._places = grid(days, 7, 6, _GAP)

    def update(self, seconds: float) -> None:
        if self._today != self.context.lobby.today():
            self.look_up()
            self.redraw()

    def foot_buttons(self) -> list[PushButton]:
        return self.foot_row(self.foot, {"daily.play_today": partial(self._play, self.game, None)})

    def body_buttons(self) -> list[PushButton]:
        bar, width = self._month_bar, self._places[0].width
        buttons = self.turning_buttons(bar.column(0, width), bar.column(-width, width))
        year, month = self.page // 12, self.page % 12 + 1
        days = zip(self._places, Calendar().itermonthdays(year, month), strict=False)
        return buttons + [self._day_button(rect, date(year, month, day)) for rect, day in days if day]

    def contents(self) -> list[str]:
        figures = (f"{self.text(f'daily.{name}')}: {figure}" for name, figure in self._figures().items())
        return [*super().contents(), self._month_name(), *figures]

    def draw_body(self, painter: Painter) -> None:
        text, shape, side = self.text, self.context.shape, self._side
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
        painter.paragraph(side.moved(0, down * 77 + 4), text("daily.about"))

    def _month_name(self) -> str:
        return f"{self.text.month(self.page % 12 + 1)} {self.page // 12}"

    def _figures(self) -> dict[str, int]:
        return {"streak": self._streak, "days_won": len(self._days_won[self.game])}

    def _day_button(self, rect: Rect, day: date) -> PushButton:
        text, play = self.text, partial(self._play, self.game, day)
        button = PushButton(rect, str(day.day), play, day <= self._today, spoken=text.date(day))
        if day in self._days_won[self.game]:
            spoken = f"{button.spoken}, {text('outcome.won')}"
            return button._replace(color=GREEN, draw_face=partial(_draw_won_day, button.label), spoken=spoken)
        return button._replace(color=WHITE) if day == self._today else button


def _draw_won_day(number: str, painter: Painter, face: Rect) -> None:
    both = face.middle(8 * len(number) + 11, face.height)
    painter.text(both, number)
    painter.text(both, "♥", DARK_RED, "right")
