"""The model of a game that brings none of its own. It plays by the real rules, so it is right but slow."""

from collections.abc import Hashable

from patience.cards import Game, Move, Position
from patience.cards.moves import DEAL
from patience.cards.position import with_piles
from patience.cards.stock import deals_new_card

from .model import SEPARATOR, WON, Model, State

_COST_OF_BEST_SCORE = -1_000


class RulesModel(Model[Move | None]):
    """Actions are real moves. A state's stage counts the hidden cards, and so does a byte for each pile."""

    effort_per_successor = 70

    def __init__(self, game: Game, position: Position, blind: bool = False) -> None:
        super().__init__(game, position, blind)
        self._template = position
        self._cards = tuple(dict.fromkeys(game.pack))
        self._codes = {card: code for code, card in enumerate(self._cards)}

    def pack(self, position: Position) -> State:
        stage = WON if self.game.won(position) else WON + 1 + position.hidden()
        code = self._codes.__getitem__
        piles = (bytes([position.hidden(name), *map(code, position[name])]) for name in self._template)
        return bytes([stage]) + SEPARATOR.join(piles)

    def successors(self, state: State) -> list[tuple[int, State, Move | None]]:
        game, position = self.game, self._unpack(state)
        is_left_out = self.blind and deals_new_card(self.game, position)
        moves = (move for move in game.moves(position) if not (is_left_out and move == DEAL))
        played = ((move, position.after(game.steps(position, move))) for move in moves)
        return [(self._cost(after), self.pack(after), move) for move, after in played]

    def cost(self, state: State) -> int:
        return self._cost(self._unpack(state))

    def moves_for(self, position: Position, action: Move | None) -> list[Move]:
        return [action or DEAL]

    def makes_progress(self, earlier: State, later: State) -> bool:
        return later[0] < earlier[0] or self.cost(later) < self.cost(earlier)

    def can_deal(self, state: State) -> bool:
        return deals_new_card(self.game, self._unpack(state))

    def card_turned(self, state: State, successor: State, action: Move | None) -> Hashable:
        return action.source if action and WON < successor[0] < state[0] else None

    def _cost(self, position: Position) -> int:
        return _COST_OF_BEST_SCORE * self.game.score(position) // self.game.best_score

    def _unpack(self, state: State) -> Position:
        piles = zip(self._template, state[1:].split(SEPARATOR), strict=True)
        card = self._cards.__getitem__
        unpacked = {name: (tuple(map(card, pile[1:])), pile[0]) for name, pile in piles}
        return with_piles(self._template, unpacked)
