"""How the solver and the coach play Spider."""

from patience.coach.evaluators.network import ByNetwork
from patience.coach.strategy import Strategy

from .features import TERMS, features
from .habits import HABITS
from .model import SpiderModel
from .pruned import PrunedModel
from .reasons import REASONS

STRATEGY = Strategy(
    model=SpiderModel,
    pruned_model=PrunedModel,
    evaluator=ByNetwork(
        features, effort_per_state=25, effort_per_batch=500, log_odds_per_cost=0.001, cost_terms=TERMS
    ),
    is_calibrated=True,
    reasons=REASONS,
    habits=HABITS,
)
