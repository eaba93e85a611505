"""Merges another file of scores into ours, with a progress bar, and tells the player what has changed."""

from collections.abc import Iterator
from pathlib import Path

from patience.search.work import Task
from patience.session import MAX_BYTES_TO_MERGE, MergeError, MergeReport, may_be_scores

from ..widgets.context import Context
from ..widgets.dialog import Dialog, tell
from ..widgets.thinking import Thinking

_FIRST_BYTES = 4096
_FIGURES = "new_games", "changed_games", "now_aided"  # each has a line under [merge], unless it is 0


def read_if_scores(path: Path) -> bytes | None:
    """The file's bytes if it looks like a file of scores, read only to just past the size limit."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            start = file.read(_FIRST_BYTES)
            return start + file.read(MAX_BYTES_TO_MERGE) if may_be_scores(start) else None
    except (OSError, ValueError):
        return None  # reading it as a replay will name the cause


def merge_scores(context: Context, path: Path, data: bytes) -> None:
    try:
        reports = context.store.merge(data, with_settings=False)
    except MergeError as error:
        tell(context, "bad_scores", file=path.name, cause=context.text(f"merge.{error.cause}"))
        return
    context.stack.go_home()
    merging = Merging(context, reports)
    merging.open()
    merging.update(0)  # a small file is done at once


class Merging(Thinking[None]):
    """The progress bar of a merge. If the player cancels it, what has been added so far stays."""

    may_be_interrupted = False

    def __init__(self, context: Context, reports: Iterator[MergeReport]) -> None:
        super().__init__(context, self._follow(reports), lambda _: None, topic="merging")
        self._report = MergeReport()

    def on_close(self) -> None:
        text, report = self._context.text, self._report
        topic = "scores_loaded_in_part" if report.damaged else "scores_loaded"
        if report.share < 1:
            topic = "scores_stopped"
        lines = [text(f"message.{topic}", count=report.new_results)]
        lines += [text(f"merge.{name}", count=count) for name in _FIGURES if (count := getattr(report, name))]
        self._stack.top.on_uncover()  # the main menu shows the games in progress
        Dialog(self._context, text(f"title.{topic}"), "\n\n".join(lines), {"ok": None}).open()

    def _follow(self, reports: Iterator[MergeReport]) -> Task[None]:
        for report in reports:
            self._report = report
            yield report.share
