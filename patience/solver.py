"""Finds wins with sight of all cards, gives advice without it, and knows which deals can be won."""

from .search.advice import Advice, advise
from .search.deals import daily_deal
from .search.solving import Verdict, solve

__all__ = ["Advice", "Verdict", "advise", "daily_deal", "solve"]
