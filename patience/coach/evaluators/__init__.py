"""Ways to value the coach's candidates: by playouts or by a value network."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from patience.cards import Move, View
from patience.search.model import Model
from patience.search.work import Work

from ..candidates import Candidate, Candidates

Gamble = tuple[View, Move]  # a move that shows a card, and the view before it


class Evaluator(ABC):
    noise = 0.0  # by how much two results of `chances` for equally good moves may differ

    @abstractmethod
    def choose(self, candidates: Candidates) -> Work[tuple[Candidate, float]]:
        """The best candidate, and the chance of winning with it. There is at least one to begin with."""

    @abstractmethod
    def chances(self, model: Model[Any], gambles: Sequence[Gamble]) -> Work[list[float]]:
        """The chance of winning with each move, before its card is seen. The views hide the same cards."""
