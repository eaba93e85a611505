"""The model of a game that has none of its own: the real rules, slow but right."""

from patience.cards import Game, Move, Position
from patience.cards.position import with_piles

from .model import SEPARATOR, WON, Model, State

_COST_PER_POINT = 10


class PlainModel(Model[Move]):
    """The stage counts the hidden cards. Each pile is packed as how many it hides, and its cards."""

    effort_per_child = 200

    def __init__(self, game: Game, position: Position, blind: bool) -> None:
        super().__init__(game, position, blind)
        self._table = position
        self._cards = tuple(dict.fromkeys(game.pack))
        self._codes = {card: code for code, card in enumerate(self._cards)}

    def pack(self, position: Position) -> State:
        stage = WON if self.game.won(position) else WON + 1 + position.hidden()
        code = self._codes.__getitem__
        piles = (bytes([position.hidden(name), *map(code, position[name])]) for name in self._table)
        return bytes([stage]) + SEPARATOR.join(piles)

    def children(self, state: State) -> list[tuple[int, State, Move]]:
        position = self._unpack(state)
        played = ((move, self.game.play(position, move)) for move in self.game.moves(position))
        return [
            (self._cost(after), self.pack(after), move)
            for move, after in played
            if not self.blind or after.hidden() == position.hidden()
        ]

    def cost(self, state: State) -> int:
        return self._cost(self._unpack(state))

    def spell(self, position: Position, action: Move) -> list[Move]:
        return [action]

    def makes_progress(self, earlier: State, later: State) -> bool:
        return later[0] < earlier[0] or self.cost(later) < self.cost(earlier)

    def _cost(self, position: Position) -> int:
        return -_COST_PER_POINT * self.game.score(position)

    def _unpack(self, state: State) -> Position:
        piles = zip(self._table, state[1:].split(SEPARATOR), strict=True)
        card = self._cards.__getitem__
        return with_piles(self._table, {name: (tuple(map(card, pile[1:])), pile[0]) for name, pile in piles})
