"""Klondike without sight of the face-down cards: which card to turn up next, and by which way."""

from collections import deque
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

from patience.cards import Game, Move, Position
from patience.cards.moves import DEAL, STOCK
from patience.cards.view import view_of
from patience.search.planner import Planner

from .model import KlondikeModel, unpack
from .rules import FACE_DOWN_AT_FIRST, WASTE
from .sets import BITS, Action, Board, Table, face_down, is_safe, table_of, with_stock
from .writing import write_way

_NODES_FOR_WAYS = 100  # the search for ways goes on beyond this only until it has found one
_MOST_WAYS, _WAYS_PER_CARD = 6, 2
_SAMPLES, _THOROUGH_SAMPLES = 24, 150  # for the chance
_NODES_TO_CHOOSE = {1: 1_500, 3: 8_000}  # by the cards of a deal: with one, the choice hardly matters

# A way's merit is counted in samples won.
_PER_CARD_BENEATH, _PER_ACTION = 0.3, -0.6
_FOR_TURNING_ALL = 0.3  # in a sample that is lost, and less for fewer cards
_HOPELESSLY_BEHIND = 4

# A playout is a simple player. It may take a few turned cards back, which makes it as good as the coach.
_NODES_PER_TURN, _TAKE_BACKS = 45, 3

_EFFORT_PER_NODE = 13
_EFFORT_PER_WAY_NODE = 50
_EFFORT_TO_SAMPLE = 150


@dataclass
class _Way:
    actions: list[Action]  # the last turns a card up, and no other does
    merit: float = 0
    wins: int = 0


class KlondikePlanner(Planner):
    """Finds the shortest ways to turn a card up, and plays each to the end in samples of the unseen cards.

    Going through the stock costs nothing. So until the whole of it has been seen, the planner takes from it
    only safe cards, or with deals of one, a card that turns another up. Otherwise it deals.
    """

    blind = True
    noise = 0.08  # twice the standard error of the thorough samples
    model: KlondikeModel

    def __init__(self, game: Game, position: Position) -> None:
        super().__init__(game, position)
        self._view = view_of(position)
        self._ways: list[_Way] = []
        self._finding = self._find_ways()
        self._chance = self.model.chance_if_open

    def search(self) -> Iterator[int]:
        yield from self._finding
        if self.outcome == "lost":
            return
        ways, random = self._ways or [_Way([])], Random(0)
        limit, samples = self.nodes + _NODES_TO_CHOOSE[self.game.cards_per_deal], 0
        while samples < self._samples() or (len(ways) > 1 and self.nodes < limit):
            sample = self._view.sample(random)
            left = []
            for way in ways:
                left.append((yield from self._play_out(sample, way.actions)))
            samples += 1
            for way, cards in zip(ways, left, strict=True):
                way.wins += not cards
                way.merit += _FOR_TURNING_ALL * (1 - cards / FACE_DOWN_AT_FIRST) if cards else 1
            ways.sort(key=lambda way: -way.merit)
            ways[1:] = [way for way in ways[1:] if way.merit > ways[0].merit - _HOPELESSLY_BEHIND]
            if self.nodes >= limit:
                del ways[1:]
            self._chance = _share(ways[0].wins, samples)

    def estimate(self) -> float:
        return self._chance

    def chance_of(self, move: Move) -> Generator[int, None, float | None]:
        random, wins = Random(0), 0
        for _ in range(self._samples()):
            wins += not (yield from self._play_out(self.game.play(self._view.sample(random), move), []))
        return _share(wins, self._samples())

    def write_out(self) -> Iterator[int]:
        yield from islice(self._finding, max(_NODES_FOR_WAYS - self.nodes, 0))
        if self._ways:
            at_first = face_down(table_of(self._view, self.model.board.draw))
            way = self._ways[0].actions
            yield from write_way(self.model, self.line, way, lambda table: face_down(table) < at_first)
        elif self._view.hidden(STOCK):
            yield from self._look_further()
        else:
            yield from self.salvage()

    def shorten(self) -> Iterator[int]:
        return iter(())

    def _samples(self) -> int:
        return _THOROUGH_SAMPLES if self.is_thorough else _SAMPLES

    def _look_further(self) -> Iterator[int]:
        """Plays up what is safe, and deals."""
        while action := self._safe_action():
            yield from self.play(action)
        self.line.play([DEAL])

    def _safe_action(self) -> Action:
        position = self.line.end
        table = table_of(position, self.model.board.draw)
        tops = (BITS[card] for place in self.game.places if (card := position.top(place)))
        return next((-card for card in tops if is_safe(table, card)), 0)

    def _find_ways(self) -> Iterator[int]:
        """Breadth first. A way is left out if a shorter one to the same card moves only some of its cards."""
        board, start = self.model.board, table_of(self._view, self.model.board.draw)
        if self._view.hidden(STOCK):
            start = with_stock(start, self._view[WASTE][-1:] if board.draw == 1 else ())
        queue = deque[tuple[Table, list[Action], int]]([(start, [], 0)])
        seen, found = {start, *map(unpack, self.shunned)}, dict[Action, list[int]]()
        while queue and not (self._ways and self.nodes >= _NODES_FOR_WAYS):
            table, way, chosen = queue.popleft()
            self.nodes += 1
            actions = list(board.actions(table))
            for action in actions:
                if not abs(action) & table[0] & board.covering:
                    if (child := board.after(table, action)) not in seen:
                        seen.add(child)
                        queue.append((child, [*way, action], chosen | abs(action) * (len(actions) > 1)))
                elif len(rivals := found.setdefault(action, [])) < _WAYS_PER_CARD and all(
                    cards & ~chosen for cards in rivals
                ):
                    rivals.append(chosen)
                    merit = _PER_CARD_BENEATH * board.depth(abs(action)) + _PER_ACTION * chosen.bit_count()
                    self._ways.append(_Way([*way, action], merit))
            yield _EFFORT_PER_WAY_NODE
        self._ways.sort(key=lambda way: -way.merit)
        del self._ways[_MOST_WAYS:]
        if not self._ways and not self._view.hidden(STOCK):
            self.outcome = "lost"

    def _play_out(self, sample: Position, way: list[Action]) -> Generator[int, None, int]:
        """How many cards stay face down, at best, after the way."""
        board = Board(sample, self.game.cards_per_deal)
        start = table_of(sample, board.draw)
        for action in way:
            start = board.after(start, action)
        fewest = latest = face_down(start)
        nodes = waited = take_backs = 0
        for table, _ in board.explore(start, set()) if fewest else ():
            nodes, waited, cards = nodes + 1, waited + 1, face_down(table)
            take_backs += max(cards - latest, 0)
            latest = cards
            if cards < fewest:
                fewest, waited = cards, 0
            if not fewest or waited > _NODES_PER_TURN or take_backs > _TAKE_BACKS:
                break
        self.nodes += nodes + 1
        yield _EFFORT_TO_SAMPLE + nodes * _EFFORT_PER_NODE
        return fewest


def _share(wins: int, samples: int) -> float:
    """Only a proof may say 0 or 1."""
    return (wins + 1) / (samples + 2)


PLANNER = KlondikePlanner
