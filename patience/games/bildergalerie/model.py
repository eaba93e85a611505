"""Bildergalerie for the search.

One free field is enough to open a place in any row, so it does not matter where a crossed card lies: they
form a *bag*. Nor does it matter where a sequence lies, only how many copies of each card are home. Once the
stock is empty, or if it cannot be seen, the order of the helper piles does not matter either.
"""

from collections.abc import Hashable, Iterator

from patience.cards import Game, Move, Position
from patience.cards.card import ACE, KING, SUITS, pack_of
from patience.cards.moves import DEAL, STOCK
from patience.search.model import SEPARATOR, WON, Memo, Model, State

from .rules import BASE_RANK, GALLERY, HELPERS, RANK_STEP

# Each card follows the one whose code is a STEP lower. The base cards follow codes that count as home.
STEP = RANK_STEP * len(SUITS)
_CARDS = dict(enumerate(sorted(pack_of(range(ACE + 1, KING + 1))), STEP))
CODES = {card: code for code, card in _CARDS.items()}
_FIRST_FOLLOWER = 2 * STEP
COPIES = 2

# A state is its stage, the number of free fields, the copies at home of each code, the bag and the piles.
_HOME_START = 2
_BAG_START = _HOME_START + max(_CARDS) + 1
_BAG = _HOME = -1

# Costs
_CROSSED_CARD = 30
_HELPER_CARD = 10
_LATER_CARD_ON_EARLIER = 4

_Action = tuple[int, int, int] | None  # a card, from a pile or the _BAG, to a pile or _HOME; None deals


class Unpacked:
    """A state, unpacked so that it can be played on."""

    __slots__ = ("bag", "deals", "free", "home", "piles")

    def __init__(self, state: State) -> None:
        self.deals, self.free = state[0] - 1, state[1]
        self.home = bytearray(state[_HOME_START:_BAG_START])
        self.bag, *self.piles = state[_BAG_START:].split(SEPARATOR)

    def actions(self, blind: bool) -> list[_Action]:
        home = self.home
        tops = [(pile[-1], source) for source, pile in enumerate(self.piles) if pile]
        actions: list[_Action] = [
            (card, source, _HOME)
            for card, source in [(card, _BAG) for card in self.bag] + tops
            if home[card - STEP] > home[card] and (card >= _FIRST_FOLLOWER or self.free)
        ]
        empty = [target for target, pile in enumerate(self.piles) if not pile]
        if self.deals and not blind:
            return [*actions, *((card, source, target) for card, source in tops for target in empty), None]
        return actions + [(card, source, target) for card, source in tops for target in empty[:1]]

    def safe_cards(self) -> Iterator[tuple[int, int]]:
        """Cards that take neither their twin's place nor a free field that a crossed card might need."""
        home = self.home
        for card in self.bag:
            if home[card - STEP] == COPIES and (card >= _FIRST_FOLLOWER or self.free):
                yield card, _BAG
        for source, pile in enumerate(self.piles):
            if pile and home[pile[-1] - STEP] == COPIES and (pile[-1] >= _FIRST_FOLLOWER or not self.bag):
                yield pile[-1], source

    def move(self, card: int, source: int, target: int = _HOME) -> None:
        if source == _BAG:
            self.bag = self.bag.replace(b"%c" % card, b"", 1)
            self.free += 1
        else:
            self.piles[source] = self.piles[source][:-1]
        if target == _HOME:
            self.home[card] += 1
            self.free -= card < _FIRST_FOLLOWER
        else:
            self.piles[target] = b"%c" % card

    def deal(self, cards: list[bytes]) -> None:
        self.deals -= 1
        self.piles = [pile + card for pile, card in zip(self.piles, cards, strict=True)]


