"""What a plan's first move is for: a later step that fails without it."""

from collections.abc import Iterator, Sequence

from patience.cards import Game, Move, Position, View
from patience.cards.moves import DEAL, FOUNDATION
from patience.search.line import card_of, equivalent_moves, positions_of

_FORESEEABLE = 9  # steps, deals aside
_HORIZON = 30  # moves of a plan that are looked at


def purpose_of(game: Game, view: View, moves: Sequence[Move]) -> int | None:
    """The index of a later step whose card does not get there if the plan is played without its first move.

    Of several, it is the first that soon sends a card home or shows one, or else the first of all. Far off,
    a step counts only if it sends that very card home, or takes the place that it has left.
    """
    planned = positions_of(game, view, moves[:_HORIZON])
    first = None
    for index in dependent_steps(game, view, moves):
        step, is_homeward = moves[index], game.is_homeward(planned[index], moves[index])
        if index - moves[:index].count(DEAL) > _FORESEEABLE:
            if first:
                break
            moves_on = step.source == moves[0].target
            is_same_card = moves_on and card_of(planned[index], step) == card_of(view, moves[0])
            if step.target == moves[0].source or (is_homeward and is_same_card):
                return index
        elif is_homeward or game.shows_card(planned[index], step):
            return index
        else:
            first = first or index
    return first


def dependent_steps(game: Game, view: View, moves: Sequence[Move]) -> Iterator[int]:
    """Indexes of the steps that fail without the first move, even if their cards are followed elsewhere."""
    written = _without_first(game, view, moves)
    if written is None:
        return
    planned: Position = view
    followed: Position = view
    for index, step in enumerate(moves[1:_HORIZON], 1):
        planned = game.play(planned, moves[index - 1])
        if alike := next(equivalent_moves(game, planned, step, followed), None):
            if game.shows_card(followed, alike):
                return
            followed = game.play(followed, alike)
        elif step != DEAL and _never_arrives(game, planned, step, written[index - 1 :]):
            yield index


def _without_first(game: Game, position: Position, moves: Sequence[Move]) -> list[Position] | None:
    """The positions if the plan is played from its second step on. None if a card then shows early."""
    positions = [position]
    for step in moves[1:]:
        if position.hidden() < positions[0].hidden():
            return None
        if not game.refusal(position, step):
            position = game.play(position, step)
        positions.append(position)
    return positions


def _never_arrives(game: Game, planned: Position, step: Move, instead: Sequence[Position]) -> bool:
    """Whether the step's card reaches its target in none of these other positions."""
    card, piles = card_of(planned, step), game.foundations if step.target == FOUNDATION else [step.target]

    def copies_there(position: Position) -> int:
        return sum(position[pile][position.hidden(pile) :].count(card) for pile in piles)

    if not game.refusal(instead[0], step) and card_of(instead[0], step) == card:
        return False
    return max(map(copies_there, instead)) <= copies_there(planned)
