"""The PC speaker: one voice of square waves."""

from collections.abc import Iterable
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from vga.errors import HostError

Notes = tuple[tuple[float, float], ...]

_HIGHEST_HERTZ = 20_000
_LONGEST_SECONDS = 60
_AMPLITUDE = 3000  # of 32767: a square wave is loud


def checked_notes(notes: Iterable[tuple[float, float]]) -> Notes:
    try:
        tune = tuple((hertz, seconds) for hertz, seconds in notes)
    except (TypeError, ValueError):
        raise HostError(f"notes are a sequence of (hertz, seconds), not {notes!r}") from None
    for hertz, seconds in tune:
        numbers = isinstance(hertz, Real) and isinstance(seconds, Real)
        if not (numbers and 0 <= hertz <= _HIGHEST_HERTZ and seconds >= 0):
            raise HostError(f"a note is 0 to {_HIGHEST_HERTZ} hertz for some seconds, not {(hertz, seconds)}")
    tune = tuple((np.asarray(hertz).item(), np.asarray(seconds).item()) for hertz, seconds in tune)
    if sum(seconds for _, seconds in tune) > _LONGEST_SECONDS:
        raise HostError(f"a beep may last {_LONGEST_SECONDS} seconds at most")
    return tune


def square_wave(notes: Notes, rate: int) -> NDArray[np.int16]:
    """Samples of one channel, `rate` to the second."""
    waves = [np.zeros(0, np.int16)]
    for hertz, seconds in notes:
        half_periods = (np.arange(round(seconds * rate)) * (2 * float(hertz) / rate)).astype(np.int64)
        level = _AMPLITUDE if hertz else 0
        waves.append(np.where(half_periods & 1, -level, level).astype(np.int16))
    return np.concatenate(waves)