class BildergalerieModel(Model[_Action]):
    effort_per_successor = 10
    cost_per_repeat = 20
    last_stage_factor = 4

    def __init__(self, game: Game, position: Position, blind: bool = False) -> None:
        super().__init__(game, position, blind)
        stock = [b"" if card.rank == ACE else b"%c" % CODES[card] for card in position[STOCK]]
        self._deals = [stock[i : i + len(HELPERS)][::-1] for i in range(0, len(stock), len(HELPERS))]
        self._costs = Memo(_pile_cost)

    def pack(self, position: Position) -> State:
        home = bytearray([COPIES] * STEP + [0] * len(_CARDS))
        free, bag = 0, []
        for field, base_rank in BASE_RANK.items():
            if not (pile := position[field]):
                free += 1
            elif pile[0].rank != base_rank:
                bag.append(CODES[pile[0]])
            else:
                for card in pile:
                    home[CODES[card]] += 1
        piles = [_pile(position, name) for name in HELPERS]
        return self._pack(len(position[STOCK]) // len(HELPERS), free, home, bytes(sorted(bag)), piles)

    def successors(self, state: State) -> list[tuple[int, State, _Action]]:
        successors = []
        for action in Unpacked(state).actions(self.blind):
            gallery = Unpacked(state)
            if action:
                gallery.move(*action)
            else:
                gallery.deal(self._deals[gallery.deals - 1])
            while safe := next(gallery.safe_cards(), None):
                gallery.move(*safe)
            successor = self._pack(gallery.deals, gallery.free, gallery.home, gallery.bag, gallery.piles)
            successors.append((self._cost(gallery), successor, action))
        return successors

    def cost(self, state: State) -> int:
        return self._cost(Unpacked(state))

    def _cost(self, gallery: Unpacked) -> int:
        return _CROSSED_CARD * len(gallery.bag) + sum(map(self._costs.__getitem__, gallery.piles))

    def _pack(self, deals: int, free: int, home: bytearray, bag: bytes, piles: list[bytes]) -> State:
        stage = deals + 1 if deals or any(piles) else WON
        piles = piles if deals and not self.blind else sorted(piles)
        return b"%c%c%b%b" % (stage, free, bytes(home), SEPARATOR.join([bag, *piles]))

    def moves_for(self, position: Position, action: _Action) -> list[Move]:
        if action is None:
            return [DEAL]
        card, source, target = action
        helpers = list(HELPERS)
        if self.blind or not position[STOCK]:
            helpers.sort(key=lambda name: _pile(position, name))
        if target != _HOME:
            return [Move(helpers[source], helpers[target])]
        return self._way_home(position, card, None if source == _BAG else helpers[source])

    def safe_moves(self, position: Position) -> list[Move]:
        shifting: list[Move] = []
        for card, source in Unpacked(self.pack(position)).safe_cards():
            moves = self.moves_for(position, (card, source, _HOME))
            if len(moves) == 1:  # it may open the field for which another card would have to shift
                return moves
            shifting = shifting or moves
        return shifting

    def is_hopeless(self, state: State) -> bool:
        """It is if no field is free, and no started sequence will ever take a crossed card."""
        if state[1]:
            return False
        gallery = Unpacked(state)
        return bool(gallery.bag) and all(
            gallery.home[STEP + card % STEP] == gallery.home[card] for card in gallery.bag
        )

    def similarity_key(self, state: State) -> Hashable:
        return state[: state.index(SEPARATOR)]

    def _way_home(self, position: Position, code: int, helper: str | None) -> list[Move]:
        """The card's move home, after one that frees a field in its row if it needs that."""
        card = _CARDS[code]
        copies = (field for field in GALLERY if position.top(field) == card)
        source = helper or next(field for field in copies if self.game.is_crossed(position, field))
        if code >= _FIRST_FOLLOWER:
            below = (field for field in GALLERY if position.top(field) == _CARDS[code - STEP])
            return [Move(source, next(field for field in below if not self.game.is_crossed(position, field)))]
        row = [field for field in GALLERY if BASE_RANK[field] == card.rank]
        free = [field for field in GALLERY if not position[field]]
        if target := next((field for field in row if field in free), None):
            return [Move(source, target)]
        target = max(
            (field for field in row if self.game.is_crossed(position, field)), key=position.__getitem__
        )
        return [Move(target, free[0]), Move(source, target)]


def _pile(position: Position, name: str) -> bytes:
    return bytes(map(CODES.__getitem__, position[name]))


def _pile_cost(pile: bytes) -> int:
    pairs = sum(below // STEP < card // STEP for height, card in enumerate(pile) for below in pile[:height])
    return _HELPER_CARD * len(pile) + _LATER_CARD_ON_EARLIER * pairs
