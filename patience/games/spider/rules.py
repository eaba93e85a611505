"""Spider, with one suit, two or four."""

from enum import auto
from itertools import cycle

from patience.cards import Card, Move, Position
from patience.cards.card import KING, pack_of
from patience.cards.columns import ColumnGame, ColumnRefusal
from patience.cards.game import Refusal
from patience.cards.moves import DEAL, FOUNDATION, STOCK, FaceDown, turn
from patience.cards.position import numbered

COLUMNS = numbered("t", 10)
FOUNDATIONS = numbered(FOUNDATION, 8)
FACE_DOWN_AT_FIRST = 44
POINTS_PER_RUN = 100


class Refused(Refusal):
    COLUMN_EMPTY = auto()
    TOO_FEW_CARDS = auto()
    RUNS_LEAVE_BY_THEMSELVES = auto()


class Spider(ColumnGame):
    places = columns = COLUMNS
    foundations = FOUNDATIONS
    best_score = len(FOUNDATIONS) * POINTS_PER_RUN
    cards_per_deal = len(COLUMNS)
    has_safe_moves = False

    def __init__(self, suits: str) -> None:
        self.name = f"spider_{len(suits)}"
        self.pack = tuple(card for card in pack_of() if card.suit in suits) * (len(FOUNDATIONS) // len(suits))

    def opening_steps(self, undealt: Position) -> list[Move]:
        order = cycle(COLUMNS)
        face_down = [FaceDown(STOCK, next(order)) for _ in range(FACE_DOWN_AT_FIRST)]
        return [*face_down, *(Move(STOCK, next(order)) for _ in COLUMNS)]

    def steps(self, position: Position, move: Move) -> list[Move]:
        """The move's steps, and then those by which each run from king to ace leaves."""
        steps = super().steps(position, move)
        position = position.after(steps)
        for column in COLUMNS if move == DEAL else [move.target]:
            if not self.lift_refusal(position, column, KING):
                leaving = [Move(column, next(name for name in FOUNDATIONS if not position[name]), KING)]
                if 0 < position.hidden(column) == len(position[column]) - KING:
                    leaving.append(turn(column))
                steps, position = steps + leaving, position.after(leaving)
        return steps

    def _deal_refusal(self, position: Position) -> Refusal | None:
        if position[STOCK] and not all(position[column] for column in COLUMNS):
            can_fill = sum(len(position[column]) for column in COLUMNS) >= len(COLUMNS)
            return Refused.COLUMN_EMPTY if can_fill else Refused.TOO_FEW_CARDS
        return super()._deal_refusal(position)

    def _deal_steps(self, position: Position) -> list[Move]:
        return [Move(STOCK, column) for column in COLUMNS]

    def _drop_refusal(self, position: Position, move: Move) -> Refusal | None:
        if move.target == FOUNDATION:
            return Refused.RUNS_LEAVE_BY_THEMSELVES
        return super()._drop_refusal(position, move)

    def _build_refusal(self, below: Card, card: Card) -> Refusal | None:
        return None if card.rank == below.rank - 1 else ColumnRefusal.NOT_ONE_LOWER

    def _continues_run(self, below: Card, card: Card) -> bool:
        return card == (below.rank - 1, below.suit)

    def _foundations_for(self, position: Position, card: Card) -> list[str]:
        return []

    def is_homeward(self, position: Position, move: Move) -> bool:
        """A move is homeward if it completes a run."""
        return move != DEAL and any(step.target in FOUNDATIONS for step in self.steps(position, move))

    def homes_of(self, card: Card) -> tuple[str, ...]:
        return COLUMNS

    def is_safe(self, position: Position, move: Move) -> bool:
        return False

    def gains(self, position: Position, move: Move) -> bool:
        """A move also gains if it takes a run from a card of another suit to one of its own."""
        return super().gains(position, move) or self._joins_runs(position, move)

    def finishing_choices(self, position: Position) -> list[Move]:
        runs = ((column, self.liftable_sizes(position, column)[-1]) for column in COLUMNS if position[column])
        moves = (move for run in runs for move in self.moves_from(position, *run))
        return [move for move in moves if self._joins_runs(position, move)][:1]

    def _joins_runs(self, position: Position, move: Move) -> bool:
        below, is_whole_run = (
            position.top(move.target),
            self.lift_refusal(position, move.source, move.size + 1),
        )
        return bool(below and is_whole_run and self._continues_run(below, position[move.source][-move.size]))

    def score(self, position: Position) -> int:
        return POINTS_PER_RUN * sum(bool(position[name]) for name in FOUNDATIONS)


VARIANTS = Spider("S"), Spider("SH"), Spider("CSHD")
