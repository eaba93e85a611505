"""What the chance of winning Spider depends on."""

from itertools import pairwise

from patience.search.model import State

from .columns import HIDDEN, RANK, fits, hidden_in, ladder_of, places_in
from .model import unpack


def features(state: State) -> dict[str, float]:
    """Disorder weighs more the fewer deals are left to mend it, so each kind also counts by lateness."""
    deals, columns = unpack(state)
    pairs = [(below, card) for column in columns for below, card in pairwise(column) if below < HIDDEN]
    parents, empty = places_in(columns)
    counts = {
        "hidden cards": hidden_in(state),
        "breaks": sum(not fits(card, below) for below, card in pairs),
        "cards on another suit": sum(fits(card, below) and below != card + 1 for below, card in pairs),
        "empty columns": len(empty),
        "columns with no hidden card": sum(not hidden_in(column) for column in columns),
        "ladders that fit elsewhere": sum(
            bool(parents[column[-ladder_of(column)[-1]] & RANK]) for column in columns if column
        ),
    }
    late = {f"{name}, by lateness": count / (deals + 1) for name, count in counts.items()}
    return {"deals left": deals, "lateness": 1 / (deals + 1), **counts, **late}
