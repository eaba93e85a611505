"""How the solver and the coach play Sieben bis As."""

from patience.coach.strategy import Strategy

from .habits import HABITS
from .model import SiebenBisAsModel
from .reasons import REASONS

STRATEGY = Strategy(
    model=SiebenBisAsModel, reasons=REASONS, habits=HABITS, is_calibrated=True, chance_if_undecided=0.1
)
