"""A small neural network. tools/train.py fits it; to use it takes only numpy."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Numbers = NDArray[Any]


class Network:
    """Each layer is a matrix and a bias. Between two layers, what is negative becomes 0."""

    def __init__(self, layers: Iterable[Iterable[ArrayLike]]) -> None:
        self.layers = [[np.asarray(part, float) for part in layer] for layer in layers]

    def __call__(self, rows: Numbers) -> Numbers:
        """One number for each row."""
        for matrix, bias in self.layers:
            # `@` would call BLAS, whose last digits depend on how many threads it has.
            sums: Numbers = np.einsum("ij,jk->ik", rows, matrix) + bias
            rows = np.maximum(sums, 0)
        return sums[:, 0]
