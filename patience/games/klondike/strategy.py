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
        cost_per_win=100,
        decisive_lead=4,
        least_samples=24,
        most_samples=40,
        thorough_samples=150,
        noise=0.08,
    ),
    habits=HABITS,
    is_calibrated=True,
)
