"""Klondike as a few sets of cards, each of which is the bits of one number.

It does not matter where a face-up card lies. *Partners*, the two cards of one rank and colour, take the same
cards, and what lies on one can move to the other if that is free. So a pair can take a card, or give up
either of its own, whenever more of them are face up than cards lie on them. Nor does the stock need dealing:
it is the set of cards that can be brought to the top of the waste.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from patience.cards import Card, Position
from patience.cards.card import KING, SUITS, pack_of
from patience.cards.columns import is_safe_card
from patience.cards.moves import STOCK

from .rules import COLUMNS, FOUNDATIONS, WASTE

# Partners are neighbouring bits. The colours swap with each rank, so a card goes on the pair 4 bits up.
_CODES = {card: 4 * (card.rank - 1) + (SUITS.index(card.suit) ^ card.rank % 2 * 2) for card in pack_of()}
BITS = {card: 1 << code for card, code in _CODES.items()}
CARDS = {bit: card for card, bit in BITS.items()}
ALL = sum(CARDS)
_FIRST_PARTNERS = ALL // 3
_KINGS = sum(BITS[Card(KING, suit)] for suit in SUITS)
_SUITS = {suit: sum(bit for card, bit in BITS.items() if card.suit == suit) for suit in SUITS}

# The bases, the placed cards, the cards at home, and the stock. A *base* is a card that still lies where it
# was dealt, face up. Every other face-up card of a column is *placed*, and so is a king at a column's foot.
# The stock is the size of the waste, or 0 where that opens no further card, and then all codes in order.
CardSets = tuple[int, int, int, bytes]
Action = int  # a card's bit sends it to a column, with all that lies on it; its negative sends it home


class Tableau:
    """The moves on card sets. It knows what the sets leave out: which face-down card lies under which."""

    def __init__(self, position: Position, draw: int) -> None:
        self.draw = draw
        self._under: dict[int, int] = {}
        self._depths: dict[int, int] = {}
        for name in COLUMNS:
            cards = [BITS[card] for card in position[name][: position.hidden(name) + 1]]
            self._under.update(zip(cards[1:], cards, strict=False))
            self._depths.update((card, depth) for depth, card in enumerate(cards))
        self.covering = sum(self._under)  # the cards that lie, or lay, on a face-down one

    def actions(self, sets: CardSets) -> Iterator[Action]:
        """All actions that a win can need, the most promising first. A safe card leaves no choice."""
        bases, placed, home, stock = sets
        due, safe, returnable = _foundations(home)
        liftable, fitting = _openings(bases, placed)
        if forced := liftable & safe:
            yield -(forced & -forced)
            return
        in_order, in_reach, in_stock, spare = _stock(stock, self.draw)
        if forced := spare & safe:
            yield -(forced & -forced)
            return
        ready = liftable & due
        if turning := bases & self.covering & (fitting | ready):
            for card in sorted(_each(turning), key=self._depths.__getitem__, reverse=True):
                yield from [card] * bool(card & fitting) + [-card] * bool(card & ready)
        if cards := in_reach & safe:
            yield from (-card for card in in_order if card & cards)
        # A card is *wanted* to take a covering base, or what lies on a due partner, or another wanted card.
        taken = ALL & ~_pairs(liftable)
        needs = (bases & self.covering) << 4 | (bases | placed) & due
        wanted = _with_parents(needs & taken, in_stock, taken)
        if cards := in_reach & fitting & wanted:
            yield from (card for card in in_order if card & cards)
        yield from (-card for card in _each(ready & ~turning))
        if cards := in_reach & due & ~safe:
            yield from (-card for card in in_order if card & cards)
        yield from _each(bases & fitting & ~turning)
        # Where every card of the stock is always in reach, none need leave it until it is of use.
        useful = _with_parents((bases | returnable) << 4 & taken, in_stock, taken) if self.draw == 1 else ALL
        if cards := in_reach & fitting & useful & ~wanted & ~safe:
            yield from (card for card in in_order if card & cards)
        yield from _each(returnable & fitting)

    def allows(self, sets: CardSets, action: Action) -> bool:
        """Whether the action is legal, however needless it is."""
        bases, placed, home, stock = sets
        due = _foundations(home)[0]
        liftable, fitting = _openings(bases, placed)
        in_reach = _stock(stock, self.draw)[1]
        if action < 0:
            return bool(-action & due & (liftable | in_reach))
        return bool(action & fitting & (bases | in_reach | _tops(home)))

    def after(self, sets: CardSets, action: Action) -> CardSets:
        bases, placed, home, stock = sets
        card = abs(action)
        if card & bases:
            turned = self._under.get(card, 0)
            at_foot = turned & _KINGS & ~self.covering
            bases, placed = bases ^ card | turned ^ at_foot, placed | at_foot
        elif card & (placed | home):
            placed, home = placed & ~card, home & ~card
        else:
            index = stock.index(card.bit_length() - 1, 1)
            stock = _packed(stock[1:index] + stock[index + 1 :], index - 1, self.draw)
        return (bases, placed, home | card, stock) if action < 0 else (bases, placed | card, home, stock)

    def explore(self, start: CardSets, seen: set[CardSets]) -> Iterator[tuple[CardSets, list[Action]]]:
        """Yields each new state that can follow, depth first, with the way there as one changing list."""
        seen.add(start)
        way: list[Action] = []
        stack = [(start, self.actions(start))]
        while stack:
            sets, actions = stack[-1]
            for action in actions:
                if (successor := self.after(sets, action)) not in seen:
                    seen.add(successor)
                    way.append(action)
                    stack.append((successor, self.actions(successor)))
                    yield successor, way
                    break
            else:
                del stack[-1], way[-1:]

    def hidden_under(self, sets: CardSets, action: Action) -> int:
        """How many face-down cards lie right under the action's card."""
        return self._depths[abs(action)] if abs(action) & sets[0] else 0


