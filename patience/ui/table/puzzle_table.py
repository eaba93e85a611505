"""A puzzle on the table: the question, and after the player's move the answer with its reason."""

from collections.abc import Sequence
from functools import partial

from patience.art.palette import BLUE, DARK_GREEN, DARK_RED, GREEN, RED
from patience.cards import Move
from patience.cards.moves import DEAL
from patience.games import strategy_of
from patience.session.hints import Remark, explain
from patience.session.practice import Practice

from ..widgets.context import Context
from ..widgets.painter import percent
from ..widgets.screen import Action, Command
from ..widgets.thinking import Thinking
from .board import Board
from .line_table import LineTable
from .panel import PanelText
from .remarks import sentence
from .replay_table import TakeOver

_COLORS = {"right": DARK_GREEN, "as_good": DARK_GREEN, "wrong": DARK_RED, "shown": BLUE}


class PuzzleTable(Board):
    """Judges the player's move without making it, so no card is shown. Only the first try counts."""

    has_panel = True
    shows_score = False
    key_list = "puzzle_keys"

    def __init__(
        self, context: Context, practice: Practice, go_on: Action, play_on: TakeOver, others: list[Command]
    ) -> None:
        super().__init__(context, practice.puzzle.history)
        self.practice, self.puzzle = practice, practice.puzzle
        self._go_on, self._play_on, self._others = go_on, play_on, others
        self._red: Move | None = None  # the wrong move that the answer shows
        self._number, result = practice.served + 1, practice.exercise.result
        self._color, self._heading, self._sentences = BLUE, self.text("puzzle.question"), []
        if result:
            day = self.text.short_date(result.finished)
            self._sentences.append(self.text("puzzle.own", day=day, move=self.history.cursor + 1))
        if practice.misses(practice.exercise):
            self._sentences.append(self.text("puzzle.again"))
        self._sentences.append(
            self.text("puzzle.how" if self.game.refusal(self.view, DEAL) else "puzzle.or_deal")
        )

    def commands(self) -> list[Command]:
        is_answered = self._red is not None
        after = partial(Command, enabled=is_answered, place="key")
        return [
            Command("h", "show_answer", partial(self._answer, None), not is_answered, "key"),
            after(
                "n", "next_puzzle", self._go_on, urgent=True, other_keys=("enter", " ") if is_answered else ()
            ),
            after("g", "green_line", partial(self._show_line, self.puzzle.better)),
            after("r", "red_line", self._show_red_line),
            Command("c", "movable", self.show_movable, place="key"),
            Command("d", "deal", self.deal, bool(self.game.cards_per_deal), "key"),
            *self._others,
            Command("escape", "close", self.put_back_or(self.close)),
        ]

    def side_keys(self) -> list[list[str]]:
        return [["g"], ["r"], ["n"]] if self._red else [["h"], ["c"], ["f2"]]

    def deal_figure(self) -> dict[str, str]:
        return {"puzzle": str(self._number)}

    def status(self) -> tuple[dict[str, str], str]:
        return {"solved": str(self.practice.solved)}, ""

    def play(self, moves: list[Move], glide: bool = True) -> None:
        self._answer(moves[0])

    def panel_text(self) -> PanelText:
        return PanelText(self._heading, self._sentences, self._color)

    def _answer(self, move: Move | None) -> None:
        """Judge the player's move, and draw the best move in green beside a wrong one in red."""
        text, puzzle, best = self.text, self.puzzle, self.puzzle.better[0]
        if self._red is None:
            self.practice.answer(move)
        is_wrong = move in puzzle.wrong
        verdict = "wrong" if is_wrong else {None: "shown", best: "right"}.get(move, "as_good")
        self._red = red = move if move and is_wrong else puzzle.mistake
        self._color, self._heading = _COLORS[verdict], text(f"puzzle.{verdict}")
        high, low = percent(puzzle.chance), percent(puzzle.wrong[red])
        if high != low and (strategy_of(self.game).is_calibrated or (high, low) == ("100", "0")):
            self._heading += text("puzzle.chances", best=high, wrong=low)
        reason = explain(self.game, self.view, puzzle.better, with_rival=False)
        fact = sentence(text, (remark for remark in reason if not remark.kind.startswith("tip.")))
        habit, loss = self.practice.fault_of(red)
        fault = [loss or Remark("puzzle.costs" if puzzle.wrong[red] else "puzzle.loses")]
        self._sentences = [
            text("puzzle.green", reason=fact),
            f"{text('review.deal' if red == DEAL else 'review.move')} {sentence(text, fault)}",
            text(f"habit.{habit}.advice") if habit else "",
        ]
        arrows = [self.mark_of(red, RED), self.mark_of(best, GREEN)]
        arrows += [self.mark_of(move)] if move and verdict == "as_good" else []
        self.set_marks(arrows, reason + fault)
        self.on_cancel()
        self.marker.visible = False
        self.context.sound("refusal" if is_wrong else "home")

    def _show_red_line(self) -> None:
        if self._red:
            show = partial(self._show_line, topic="red_line", fault=" ".join(self._sentences[1:]))
            Thinking(self.context, self.practice.line_after(self._red), show).open()

    def _show_line(self, line: Sequence[Move], topic: str = "line", fault: str = "") -> None:
        LineTable(self.context, self.history, line, topic, self._play_on, fault=fault).open()
