"""The player's last games beside the coach's, each habit with its trend, and what to work on."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import NamedTuple

from patience.art.palette import BLACK, BLUE, DARK_GREY, GOLD, GREEN, GREY, RED, WHITE, YELLOW
from patience.cards import Game
from patience.session.progress import GAMES_FOR_A_TREND, LAST_GAMES, Progress, Series

from ..widgets.arranging import split
from ..widgets.context import Context
from ..widgets.form import PushButton
from ..widgets.geometry import Rect
from ..widgets.painter import LINE_HEIGHT, Painter
from ..widgets.screen import Action
from ..widgets.thinking import Thinking
from .game_tabs import GameTabs

_FIGURES_WIDTH = 140  # of a row's mean and trend
_TREND_COLORS = {"better": GREEN, "worse": RED, "level": GREY, "": GREY}


class _Row(NamedTuple):
    label: str
    series: Series
    trend: str  # its key under [progress]; empty if none is told
    color: int = GOLD


class ProgressTabs(GameTabs):
    """A window whose `progress` follows the reviews as they come. `practise` opens a game's puzzles."""

    body_size = 564, 320

    def __init__(
        self, context: Context, practise: Callable[[Game], object], game: Game | None = None
    ) -> None:
        super().__init__(context, game)
        self.practise = practise

    def look_up(self) -> None:
        self._waiting = len(self.context.lobby.reviewer.waiting)
        self.progress = Progress(self.context.store, self.game, self.context.lobby.today())
        self.redraw()

    def update(self, seconds: float) -> None:
        if self._waiting != len(self.context.lobby.reviewer.waiting):
            self.look_up()


class ProgressWindow(ProgressTabs):
    topic = "progress"

    def foot_buttons(self) -> list[PushButton]:
        actions: dict[str, Action] = {"command.practice": partial(self.practise, self.game)}
        actions["progress.review"] = self._review_old_games
        practise, review, close = self.foot_row(self.foot, actions)
        return [practise, review._replace(enabled=bool(self.progress.unreviewed)), close]

    def contents(self) -> list[str]:
        lines = [line for heading, rows in self._sections() for line in (heading, *map(self._spoken, rows))]
        return [*super().contents(), *lines, self._note(), self._advice()]

    def draw_body(self, painter: Painter) -> None:
        rest, pitch = self.body, self.context.shape.pick(20, 44, 26)
        for heading, rows in self._sections():
            box, rest = split(rest, (0, LINE_HEIGHT + len(rows) * pitch + 10), 6, beside=False)
            painter.sunken(box, BLACK)
            painter.text(box.inset(8, 4).row(0, LINE_HEIGHT), heading, WHITE)
            for number, row in enumerate(rows):
                self._draw_row(painter, box.inset(8, 6).row(LINE_HEIGHT + number * pitch, pitch), row)
        note, advice = split(rest, (0, self.context.shape.pick(1, 2) * LINE_HEIGHT), 0, beside=False)
        painter.label(note, self._note(), BLACK)
        painter.label(advice.inset(16, 0), self._advice(), BLUE)

    def _sections(self) -> list[tuple[str, list[_Row]]]:
        text, progress = self.text.of(self.game), self.progress

        def row(key: str, series: Series, good: str = "down") -> _Row:
            trend = {None: "", "level": "level", good: "better"}.get(series.trend, "worse")
            return _Row(text(key), series, trend if series.mean else "", GREEN if good == "up" else GOLD)

        count = len(progress.results)
        results = [
            row("progress.wins", progress.wins, "up"),
            _Row(text("progress.coach_wins"), progress.coach_wins, "", GREEN),
            row("progress.cost", progress.costs),
        ]
        habits = [row(f"habit.{name}.title", series) for name, series in progress.habits.items()]
        sections = [
            (text(f"progress.games_{min(count, 2)}", count=count), results),
            (text("progress.habits"), habits),
        ]
        return [(heading, rows) for heading, rows in sections if rows]

    def _draw_row(self, painter: Painter, box: Rect, row: _Row) -> None:
        """Draw the label, a bar for each game, the mean and the trend."""
        shape = self.context.shape
        step = shape.pick(4, 10, 10)
        width = LAST_GAMES * step + _FIGURES_WIDTH
        label, rest = split(box, (box.width - width, box.height // 2), 0, beside=not shape.is_tall)
        bars, words = split(rest, (rest.width - _FIGURES_WIDTH, 0), 0, beside=True)
        painter.text(label, row.label, GREY)
        for number, value in enumerate(row.series.values):
            height = 1 + ceil((bars.height - 6) * value)
            bar = bars.column(number * step, step - 1).row(-height - 3, height)
            painter.fill(bar, row.color if value else DARK_GREY)
        painter.text(words.column(0, 44), self._share(row), YELLOW, "right")
        painter.text(words, self._trend(row), _TREND_COLORS[row.trend], "right")

    def _share(self, row: _Row) -> str:
        return f"{row.series.mean:.0%}" if row.series.values else "-"

    def _trend(self, row: _Row) -> str:
        return self.text(f"progress.{row.trend}") if row.trend else ""

    def _spoken(self, row: _Row) -> str:
        return f"{row.label}: {self._share(row)} {self._trend(row)}".strip()

    def _advice(self) -> str:
        text = self.text.of(self.game)
        name, series = next(iter(self.progress.habits.items()), ("", Series([])))
        if series.mean:
            return text(
                "progress.work_on", title=text(f"habit.{name}.title"), advice=text(f"habit.{name}.advice")
            )
        return text("progress.no_habit" if self.progress.results else "progress.no_games")

    def _note(self) -> str:
        text, missing = self.text, len(self.progress.unreviewed)
        if missing:
            return text(f"progress.unreviewed_{min(missing, 2)}", count=missing)
        is_few = len(self.progress.results) < GAMES_FOR_A_TREND
        return text("progress.too_few" if is_few else "progress.method", count=GAMES_FOR_A_TREND)

    def _review_old_games(self) -> None:
        reviewer = self.context.lobby.reviewer
        for result in self.progress.unreviewed:
            reviewer.add(result)
        Thinking(self.context, reviewer.run(), lambda _: None, "reviewing").open()
