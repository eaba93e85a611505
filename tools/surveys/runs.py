"""Examines many deals on several cores, and keeps a journal so that a run can be taken up again."""

import json
import math
import signal
import statistics
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from typing import Any

from tqdm import tqdm

Record = dict[str, Any]  # what was found out about one deal

_Z_95 = statistics.NormalDist().inv_cdf(0.975)


def examine_all(
    examine: Callable[[int], Record], deals: Sequence[int], jobs: int | None, journal: Path | None, title: str
) -> list[Record]:
    """A record for each deal. The journal gets the title and a line a deal, and what it has is not redone."""
    records = _read(journal, title) if journal else {}
    missing = [deal for deal in deals if deal not in records]
    with ExitStack() as stack:
        # Ctrl+C reaches the workers too. They leave it to this process, which ends them.
        pool = stack.enter_context(Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)))
        file = stack.enter_context(journal.open("a", encoding="utf-8")) if journal else None
        work = pool.imap_unordered(partial(_numbered, examine), missing)
        for record in tqdm(work, total=len(missing), desc=title, unit="deal", leave=False, disable=None):
            records[record["deal"]] = record
            if file:
                print(json.dumps(record), file=file, flush=True)
    return [records[deal] for deal in deals]


def _numbered(examine: Callable[[int], Record], deal: int) -> Record:
    return {"deal": deal, **examine(deal)}


def _read(journal: Path, title: str) -> dict[int, Record]:
    text = journal.read_text(encoding="utf-8", errors="replace") if journal.exists() else ""
    first, *lines = (text or title + "\n").split("\n")
    if first != title:
        raise SystemExit(f"{journal} is not a journal of {title!r}")
    lines = lines[:-1]  # what follows the last line feed was cut off when a run was killed
    try:
        records = {record["deal"]: record for record in map(json.loads, lines)}
    except (ValueError, KeyError, TypeError):
        raise SystemExit(f"{journal} has a damaged line") from None
    if not text.endswith("\n"):
        journal.write_text("\n".join([title, *lines, ""]), encoding="utf-8")
    return records


def wilson_interval(hits: int, trials: int) -> tuple[float, float]:
    """The 95% confidence interval of a share."""
    centre = hits + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(hits * (trials - hits) / trials + _Z_95**2 / 4)
    return max(centre - spread, 0) / (trials + _Z_95**2), (centre + spread) / (trials + _Z_95**2)


def share_line(name: str, hits: int, trials: int) -> str:
    low, high = wilson_interval(hits, trials)
    return f"{name:8}{hits:6}{hits / trials:8.1%}  ({low:.1%} to {high:.1%})"
