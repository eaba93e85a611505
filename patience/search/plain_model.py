"""The model of a game that has none of its own: the real rules, slow but right."""

from patience.cards import Game, Move, Position
from patience.cards.moves import DEAL

from .model import SEPARATOR, WON, Model, State


class PlainModel(Model[Move]):
    effort_per_child = 200

    def __init__(self, game: Game, position: Position, blind: bool) -> None:
        super().__init__(game, position, blind)
        self._names = tuple(position)
        self._cards = tuple(dict.fromkeys(game.pack))
        self._codes = {card: code for code, card in enumerate(self._cards)}

    def pack(self, position: Position) -> State:
        stage = WON if self.game.won(position) else WON + 1
        piles = (bytes(self._codes[card] for card in position[name]) for name in self._names)
        return bytes([stage]) + SEPARATOR.join(piles)

    def children(self, state: State) -> list[tuple[int, State, Move]]:
        position = self._unpack(state)
        moves = (move for move in self.game.moves(position) if not (self.blind and move == DEAL))
        played = ((move, self.game.play(position, move)) for move in moves)
        return [(-self.game.score(after), self.pack(after), move) for move, after in played]

    def cost(self, state: State) -> int:
        return -self.game.score(self._unpack(state))

    def spell(self, position: Position, action: Move) -> list[Move]:
        return [action]

    def makes_progress(self, state: State, action: Move, child: State) -> bool:
        return action == DEAL or self.game.is_homeward(self._unpack(state), action)

    def _unpack(self, state: State) -> Position:
        piles = zip(self._names, state[1:].split(SEPARATOR), strict=True)
        return Position.of({name: (self._cards[code] for code in pile) for name, pile in piles})
