"""Small random endgames with every card accounted for, and a plain search of them through the real rules."""

from functools import cache
from random import Random

from patience.cards.card import KING, SUITS, pack_of
from patience.cards.history import History
from patience.cards.moves import STOCK
from patience.cards.position import OUT, with_piles
from patience.cards.view import view_of
from patience.games import coach_of, strategy_of
from patience.games.bildergalerie import rules as bildergalerie
from patience.games.freecell import rules as freecell
from patience.games.klondike import rules as klondike
from patience.games.koenigsbergerin import rules as koenigsbergerin
from patience.games.sieben_bis_as import rules as sieben_bis_as
from patience.rules import Card, Position
from patience.search.work import Budget, finish
from patience.session.hints import Hints
from patience.session.proofs import Proofs
from patience.solver import advise

MOST_POSITIONS = 250


def table(game, piles):
    names = *game.places, *game.foundations, OUT, STOCK
    return Position.of({name: piles.get(name, ()) for name in names}, game.foundations)


def take_top_cards(random, piles, names, count):
    cards = []
    while len(cards) < count and (left := [name for name in names if piles[name]]):
        cards.append(piles[random.choice(left)].pop())
    random.shuffle(cards)
    return cards


def spread(piles, names, cards):
    for index, name in enumerate(names):
        piles[name] = cards[index :: len(names)]


def bildergalerie_piles(random):
    piles = {
        field: [Card(rank, SUITS[index % 4]) for rank in range(base, KING + 1, 3)]
        for index, (field, base) in enumerate(bildergalerie.BASE_RANK.items())
    }
    twins = [(field, f"{field[0]}{int(field[1]) + 4}") for field in piles if field[1] <= "4"]
    opened = [field for pair in random.sample(twins, random.randint(2, 5)) for field in pair]
    cards = take_top_cards(random, piles, opened, random.randint(10, 30))
    for field in opened:
        if not piles[field] and random.random() < 0.8 and cards[-1].rank != bildergalerie.BASE_RANK[field]:
            piles[field] = [cards.pop()]
    if len(cards) > 14 and random.random() < 0.4:
        piles[STOCK], cards = cards[:8], cards[8:]
    spread(piles, bildergalerie.HELPERS, cards)
    return piles


def sieben_bis_as_piles(random):
    piles = {
        name: [Card(rank, suit) for rank in sieben_bis_as.RANKS]
        for name, suit in zip(sieben_bis_as.FOUNDATIONS, SUITS, strict=True)
    }
    cards = take_top_cards(
        random, piles, random.sample(list(piles), random.randint(1, 3)), random.randint(3, 8)
    )
    columns = random.choice([(1, 2, 3), (1, 2, 3, 4, 5), (1, 2, 9, 10), (2, 3, 4)])
    fields = [f"{row}{column}" for row in "abc" for column in columns] + ["r1"]
    return piles | {
        field: [card] for field, card in zip(random.sample(fields, len(cards)), cards, strict=True)
    }


