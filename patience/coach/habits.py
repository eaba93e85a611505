"""Habits, which are named ways of going wrong, and what each has been measured to cost."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from patience.cards import Game, Move
from patience.cards.game import folder_of
from patience.cards.moves import FOUNDATION

from .reasons.steps import Remark, SeenCard, Step, remark

_LOW = 4  # the ranks below it


class Habit(NamedTuple):
    """Its texts are in the section [habit.NAME]: `title`, `advice`, `did` and perhaps `diagram`."""

    name: str

    test: Callable[[Step], Iterable[SeenCard]]
    """For a move of this kind, the cards that `did` is true of. Such a move may still be the best."""

    replaces: Callable[[Step], bool] = lambda _: True
    """Which of its own moves a coach with this habit gives up for one of that kind."""


def habit_of(habits: Iterable[Habit], step: Step, better: Move | None = None) -> tuple[str, Remark] | None:
    """The name of the first habit that a move shows, and what the move does, as the end of a sentence.

    If that is true of several cards, it names the one that the better move takes.
    """
    taken = step.instead(better).cards if better else []
    for habit in habits:
        if cards := sorted(habit.test(step), key=lambda card: card not in taken):
            return habit.name, remark(f"habit.{habit.name}.did", cards[0])
    return None


class Price(NamedTuple):
    """Of so many deals, how many the coach lost only when given a habit, and how many it won only then."""

    deals: int
    lost: int
    gained: int

    @property
    def share(self) -> float:
        """The win rate that the habit costs."""
        return (self.lost - self.gained) / self.deals

    @property
    def is_significant(self) -> bool:
        """Whether a sign test finds a cost, with 95% confidence."""
        return self.lost > self.gained and (self.lost - self.gained) ** 2 >= 2.7 * (self.lost + self.gained)


def prices_file(game: Game) -> Path:
    return folder_of(game) / "prices" / f"{game.name}.json"


@cache
def prices_of(game: Game) -> dict[str, Price]:
    """By the habit's name, as `tools/price_habits.py` has measured them. Empty if it has not."""
    file = prices_file(game)
    prices = json.loads(file.read_text(encoding="ascii")) if file.is_file() else {}
    return {name: Price(**price) for name, price in prices.items()}


def is_idle(step: Step) -> bool:
    """Whether a move neither shows a card nor sends one home."""
    return not (step.is_homeward or step.shows_card)


def passed_over(step: Step, is_better: Callable[[Step], object]) -> Iterator[SeenCard]:
    """The cards of the other moves that pass the test."""
    return (other.card for other in step.alternatives() if not other.is_deal and is_better(other))


def uncovered_in_vain(step: Step) -> Iterator[SeenCard]:
    """The card that a move uncovers, if it can then neither go up, nor be built on another, nor take one."""
    game, after = step.game, step.after
    uses = (move for move in game.moves(after) if step.source in move[:2] and move.source != step.target)
    if step.uncovered and not any(move.target == FOUNDATION or after[move.target] for move in uses):
        yield step.uncovered


def _plays_up_early(step: Step) -> Iterator[SeenCard]:
    if step.is_homeward and step.card.card.rank > 2 and not (step.is_safe or step.turns_card):
        yield step.card


def _buries_low_card(step: Step) -> Iterator[SeenCard]:
    if step.parent and not step.splits_run:
        beneath = sorted(step.seen(step.target))
        yield from (seen for seen in beneath if seen.card.rank < min(step.card.card.rank, _LOW))


def _deals_untidy(step: Step) -> Iterator[SeenCard]:
    if step.is_deal:
        yield from passed_over(
            step, lambda other: other.makes_run and other.uncovered and not other.splits_run
        )


PLAYS_UP_EARLY = Habit("plays_up_early", _plays_up_early)
BURIES_LOW_CARD = Habit("buries_low_card", _buries_low_card)
DEALS_UNTIDY = Habit("deals_untidy", _deals_untidy, replaces=is_idle)
