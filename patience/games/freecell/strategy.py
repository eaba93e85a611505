"""How the solver and the coach play FreeCell."""

from patience.coach.strategy import Strategy

from .model import FreeCellModel
from .reasons import REASONS

STRATEGY = Strategy(model=FreeCellModel, reasons=REASONS)
