"""Klondike's model: the card sets of `sets.py`, packed as states."""

from collections.abc import Hashable, Iterable, Sequence
from functools import reduce
from struct import Struct

from patience.cards import Game, Move, Position
from patience.cards.moves import DEAL, STOCK
from patience.search.line import Line
from patience.search.model import WON, Model, State
from patience.search.work import Budget, Work

from .lines import Goal, moves_for, play_to_goal
from .rules import WASTE
from .sets import ALL, BITS, Action, CardSets, Tableau, face_down, is_safe, is_won, sets_of, with_stock

_SETS = Struct("<B3Q")  # the stage counts the face-down cards of the columns

# Costs
_FACE_DOWN_CARD = 50
_CARD_IN_STOCK = 5
_CARD_NOT_HOME = 10
_CARD_BENEATH = -30  # for the coach, which had better turn a card up where many are hidden


class KlondikeModel(Model[Action | None]):
    """A safe card is not sent home in settling, but is the only action of its state.

    Going through the stock costs nothing. So until all of it has been seen, a blind model takes a card
    from it only in deals of one, which that cannot shift.
    """

    effort_per_successor = 4
    cost_per_commitment = 60

    def __init__(self, game: Game, position: Position, blind: bool = False) -> None:
        super().__init__(game, position, blind)
        self.tableau = Tableau(position, game.cards_per_deal)
        self._is_stock_unseen = blind and bool(position.hidden(STOCK))
        self._start = self.pack(position)

    def pack(self, position: Position) -> State:
        sets = sets_of(position, self.tableau.draw)
        if self._is_stock_unseen:
            sets = with_stock(sets, position[WASTE][-1:] if self.tableau.draw == 1 else ())
        return pack(sets)

    def successors(self, state: State) -> list[tuple[int, State, Action | None]]:
        sets, tableau = unpack(state), self.tableau
        played = ((tableau.after(sets, action), action) for action in tableau.actions(sets))
        if self.blind:
            return [
                (_CARD_BENEATH * tableau.hidden_under(sets, action), pack(after), action)
                for after, action in played
            ]
        return [(_cost(after), pack(after), action) for after, action in played]

    def cost(self, state: State) -> int:
        return 0 if self.blind else _cost(unpack(state))

    def makes_progress(self, earlier: State, later: State) -> bool:
        return later[0] < earlier[0] or unpack(later)[2].bit_count() > unpack(earlier)[2].bit_count()

    def can_deal(self, state: State) -> bool:
        return self._is_stock_unseen and state == self._start

    def card_turned(self, state: State, successor: State, action: Action | None) -> Hashable:
        return action if successor[0] < state[0] else None

    def commits(self, state: State, successor: State, action: Action | None) -> bool:
        """A card that goes home can mostly come back."""
        return action is not None and action > 0

    def can_follow(self, state: State, actions: Iterable[Action | None]) -> bool:
        sets = unpack(state)
        for action in filter(None, actions):
            if not self.tableau.allows(sets, action):
                return False
            sets = self.tableau.after(sets, action)
        return True

    def moves_for(self, position: Position, action: Action | None) -> list[Move]:
        return moves_for(self.game, position, action) if action else [DEAL]

    def build_line(self, start: Position, actions: Sequence[Action | None], budget: Budget) -> Work[Line]:
        line, way = Line(self.game, start), [action for action in actions if action]
        if None in actions:
            while safe := self._safe_action(line.end):
                line.play(self.moves_for(line.end, safe))
            line.play([DEAL])
        elif way:
            first = sets_of(start, self.tableau.draw)
            yield from play_to_goal(
                self.tableau, line, way, self._goal(first, reduce(self.tableau.after, way, first))
            )
        return line

    def _goal(self, first: CardSets, end: CardSets) -> Goal:
        """What a line must achieve to be as good as the actions that lead from `first` to `end`."""
        _, placed, home, _ = end
        hidden = face_down(end)
        if self.blind:  # the coach has weighed each action, even one that the turn does not need
            return lambda sets: (
                not (home & ~sets[2] or placed & ~(sets[1] | sets[2])) and face_down(sets) <= hidden
            )
        if hidden < face_down(first) and not is_won(end):
            return lambda sets: face_down(sets) <= hidden
        return lambda sets: not home & ~sets[2]

    def _safe_action(self, position: Position) -> Action:
        sets = sets_of(position, self.tableau.draw)
        tops = (BITS[card] for place in self.game.places if (card := position.top(place)))
        return next((-card for card in tops if is_safe(sets, card)), 0)


def pack(sets: CardSets) -> State:
    stage = WON if is_won(sets) else WON + 1 + face_down(sets)
    return _SETS.pack(stage, *sets[:3]) + sets[3]


def unpack(state: State) -> CardSets:
    _, bases, placed, home = _SETS.unpack_from(state)
    return bases, placed, home, state[_SETS.size :]


def _cost(sets: CardSets) -> int:
    _, _, home, stock = sets
    not_home = (ALL ^ home).bit_count()
    return _FACE_DOWN_CARD * face_down(sets) + _CARD_IN_STOCK * len(stock) + _CARD_NOT_HOME * not_home