def koenigsbergerin_piles(random):
    piles = {
        name: [Card(rank, SUITS[index // 2]) for rank in range(1, KING + 1)]
        for index, name in enumerate(koenigsbergerin.FOUNDATIONS)
    }
    opened = random.sample(list(piles), random.randint(3, 8))
    cards = take_top_cards(random, piles, opened, random.randint(16, 40))
    aces = [card for card in cards if card.rank == 1]
    cards = [card for card in cards if card.rank != 1]
    dealt = random.choice([0, 0, 8])
    piles[STOCK] = random.sample(aces + cards[:dealt], len(aces) + dealt)
    spread(piles, koenigsbergerin.COLUMNS, cards[dealt:])
    return piles


def piles_above(random, heights):
    """The foundations of one pack, and all other cards in any order."""
    piles = {
        f"f{index}": [Card(rank, suit) for rank in range(1, height + 1)]
        for index, (suit, height) in enumerate(zip(SUITS, heights, strict=True), 1)
    }
    cards = [card for card in pack_of() if card.rank > heights[SUITS.index(card.suit)]]
    return piles, random.sample(cards, len(cards))


def freecell_piles(random):
    """With all cells taken, or nearly every one would be won."""
    piles, cards = piles_above(random, [random.randint(0, 2) for _ in SUITS])
    piles |= {cell: [cards.pop()] for cell in freecell.CELLS}
    spread(piles, freecell.COLUMNS, cards)
    return piles


def klondike_piles(random):
    lowest = random.randint(0, 7)
    piles, cards = piles_above(random, [lowest + random.randint(0, 4) for _ in SUITS])
    in_stock = random.randint(0, 7)
    in_waste = random.randint(0, in_stock)
    piles[klondike.WASTE], piles[STOCK] = cards[:in_waste], cards[in_waste:in_stock]
    spread(piles, klondike.COLUMNS, cards[in_stock:])
    return piles


PILES = {
    "freecell": freecell_piles,
    "klondike": klondike_piles,
    "klondike_3": klondike_piles,
    "bildergalerie": bildergalerie_piles,
    "sieben_bis_as": sieben_bis_as_piles,
    "koenigsbergerin": koenigsbergerin_piles,
}


def endgame(game, seed):
    position = table(game, PILES[game.name](Random(seed)))
    if not isinstance(game, klondike.Klondike):
        return position
    columns = {name: (position[name], len(position[name][1:])) for name in game.columns}
    return with_piles(position, {**columns, STOCK: (position[STOCK], 0)})


def can_reach(game, start, is_goal, most=MOST_POSITIONS):
    """Tries every legal move. None if there are too many positions.

    Its one economy: where no deal can reach them, the order of the columns is ignored, and that of the cells.
    """

    def key(position):
        columns = () if position[STOCK] and not game.waste else game.columns
        cells = freecell.CELLS if game.name == "freecell" else ()
        fixed = tuple(position[name] for name in position if name not in columns + cells)
        piles = sorted((name in cells, position.hidden(name), position[name]) for name in columns + cells)
        return fixed, tuple(piles)

    stack, seen = [start], {key(start)}
    for _ in range(most):
        if not stack:
            return False
        position = stack.pop()
        moves = game.moves(position)
        if is_goal(position, moves):
            return True
        for move in sorted(moves, key=lambda move: game.is_homeward(position, move)):
            if (seen_as := key(after := game.play(position, move))) not in seen:
                seen.add(seen_as)
                stack.append(after)
    return None


@cache
def can_be_won(game, position, most=MOST_POSITIONS):
    return can_reach(game, position, lambda position, _: game.won(position), most)


def can_make_progress(game, position, most=MOST_POSITIONS):
    """Whether a card can ever show, or one more go home."""

    def at_home(position):
        return sum(len(position[name]) for name in game.foundations)

    def offers_progress(later, moves):
        goes_home = at_home(later) >= at_home(position) and any(game.is_homeward(later, m) for m in moves)
        return goes_home or any(game.shows_card(later, move) for move in moves)

    return can_reach(game, position, offers_progress, most)


def random_game(game, position, seed, length):
    """The positions of careless play, which deals only now and then."""
    random = Random(seed)
    for _ in range(length):
        yield position
        if not (moves := game.moves(position)):
            return
        homeward = [move for move in moves if game.is_homeward(position, move)]
        position = game.play(
            position, random.choice(homeward if homeward and random.random() < 0.7 else moves)
        )


def opening(game, deal):
    return game.start(game.deck(deal))


def replay(game, position, moves):
    positions = [position]
    for move in moves:
        positions.append(game.play(positions[-1], move))
    return positions


def settled(model, position):
    return model.settled(position)


def model_of(game, position, blind=False):
    return strategy_of(game).model(game, position, blind)


def pruned_model_of(game, position, blind=False):
    return (strategy_of(game).pruned_model or strategy_of(game).model)(game, position, blind)


def is_dead_end(game, position, effort=200_000):
    return finish(coach_of(game).is_dead_end(view_of(position), Budget(effort)))


def history_from(game, position):
    history = History.of_deal(game, 1)
    history.positions[0] = position
    return history


def hints_of(history):
    """Plays the first move of each hint, as the table gives them, and yields the hint."""
    hints = Hints(history, Proofs(history))
    while not history.game.won(history.position) and (hint := finish(hints.hint())):
        history.play(hint.move)
        yield hint


def coached_game(game, deal, nodes=100):
    """The history of a player who follows the advice to the end."""
    history = History.of_deal(game, deal)
    while moves := advise(game, history.position, nodes=nodes).moves:
        for move in moves:
            history.play(move)
    return history
