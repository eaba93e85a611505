"""How the solver and the coach play FreeCell."""

from patience.coach.strategy import Strategy

from .habits import HABITS
from .model import FreeCellModel
from .reasons import REASONS

STRATEGY = Strategy(model=FreeCellModel, reasons=REASONS, habits=HABITS)
