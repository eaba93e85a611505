"""Measure what each habit of a game costs, and write that into the game's folder.

The quick coach plays each deal once as it is, and once with each habit.

python tools/price_habits.py GAME --deals 400 --journal prices.txt
"""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from patience.cards import Game
from patience.coach.habits import Habit, Price, prices_file
from patience.coach.values import Values
from patience.games import coach_of, strategy_of
from tools.surveys.options import new_parser, positive, run
from tools.surveys.players import coach_game
from tools.surveys.runs import Record, examine_all, share_line

_FIRST_DEAL = 910_001


def examine(game: Game, deal: int) -> Record:
    values = Values(coach_of(game))  # the games share their plans until they part

    def wins(habit: Habit | None) -> bool:
        return game.won(coach_game(game, deal, habit, values).position)

    return {"won": wins(None), "with": {habit.name: wins(habit) for habit in strategy_of(game).habits}}


def price_of(name: str, records: Sequence[Record]) -> Price:
    pairs = [(record["won"], record["with"][name]) for record in records]
    return Price(len(pairs), lost=pairs.count((True, False)), gained=pairs.count((False, True)))


def main(arguments: Sequence[str] | None = None) -> None:
    parser = new_parser(__doc__)
    parser.add_argument("--deals", type=positive(int), default=400, help="how many deals (default: 400)")
    parser.add_argument("--journal", type=Path, metavar="FILE", help="keep each result, and go on from there")
    options = parser.parse_args(arguments)
    game, deals = options.game, range(_FIRST_DEAL, _FIRST_DEAL + options.deals)
    if not (names := [habit.name for habit in strategy_of(game).habits]):
        parser.error(f"{game.name} defines no habits")
    title = f"{game.name}, prices of {', '.join(names)}"
    records = examine_all(partial(examine, game), deals, options.jobs, options.journal, title)
    prices = {name: price_of(name, records) for name in names}
    prices_file(game).parent.mkdir(exist_ok=True)
    listed = {name: price._asdict() for name, price in prices.items()}
    prices_file(game).write_text(json.dumps(listed, indent=2) + "\n", encoding="ascii")
    print(share_line("won", sum(record["won"] for record in records), len(records)))
    for name, price in prices.items():
        remark = "" if price.is_significant else "  no cost shown"
        print(f"{name:24}{price.share:7.1%}  ({price.lost} lost, {price.gained} gained){remark}")


if __name__ == "__main__":
    run(main)
