"""How thinking is shared out among the frames."""

from types import SimpleNamespace

import pytest

from patience.ui.widgets.thinking import TaskRunner


def frames_of(slices, seconds):
    """What happens in each frame of a task whose slices take so long."""
    host, frames = SimpleNamespace(now=0.0), []

    def task():
        for _ in range(slices):
            host.now += seconds
            frames[-1].append("slice")
            yield 0.5
        return "answer"

    work = TaskRunner(host, task(), lambda answer: frames[-1].append(answer))
    while not work.done:
        frames.append([])
        work.advance()
    assert work.seconds == pytest.approx(slices * seconds)
    return frames


def test_the_answer_has_a_frame_to_itself():
    assert frames_of(11, 0.0001) == [["slice"] * 10, ["slice"], ["answer"]]


def test_a_slow_machine_does_fewer_slices_in_a_frame():
    assert frames_of(3, 0.008) == [["slice"] * 2, ["slice"], ["answer"]]


@pytest.mark.parametrize(("seconds", "first_frame"), [(0.015, 2), (0.03, 1)])
def test_a_machine_that_misses_the_frame_anyway_does_a_second_slice_unless_it_is_very_slow(
    seconds, first_frame
):
    assert len(frames_of(3, seconds)[0]) == first_frame
