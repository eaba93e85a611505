"""Write a game's lists of deals into its folder. The same command always writes the same lists.

python tools/list_deals.py GAME --nodes 5000 --winnable 600 --graded 300 --daily 1000

A run that was stopped goes on where it was.
"""

import argparse
import shutil
import textwrap
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

from patience.cards import Game
from patience.search.deals import deals_folder, read_deals
from patience.solver import solve
from tools.surveys import grading
from tools.surveys.options import JOURNALS, new_parser, positive, run
from tools.surveys.runs import Record, examine_all

_FIRST_DAILY = 1_000_001  # no deal that a player gets by chance has so long a number
_MOST_TRIES_FOR_A_WIN = 50


def parse_options(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = new_parser(__doc__)
    add = partial(parser.add_argument, type=positive(int), metavar="N")
    add("--nodes", default=5_000, help="positions that the solver may examine in a deal (default: 5000)")
    add("--winnable", help="list the first so many deals that it wins")
    add("--graded", help="sort the first so many winnable deals into easy, medium and hard")
    add("--daily", help=f"list so many daily deals, from {_FIRST_DAILY:,} on")
    options = parser.parse_args(arguments)
    folder = deals_folder(options.game)
    winnable = options.winnable or len(read_deals(folder / "winnable.txt"))
    if not (options.winnable or options.graded or options.daily):
        parser.error("name a list to write: --winnable, --graded or --daily")
    if options.daily and (folder / "daily.txt").exists():
        parser.error(f"{options.game.name} has its daily deals, and those may never change")
    if options.graded and options.graded > winnable:
        parser.error(f"--graded needs {options.graded} winnable deals, and there are {winnable}")
    return options


def main(arguments: Sequence[str] | None = None) -> None:
    options = parse_options(arguments)
    game, folder = options.game, deals_folder(options.game)
    journals = JOURNALS / f"{game.name}-lists"
    journals.mkdir(parents=True, exist_ok=True)
    first_wins = partial(_first_wins, game, options.nodes, options.jobs, journals)
    if options.winnable:
        write_deals(folder / "winnable.txt", first_wins(1, options.winnable))
    if options.graded:
        deals = read_deals(folder / "winnable.txt")[: options.graded]
        title = f"{game.name}, grades"
        records = examine_all(partial(grading.examine, game), deals, options.jobs, journals / "grades", title)
        for grade, members in grading.graded(records).items():
            write_deals(folder / f"{grade}.txt", members)
    if options.daily:
        write_deals(folder / "daily.txt", first_wins(_FIRST_DAILY, options.daily))
    shutil.rmtree(journals)


def _first_wins(
    game: Game, nodes: int, jobs: int | None, journals: Path, first: int, count: int
) -> list[int]:
    """The first so many deals that the solver wins. Each batch is only as large as what is still missing."""
    journal, title = journals / f"from-{first}-in-{nodes}", f"{game.name}, wins, {nodes} nodes"
    wins: list[int] = []
    tried = 0
    while missing := count - len(wins):
        if tried >= (len(wins) + 1) * _MOST_TRIES_FOR_A_WIN:
            raise SystemExit(f"Only {len(wins)} of {tried} deals were won. Allow more --nodes.")
        deals = range(first + tried, first + tried + missing)
        records = examine_all(partial(_examine, game, nodes), deals, jobs, journal, title)
        wins += [record["deal"] for record in records if record["won"]]
        tried += missing
    print(f"{count} of the {tried} deals from {first:,} on were won.")
    return wins


def _examine(game: Game, nodes: int, deal: int) -> Record:
    return {"won": solve(game, game.start(game.deck(deal)), nodes=nodes).outcome == "won"}


def write_deals(file: Path, deals: Iterable[int]) -> None:
    """Writes the deals in the format that `read_deals` reads."""
    groups = groupby(enumerate(sorted(deals)), key=lambda numbered: numbered[1] - numbered[0])
    runs = ([deal for _, deal in group] for _, group in groups)
    spans = " ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    text = textwrap.fill(spans, 100, break_on_hyphens=False)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(
        f"# Winnable deals, format 1. Written by tools/list_deals.py.\n{text}\n", encoding="ascii"
    )


if __name__ == "__main__":
    run(main)
