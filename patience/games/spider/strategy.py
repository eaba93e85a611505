"""How the solver and the coach play Spider."""

from patience.coach.evaluators.cost import ByCost
from patience.coach.strategy import Strategy

from .features import features
from .habits import HABITS
from .model import SpiderModel
from .pruned import PrunedModel
from .reasons import REASONS

STRATEGY = Strategy(
    model=SpiderModel,
    pruned_model=PrunedModel,
    evaluator=ByCost(
        features,
        SpiderModel.cost_when_filled,
        nodes=300,
        nodes_beyond=60,
        most_candidates=16,
        most_per_card=3,
        commitment_in_shortlist=150,
        commitment_in_choice=25,
    ),
    reasons=REASONS,
    habits=HABITS,
)
