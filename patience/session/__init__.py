"""Runs games without drawing. It alone decides what is an aid, when the clock runs and what is stored.

`Lobby` starts and resumes games, and a `Session` is one game in progress.
"""

from patience.storage.merge import may_be_scores
from patience.storage.records import MAX_BYTES_TO_MERGE, MergeError, MergeReport, Result, Unfinished

from .lobby import Lobby
from .options import Options

__all__ = [
    "MAX_BYTES_TO_MERGE",
    "Lobby",
    "MergeError",
    "MergeReport",
    "Options",
    "Result",
    "Unfinished",
    "may_be_scores",
]
