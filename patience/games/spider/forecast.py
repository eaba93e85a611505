"""What the chance of winning Spider depends on."""

from itertools import pairwise

from patience.cards import Game, View

from .columns import HIDDEN, RANK, columns_of, fits, ladder_of, places_in


def traits(game: Game, view: View) -> dict[str, float]:
    """Disorder weighs more the fewer deals are left to mend it, so each kind also counts by lateness."""
    columns, deals = columns_of(view, blind=True), game.deals_left(view)
    pairs = [(below, card) for column in columns for below, card in pairwise(column) if below < HIDDEN]
    hosts, empty = places_in(columns)
    counts = {
        "hidden cards": sum(map(view.hidden, game.columns)),
        "breaks": sum(not fits(card, below) for below, card in pairs),
        "cards on another suit": sum(fits(card, below) and below != card + 1 for below, card in pairs),
        "empty columns": len(empty),
        "columns with no hidden card": sum(not view.hidden(name) for name in game.columns),
        "ladders that fit elsewhere": sum(
            bool(hosts[column[-ladder_of(column)[-1]] & RANK]) for column in columns if column
        ),
    }
    late = {f"{name}, by lateness": count / (deals + 1) for name, count in counts.items()}
    return {"deals left": deals, "lateness": 1 / (deals + 1), **counts, **late}
