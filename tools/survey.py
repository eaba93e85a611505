"""Measure the solver or the coach on a range of deals, on all cores.

python tools/survey.py GAME --first 1001 --deals 500 --seconds 3
python tools/survey.py GAME --measure advice --seconds 0.5 --journal advice.txt
"""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from patience.cards import Game
from patience.cards.shuffle import DEAL_NUMBERS
from patience.search.deals import GRADES, daily_deals, graded_deals, winnable_deals
from tools.surveys import advising, pacing, reviewing, solving
from tools.surveys.options import new_parser, positive, run
from tools.surveys.runs import Record, examine_all


class Survey(NamedTuple):
    examine: Callable[[Game, float, int | None, int], Record]  # from seconds, nodes and a deal number
    report: Callable[[Sequence[Record]], list[str]]
    seconds: float
    purpose: str


SURVEYS = {
    "solver": Survey(solving.examine, solving.report, 2.0, "deals decided with full sight (the default)"),
    "advice": Survey(advising.examine, advising.report, 0.5, "deals won blind, and how true the chances are"),
    "hints": Survey(advising.examine_hints, advising.report, 0.5, "advice, as the table gives it"),
    "rescue": Survey(advising.examine_rescue, advising.report, 0.5, "advice, after some deals with no play"),
    "review": Survey(reviewing.examine, reviewing.report, 0.5, "whether reviews find faults that are known"),
    "pace": Survey(pacing.examine, pacing.report, 0.5, "how long a step, a hint and a review take"),
}
LISTS: dict[str, Callable[[Game], Sequence[int]]] = {
    "winnable": winnable_deals,
    "daily": daily_deals,
    **{grade: partial(graded_deals, grade=grade) for grade in GRADES},
}


def parse_options(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = new_parser(__doc__)
    purposes = "\n".join(f"{name}: {survey.purpose}" for name, survey in SURVEYS.items())
    parser.add_argument("--measure", choices=SURVEYS, default="solver", help=purposes)
    parser.add_argument("--first", type=positive(int), default=1, help="the first deal number (default: 1)")
    parser.add_argument("--deals", type=positive(int), default=500, help="how many deals (default: 500)")
    parser.add_argument("--listed", choices=LISTS, help="take only the deals of this list")
    limit = parser.add_mutually_exclusive_group().add_argument
    limit("--seconds", type=positive(float), help="CPU time for a call (default: 2 for the solver, else 0.5)")
    limit("--nodes", type=positive(int), help="positions for a call: the same result on any machine")
    parser.add_argument("--journal", type=Path, metavar="FILE", help="keep each result, and go on from there")
    options = parser.parse_args(arguments)
    if options.first + options.deals - 1 not in DEAL_NUMBERS:
        parser.error(f"the last deal number is {DEAL_NUMBERS[-1]:,}")
    if (file := options.journal) and (file.is_dir() or not file.parent.is_dir()):
        parser.error(f"--journal must name a file in an existing folder, not {file}")
    if not _deals(options):
        parser.error(f"no deal from {options.first} on is listed as {options.listed}")
    return options


def _deals(options: argparse.Namespace) -> Sequence[int]:
    if options.listed:
        listed = LISTS[options.listed](options.game)
        return [deal for deal in listed if deal >= options.first][: options.deals]
    return range(options.first, options.first + options.deals)


def main(arguments: Sequence[str] | None = None) -> None:
    options = parse_options(arguments)
    survey, deals = SURVEYS[options.measure], _deals(options)
    seconds = options.seconds or survey.seconds
    limit = f"{options.nodes} nodes" if options.nodes else f"{seconds:g} s"
    title = f"{options.game.name}, {options.measure}, {limit}"
    examine = partial(survey.examine, options.game, seconds, options.nodes)
    records = examine_all(examine, deals, options.jobs, options.journal, title)
    print(f"{title}, deals {deals[0]} to {deals[-1]}", *survey.report(records), sep="\n")


if __name__ == "__main__":
    run(main)
