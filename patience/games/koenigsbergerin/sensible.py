"""Königsbergerin with only the moves that a good player thinks of. It is quick, and proves nothing."""

from collections.abc import Iterator

from .model import KoenigsbergerinModel


class SensibleModel(KoenigsbergerinModel):
    """A run is split only to uncover a card that can go home."""

    def _lifts(self, run: bytes, due: bytes) -> Iterator[tuple[int, int]]:
        for size, uncovered in enumerate(run[1:], 1):
            if uncovered in due:
                yield size, run[size - 1]
        yield len(run), run[-1]


SENSIBLE = SensibleModel
