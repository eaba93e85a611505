"""Measure the solver on a range of deals, on all cores, and write its lists of deals.

python tools/survey.py koenigsbergerin --first 1001 --deals 500 --seconds 3
python tools/survey.py bildergalerie --measure advice --seconds 0.5 --journal advice.txt
"""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from patience.cards.shuffle import DEAL_NUMBERS
from patience.games import find_game
from patience.rules import Game
from patience.search.deals import daily_deals, winnable_deals
from tools.surveys import advising, grading, pacing, solving
from tools.surveys.runs import JournalError, Record, examine_all, write_deals


class Survey(NamedTuple):
    examine: Callable[[Game, float, int | None, int], Record]  # from seconds, nodes and a deal number
    report: Callable[[Sequence[Record]], list[str]]
    seconds: float
    purpose: str


SURVEYS = {
    "solver": Survey(solving.examine, solving.report, 2.0, "deals decided with full sight (the default)"),
    "advice": Survey(advising.examine, advising.report, 0.5, "deals won blind, and how true the chances are"),
    "grades": Survey(grading.examine, grading.report, 0.5, "how hard the listed winnable deals are"),
    "pace": Survey(pacing.examine, pacing.report, 0.5, "how long a step between two frames takes"),
}
LISTS = {"winnable": winnable_deals, "daily": daily_deals}


def parse_options(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game")
    purposes = "\n".join(f"{name}: {survey.purpose}" for name, survey in SURVEYS.items())
    parser.add_argument("--measure", choices=SURVEYS, default="solver", help=purposes)
    parser.add_argument("--first", type=int, default=1, help="the first deal number (default: 1)")
    parser.add_argument("--deals", type=int, default=500, help="how many deals (default: 500)")
    parser.add_argument("--listed", choices=LISTS, help="take only the deals of this list")
    limit = parser.add_mutually_exclusive_group()
    limit.add_argument(
        "--seconds", type=float, help="CPU time for each call (default: 2 for the solver, else 0.5)"
    )
    limit.add_argument("--nodes", type=int, help="positions for each call: the same result on any machine")
    parser.add_argument("--jobs", type=int, help="how many processes (default: one a core)")
    parser.add_argument("--journal", type=Path, metavar="FILE", help="keep each result, and go on from there")
    parser.add_argument("--winnable", type=Path, metavar="FILE", help="write the list of the deals won")
    parser.add_argument("--grades", type=Path, metavar="FOLDER", help="write a list for each grade")
    options = parser.parse_args(arguments)
    if options.measure == "grades":
        options.listed = options.listed or "winnable"
    try:
        options.game = find_game(options.game)
        _check(options)
    except ValueError as error:
        parser.error(str(error))
    return options


def _check(options: argparse.Namespace) -> None:
    for name in ("first", "deals", "seconds", "nodes", "jobs"):
        if (value := getattr(options, name)) is not None and not value > 0:
            raise ValueError(f"--{name} must be more than 0, not {value}")
    if options.first + options.deals - 1 not in DEAL_NUMBERS:
        raise ValueError(f"the last deal number is {DEAL_NUMBERS[-1]:,}")
    for name in ("journal", "winnable"):
        if (file := getattr(options, name)) and (file.is_dir() or not file.parent.is_dir()):
            raise ValueError(f"--{name} must name a file in an existing folder, not {file}")
    if options.grades and not options.grades.is_dir():
        raise ValueError(f"--grades must name an existing folder, not {options.grades}")
    for name, measure in ("winnable", "solver"), ("grades", "grades"):
        if getattr(options, name) and options.measure != measure:
            raise ValueError(f"--{name} needs --measure {measure}")
    if not _deals(options):
        raise ValueError(f"no deal from {options.first} on is listed as {options.listed}")


def _deals(options: argparse.Namespace) -> Sequence[int]:
    if options.listed:
        return [deal for deal in LISTS[options.listed](options.game) if deal >= options.first][
            : options.deals
        ]
    return range(options.first, options.first + options.deals)


def main(arguments: Sequence[str] | None = None) -> None:
    options = parse_options(arguments)
    survey, deals = SURVEYS[options.measure], _deals(options)
    seconds = options.seconds or survey.seconds
    limit = f"{options.nodes} nodes" if options.nodes else f"{seconds:g} s"
    title = f"{options.game.name}, {options.measure}, {limit}"
    examine = partial(survey.examine, options.game, seconds, options.nodes)
    try:
        records = examine_all(examine, deals, options.jobs, options.journal, title)
    except JournalError as error:
        raise SystemExit(str(error)) from None
    print(f"{title}, deals {deals[0]} to {deals[-1]}", *survey.report(records), sep="\n")
    if options.winnable:
        write_deals(options.winnable, (record["deal"] for record in records if record["outcome"] == "won"))
    if options.grades:
        for grade, members in grading.graded(records).items():
            write_deals(options.grades / f"{grade}.txt", (record["deal"] for record in members))


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        raise SystemExit("Stopped.") from None
