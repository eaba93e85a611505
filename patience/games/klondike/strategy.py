"""How the solver and the coach play Klondike."""

from patience.coach.evaluators.playouts import ByPlayouts
from patience.coach.strategy import Strategy

from .habits import HABITS
from .model import KlondikeModel
from .playout import playout
from .solver import depth_first

STRATEGY = Strategy(
    model=KlondikeModel,
    solve=depth_first,
    evaluator=ByPlayouts(
        playout,
        most_candidates=12,
        most_per_card=6,
        cost_per_win=100,
        least_samples=150,
        thorough_samples=60,
        noise=0.1,
    ),
    habits=HABITS,
    is_calibrated=True,
)
