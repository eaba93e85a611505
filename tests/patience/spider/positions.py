"""Positions of Spider: tables, the coach's games, small endgames, and a plain search of those."""

from functools import reduce
from random import Random

from patience.cards.card import KING, Card
from patience.cards.moves import STOCK
from patience.cards.position import with_piles
from patience.games import GAMES
from patience.solver import advise
from tests.patience.rules.positions import position_of

ONE_SUIT, TWO_SUITS, FOUR_SUITS = VARIANTS = [GAMES[f"spider_{suits}"] for suits in (1, 2, 4)]


def table(game, *columns, **piles):
    return position_of(game, **dict(zip(game.columns, columns, strict=False)), **piles)


def run(suit, high=KING, low=1):
    return " ".join(str(Card(rank, suit)) for rank in range(high, low - 1, -1))


def after(game, position, moves):
    return reduce(game.play, moves, position)


def coached(game, deal, nodes=1_000):
    """Each position in which the coach is asked, with its plan."""
    position = game.start(game.deck(deal))
    while moves := advise(game, position, nodes=nodes).moves:
        yield position, moves
        position = after(game, position, moves)


def endgame(seed):
    """A few runs cut into pieces, of which each column has some, so that there is little room."""
    random = Random(seed)
    suits = random.choice(["SH", "SSS", "SSH", "SHD", "SSHH"])
    pieces = []
    for suit in suits:
        cuts = sorted(random.sample(range(1, KING), random.randint(6, 9)))
        cards = [Card(rank, suit) for rank in range(KING, 0, -1)]
        pieces += [cards[start:end] for start, end in zip([0, *cuts], [*cuts, KING], strict=True)]
    random.shuffle(pieces)
    # Kings and aces come to lie on top, where they give the fewest moves.
    pieces.sort(key=lambda piece: (piece[0].rank == KING) + (piece[-1].rank == 1))
    piles = {}
    for index, name in enumerate(FOUR_SUITS.columns):
        *lower, top = pieces[index::10]
        cards = [card for piece in lower for card in piece]
        piles[name] = (*cards, *top), random.randint(0, len(cards))
    return with_piles(table(FOUR_SUITS), piles)


def can_be_won(start, most):
    """Tries every legal move, and ignores only the order of the columns. None if there are too many."""
    game = FOUR_SUITS
    assert not start[STOCK]

    def key(position):
        return tuple(sorted((position[name], position.hidden(name)) for name in game.columns))

    stack, seen = [start], {key(start)}
    for _ in range(most):
        if not stack:
            return False
        position = stack.pop()
        for move in sorted(game.moves(position), key=lambda move: game.gains(position, move)):
            if game.won(reached := game.play(position, move)):
                return True
            if key(reached) not in seen:
                seen.add(key(reached))
                stack.append(reached)
    return None
