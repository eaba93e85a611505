"""Train a game's coach by self-play, and write its weights into the game's folder.

python tools/train.py GAME --rounds 6 --hasty-games 1200 --games 300 --nodes 1000

A judge first learns in rounds of hasty games. Then the coach plays in earnest, and the chance that it names
is fitted to how those games end. A run that was stopped goes on where it was.
"""

import argparse
import json
import pickle
import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random

from tqdm import trange

from patience.cards import Game
from patience.search.lookup import beside_rules
from patience.search.weights import Weights, weights_file, weights_of
from tools.surveys.advising import bands
from tools.surveys.options import JOURNALS, new_parser, positive, run
from tools.surveys.runs import examine_all, share_line
from tools.training import calibration, self_play
from tools.training.learner import Learner

_DEALS = range(10_001, 900_001)  # those below are listed for players, and those above are for measuring


def parse_options(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = new_parser(__doc__)
    add = partial(parser.add_argument, type=positive(int), metavar="N")
    add("--seed", default=1, help="chooses the deals and the network's first weights (default: 1)")
    add("--rounds", default=6, help="for a judge: how often it plays and learns (default: 6)")
    add("--hasty-games", default=1_200, help="for a judge: games in each round (default: 1200)")
    add("--decay", default=120, help="for a judge: how hard its weights are held down (default: 120)")
    add("--games", help="games to fit the chance to; a judge can do without")
    add("--nodes", default=1_000, help="positions for each call in those games (default: 1000)")
    parser.add_argument("--rescue", action="store_true", help="begin them with some deals and no play")
    options = parser.parse_args(arguments)
    options.judge, options.traits = beside_rules(options.game, "judge"), calibration.traits_of(options.game)
    if not options.traits:
        parser.error(f"{options.game.name} has nothing to train: its folder has no judge.py or forecast.py")
    if not (options.judge or options.games):
        parser.error(f"{options.game.name} has no judge, so say how many --games to fit its chance to")
    if options.rounds * options.hasty_games + (options.games or 0) > len(_DEALS):
        parser.error(f"there are only {len(_DEALS):,} deals to train on")
    return options


def main(arguments: Sequence[str] | None = None) -> None:
    options = parse_options(arguments)
    game, deals = options.game, Random(options.seed).sample(_DEALS, len(_DEALS))
    name = f"{game.name}-seed-{options.seed}-{options.rounds}x{options.hasty_games}-{options.decay}"
    journals = JOURNALS / name
    journals.mkdir(parents=True, exist_ok=True)
    weights: Weights = {}
    if options.judge:
        weights["layers"] = _train_judge(options, deals, journals)
        _write(game, weights)  # for the games in earnest
    if options.games:
        play = partial(calibration.play, game, options.traits, options.nodes, options.rescue)
        title = f"{game.name}, {options.nodes} nodes"
        journal = journals / f"{'rescue' if options.rescue else 'earnest'}-{options.nodes}"
        games = examine_all(play, deals[-options.games :], options.jobs, journal, title)
        weights |= calibration.fit(games)
        print(share_line("won", sum(played["won"] for played in games), len(games)))
        print(*bands(calibration.with_chances(games, weights)), sep="\n")
        _write(game, weights)
    shutil.rmtree(journals)
    print(f"Wrote {weights_file(game)}")


def _train_judge(options: argparse.Namespace, deals: Sequence[int], journals: Path) -> list[object]:
    saved, count = journals / "learner.pickle", options.hasty_games
    learner = Learner(options.judge.traits, options.seed, options.decay)
    if saved.exists():
        learner = pickle.loads(saved.read_bytes())
    for number in trange(learner.rounds, options.rounds, unit="round", disable=None):
        play = partial(self_play.play, options.game, learner.network)
        title = f"{options.game.name}, round {number + 1}"
        own_deals = deals[number * count :][:count]
        learner.learn(examine_all(play, own_deals, options.jobs, journals / f"round-{number + 1}", title))
        saved.with_suffix(".new").write_bytes(pickle.dumps(learner))
        saved.with_suffix(".new").replace(saved)
    assert learner.network
    return [[part.tolist() for part in layer] for layer in learner.network.layers]


def _write(game: Game, weights: Weights) -> None:
    file = weights_file(game)
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps(weights, separators=(",", ":")) + "\n", encoding="ascii")
    weights_of.cache_clear()


if __name__ == "__main__":
    run(main)
