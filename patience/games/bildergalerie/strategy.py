"""How the solver and the coach play Bildergalerie."""

from patience.coach.evaluators.network import ByNetwork
from patience.coach.strategy import Strategy

from .features import features
from .habits import HABITS
from .model import BildergalerieModel
from .reasons import REASONS

STRATEGY = Strategy(
    model=BildergalerieModel,
    evaluator=ByNetwork(features, effort_per_state=70),
    reasons=REASONS,
    habits=HABITS,
    quick_effort=30_000,
    is_calibrated=True,
    chance_if_undecided=0.1,
)
