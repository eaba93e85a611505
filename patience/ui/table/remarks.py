"""What the coach has to say, as words and as marks on the table."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from patience.art.palette import LIGHT_BLUE, YELLOW
from patience.cards import Game, Move, View
from patience.cards.moves import DEAL
from patience.games import strategy_of
from patience.search.line import positions_of
from patience.session.hints import Remark, SeenCard, described
from patience.texts import Texts

from ..widgets.geometry import Rect
from ..widgets.painter import percent
from .layout import Spot, TableLayout
from .marks import Mark, move_mark

_MOST_ARROWS = 4
_OUTLOOKS = {"poor": 0.25, "open": 0.7, "good": 1.0}  # each up to that chance


def sentence(text: Texts, remarks: Iterable[Remark]) -> str:
    def words(kind: str, cards: tuple[SeenCard, ...], number: int) -> str:
        names = dict(zip(("card", "other"), (text.card(seen.card) for seen in cards), strict=False))
        return text(kind, number=number, **names)

    return " ".join(words(*remark) for remark in remarks)


def chance_in_words(text: Texts, game: Game, chance: float) -> str:
    """A number only where it is a proof, or has been measured to mean what it says."""
    if chance in (0, 1) or strategy_of(game).is_calibrated:
        return text("chance.number" if chance in (0, 1) else "chance.estimate", percent=percent(chance))
    return text(f"chance.{next(name for name, most in _OUTLOOKS.items() if chance <= most)}")


def card_marks(layout: TableLayout, view: View, remarks: Iterable[Remark], beside: list[Mark]) -> list[Mark]:
    """A frame round what shows of each card that is named, unless another mark has it already."""
    taken = {spot for mark in beside for spot in mark.spots}
    marks = []
    for _, pile, height in dict.fromkeys(seen for remark in remarks for seen in remark.cards):
        spot = Spot(pile, len(view[pile]) - height)
        if pile in layout.slots and spot not in taken:
            rect, *above = layout.card_rects(view, pile)[height:]
            if above and above[0].y > rect.y:
                rect = rect.row(0, above[0].y - rect.y)
            elif above:
                rect = rect.column(0, above[0].x - rect.x)
            marks += [] if rect.empty else [Mark([rect], LIGHT_BLUE, spots=(spot,))]
    return marks


def plan_ahead(
    text: Texts, game: Game, layout: TableLayout, view: View, plan: Sequence[Move]
) -> tuple[str, list[Mark]]:
    """The next steps as a numbered list, and as numbered arrows. Deals in a row share one."""
    positions = positions_of(game, view, plan)
    runs = groupby(range(len(plan)), key=lambda index: plan[index] == DEAL or -index - 1)
    words, lines, marks = described(game, view, plan), [], []
    for _, (_, run) in zip(range(_MOST_ARROWS), runs, strict=False):
        first, *more = run
        label = f"{first + 1}-{more[-1] + 1}" if more else str(first + 1)
        lines.append(f"{label}: {sentence(text, [words[first]])}")
        mark = move_mark(game, layout, positions[first], plan[first])._replace(label=label)
        if first and mark.arrow:  # frames would show where cards are yet to lie, so it joins their indices
            ends = [Rect(*rect.row(0, 2 * layout.card.strip).center, 0, 0) for rect in mark.rects]
            mark = Mark(ends, YELLOW, arrow=True, label=label)
        marks.append(mark)
    return "\n".join(lines), marks[::-1]


def badge_of(mark: Mark) -> list[Rect]:
    """About where an arrow's number stands, if it has one."""
    (x, y), (tip_x, tip_y) = mark.rects[0].center, mark.rects[-1].center
    return [Rect((2 * x + tip_x) // 3, (2 * y + tip_y) // 3, 0, 0).inset(-12)] if mark.label else []
