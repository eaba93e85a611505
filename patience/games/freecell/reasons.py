"""FreeCell is about room: each free cell and empty column lets a longer run move."""

from collections.abc import Iterator

from patience.coach.reasons.steps import Reasons, Remark, Step, remark

from .rules import CELLS, COLUMNS


def _links(first: Step, later: Step) -> Iterator[Remark]:
    makes_room = first.vacates and first.target not in CELLS and not first.fills_space
    if (
        makes_room
        and later.move.size > 1
        and later.target != first.source
        and later.parent not in first.cards
    ):
        most = later.game.refusal_figures(later.before, later.move)["most"]
        less = most // 2 if first.source in COLUMNS else most - most // (1 + _free_cells(later))
        if not later.before[first.source] and later.move.size > less:
            yield remark("link.room_for_run", later.card, number=later.move.size, tip="cell")


def _free_cells(step: Step) -> int:
    return sum(not step.before[cell] for cell in CELLS)


REASONS = Reasons(links=[_links])
