"""Small random endgames with every card accounted for, and a plain search of them through the real rules."""

from functools import cache
from random import Random

from patience.cards.card import KING, SUITS
from patience.cards.history import History
from patience.cards.moves import STOCK
from patience.cards.position import OUT
from patience.games.bildergalerie import rules as bildergalerie
from patience.games.koenigsbergerin import rules as koenigsbergerin
from patience.games.sieben_bis_as import rules as sieben_bis_as
from patience.rules import Card, Position
from patience.solver import advise

MOST_POSITIONS = 250
INTERCHANGEABLE = {"bildergalerie": bildergalerie.HELPERS, "koenigsbergerin": koenigsbergerin.COLUMNS}


def table(game, piles):
    return Position.of({name: piles.get(name, ()) for name in (*game.places, *game.foundations, OUT, STOCK)})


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


PILES = {
    "bildergalerie": bildergalerie_piles,
    "sieben_bis_as": sieben_bis_as_piles,
    "koenigsbergerin": koenigsbergerin_piles,
}


def endgame(game, seed):
    return table(game, PILES[game.name](Random(seed)))


def can_reach(game, start, is_goal, most=MOST_POSITIONS):
    """Tries every legal move. None if there are too many positions.

    Its one economy: with the talon empty, the order of the helper piles or columns is ignored.
    """

    def key(position):
        loose = () if position[STOCK] else INTERCHANGEABLE.get(game.name, ())
        fixed = tuple(position[name] for name in position if name not in loose)
        return fixed, tuple(sorted(position[name] for name in loose))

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
    def offers_progress(position, moves):
        return bool(position[STOCK]) or any(game.is_homeward(position, move) for move in moves)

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


def with_talon(position, talon):
    return Position.of({name: talon if name == STOCK else position[name] for name in position})


def coached_game(game, deal, nodes=100):
    """The history of a player who follows the advice to the end."""
    history = History.of_deal(game, deal)
    while moves := advise(game, history.position, nodes=nodes).moves:
        for move in moves:
            history.play(move)
    return history
