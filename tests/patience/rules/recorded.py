import gzip
import json
from functools import cache
from pathlib import Path

from patience.cards.history import History
from patience.rules import GAMES, Card, Move

FOLDER = Path(__file__).parent / "recordings"


@cache
def recorded_games(name):
    (path,) = FOLDER.glob(f"{name}.jsonl*")
    data = path.read_bytes()
    return [
        json.loads(line) for line in (gzip.decompress(data) if path.suffix == ".gz" else data).splitlines()
    ]


def history_of(record, moves=None):
    """A recorded game, up to a number of moves."""
    history = History(GAMES[record["game"]], map(Card.parse, record["deck"]))
    for step in record["steps"][:moves]:
        history.play(Move.parse(step["move"]))
    return history