def sets_of(position: Position, draw: int) -> CardSets:
    bases = placed = 0
    for name in COLUMNS:
        hidden = position.hidden(name)
        if face_up := position[name][hidden:]:
            base = BITS[face_up[0]] if hidden or face_up[0].rank != KING else 0
            bases, placed = bases | base, placed | _set_of(face_up) ^ base
    home = sum(_set_of(position[name]) for name in FOUNDATIONS)
    codes = bytes(_CODES[card] for card in position[WASTE] + position[STOCK][::-1])
    return bases, placed, home, _packed(codes, len(position[WASTE]), draw)


def with_stock(sets: CardSets, cards: Iterable[Card]) -> CardSets:
    return (*sets[:3], bytes([0, *map(_CODES.__getitem__, cards)]))


def is_won(sets: CardSets) -> bool:
    return sets[2] == ALL


def face_down(sets: CardSets) -> int:
    bases, placed, home, stock = sets
    return (ALL ^ (bases | placed | home)).bit_count() - len(stock[1:])


def is_safe(sets: CardSets, card: int) -> bool:
    """Whether the card is due, and no other will need to lie on it."""
    return bool(card & _foundations(sets[2])[1])


def _openings(bases: int, placed: int) -> tuple[int, int]:
    """The face-up cards that can be laid bare, and all the cards that a column would take."""
    face_up = bases | placed
    # For each pair, its two bits count the cards that are face up, less the cards on them.
    room = face_up - (face_up >> 1 & _FIRST_PARTNERS) - (placed - (placed >> 1 & _FIRST_PARTNERS) << 4 & ALL)
    free = _pairs(room)
    has_space = (bases | placed & _KINGS).bit_count() < len(COLUMNS)
    return face_up & free, free >> 4 | _KINGS * has_space


def _with_parents(cards: int, in_stock: int, taken: int) -> int:
    """These cards and their partners, and in turn what those in the stock need to lie on."""
    chain = cards = _pairs(cards)
    while cards := _pairs(cards & in_stock) << 4 & taken:
        chain |= cards
    return chain


@lru_cache(10_000)
def _foundations(home: int) -> tuple[int, int, int]:
    """The due cards, the safe ones among them, and the cards that it can be of use to pull back."""
    heights = [(home & cards).bit_count() for cards in _SUITS.values()]
    due = safe = returnable = 0
    for index, (suit, height) in enumerate(zip(SUITS, heights, strict=True)):
        card = BITS.get(Card(height + 1, suit), 0)
        due |= card
        safe |= card * is_safe_card(Card(height + 1, suit), heights, are_final=False)
        without_top = [other - (at == index) for at, other in enumerate(heights)]
        if height and not is_safe_card(Card(height, suit), without_top, are_final=False):
            returnable |= BITS[Card(height, suit)]
    return due, safe, returnable


@lru_cache(10_000)
def _tops(home: int) -> int:
    return sum(1 << (home & cards).bit_length() >> 1 for cards in _SUITS.values())


@lru_cache(10_000)
def _stock(stock: bytes, draw: int) -> tuple[tuple[int, ...], int, int, int]:
    """The cards in reach, latest first and as a set; all cards; and those whose going shifts no other."""
    cards, in_waste = [1 << code for code in stock[1:]], stock[0]
    tops = {*cards[draw - 1 :: draw], *cards[-1:], *(cards[in_waste - 1 :: draw] if in_waste else ())}
    spare = cards if draw == 1 else [] if in_waste else cards[-1:]
    return tuple(filter(tops.__contains__, reversed(cards))), sum(tops), sum(cards), sum(spare)


def _packed(codes: bytes, in_waste: int, draw: int) -> bytes:
    return b"%c%b" % (in_waste if in_waste % draw and in_waste < len(codes) else 0, codes)


def _pairs(cards: int) -> int:
    return ((cards | cards >> 1) & _FIRST_PARTNERS) * 3


def _each(cards: int) -> Iterator[int]:
    while cards:
        yield (card := cards & -cards)
        cards ^= card


def _set_of(cards: Iterable[Card]) -> int:
    return sum(map(BITS.__getitem__, cards))
