import pytest

from patience.games.koenigsbergerin.rules import FOUNDATIONS
from patience.rules import GAMES, Card, Move
from patience.search.line import Line
from patience.search.shortening import shorten

from .endgames import table

GAME = GAMES["koenigsbergerin"]


def last_cards(**columns):
    piles = {name: [Card.parse(word) for word in cards.split()] for name, cards in columns.items()}
    left = [card for pile in piles.values() for card in pile]
    for name, suit in zip(FOUNDATIONS, "CCSSHHDD", strict=True):
        piles[name] = [Card(rank, suit) for rank in range(1, 14)]
        while piles[name][-1] in left:
            left.remove(piles[name].pop())
    return table(GAME, piles)


@pytest.mark.parametrize(
    ("columns", "long", "short"),
    [
        ({"t1": "KH"}, "t1-t2 t2-t1 t1-f", "t1-f"),
        ({"t1": "KH"}, "t1-t2 t2-t3 t3-f", "t1-f"),
        ({"t1": "QH KH"}, "t1-t2 t2-t3 t1-f t3-f", "t1-t2 t1-f t2-f"),
        ({"t1": "KS QH", "t2": "KH"}, "t1-t3*2 t3-f t2-t4 t3-f t4-f", "t1-f t1-f t2-f"),
    ],
)
def test_shuffling_is_taken_out(columns, long, short):
    line = Line(GAME, last_cards(**columns))
    line.play(map(Move.parse, long.split()))
    for _ in shorten(line, GAME.won):
        assert GAME.won(line.end)
    assert " ".join(map(str, line.moves)) == short
