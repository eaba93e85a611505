"""Set our solver beside the program fc-solve, on a game that both play. Times are CPU time.

python tools/fc_solve.py GAME --first 900001 --deals 200
"""

import argparse
import shutil
import statistics
import subprocess
from collections.abc import Sequence

from patience.cards import Game
from patience.games import find_game
from tools.surveys import solving
from tools.surveys.runs import Record

_SECONDS = 2.0
_MOST_POSITIONS = 200_000  # for fc-solve, which has no limit of time


def examine(game: Game, options: Sequence[str], deal: int) -> Record:
    """What fc-solve makes of a deal. Its time includes that of starting it."""
    position = game.start(game.deck(deal))
    board = "".join(" ".join(map(str, position[column])) + "\n" for column in game.columns)
    before = _time_of_children()
    command = ["fc-solve", *options, "--game", game.name, "--max-iters", str(_MOST_POSITIONS), "-m", "-"]
    answer = subprocess.run(command, input=board, capture_output=True, text=True, check=False)
    if "Total number of states" not in answer.stdout:
        raise SystemExit(f"fc-solve cannot play {game.name} so: {answer.stderr.strip()}")
    return {
        "outcome": "won" if "This game is solveable" in answer.stdout else "unknown",
        "moves": sum(line.startswith("Move ") for line in answer.stdout.splitlines()),
        "seconds": _time_of_children() - before,
    }


def report(ours: Sequence[Record], theirs: Sequence[Record]) -> list[str]:
    """Times are those of all deals, and lengths those of the deals that both have won."""
    shared = [pair for pair in zip(ours, theirs, strict=True) if {r["outcome"] for r in pair} == {"won"}]
    rows: dict[str, list[float]] = {
        "won": [sum(record["outcome"] == "won" for record in side) for side in (ours, theirs)],
        "median ms": [1000 * statistics.median(r["seconds"] for r in side) for side in (ours, theirs)],
        "mean ms": [1000 * statistics.mean(r["seconds"] for r in side) for side in (ours, theirs)],
        "mean moves": [statistics.mean(r["moves"] for r in side) for side in zip(*shared, strict=True)],
    }
    lines = [f"{'':12}{'ours':>10}{'fc-solve':>10}{'ratio':>8}"]
    return lines + [
        f"{name:12}{row[0]:10.1f}{row[1]:10.1f}{row[0] / row[1]:8.2f}"
        for name, row in rows.items()
        if any(row[1:])
    ]


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game")
    parser.add_argument("--first", type=int, default=1, help="the first deal number (default: 1)")
    parser.add_argument("--deals", type=int, default=200, help="how many deals (default: 200)")
    parser.add_argument("--preset", help="one of fc-solve's, such as looking-glass")
    options = parser.parse_args(arguments)
    if not shutil.which("fc-solve"):
        parser.error("fc-solve is not installed")
    if options.deals < 1:
        parser.error(f"--deals must be more than 0, not {options.deals}")
    deals = range(options.first, options.first + options.deals)
    try:
        game = find_game(options.game)
        theirs = [examine(game, ["-l", options.preset] if options.preset else [], deal) for deal in deals]
    except ValueError as error:
        parser.error(str(error))
    ours = [solving.examine(game, _SECONDS, None, deal) for deal in deals]
    print(*report(ours, theirs), sep="\n")


def _time_of_children() -> float:
    import resource  # which Windows lacks, where the tests import this module too

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    main()
