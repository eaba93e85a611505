"""Königsbergerin without the moves that seldom help, which leaves far fewer states to search."""

from collections.abc import Iterator

from .model import KoenigsbergerinModel


class PrunedModel(KoenigsbergerinModel):
    """A run is split only to uncover a card that can go home."""

    def _lifts(self, run: bytes, due: bytes) -> Iterator[tuple[int, int]]:
        for size, uncovered in enumerate(run[1:], 1):
            if uncovered in due:
                yield size, run[size - 1]
        yield len(run), run[-1]
