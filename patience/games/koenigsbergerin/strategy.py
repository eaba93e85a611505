"""How the solver and the coach play Königsbergerin."""

from patience.coach.evaluators.network import ByNetwork
from patience.coach.strategy import Strategy

from .features import features
from .habits import HABITS
from .model import KoenigsbergerinModel
from .pruned import PrunedModel

STRATEGY = Strategy(
    model=KoenigsbergerinModel,
    pruned_model=PrunedModel,
    evaluator=ByNetwork(features, effort_per_state=90, effort_per_batch=5_000, finalists=4),
    habits=HABITS,
    quick_effort=80_000,
    is_calibrated=True,
    chance_if_undecided=0.05,
)
