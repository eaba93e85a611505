"""Train a game's coach by self-play, and write its weights into the game's folder.

python tools/train.py GAME --rounds 6 --self-play 1200 --games 300 --nodes 1000

A value network first learns in rounds of self-play. Then the coach plays calibration games, and the chance
that it names is fitted to how they end. The variants in one folder are trained together. A run that was
stopped goes on where it was.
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
from patience.coach.evaluators.network import ByNetwork, network_of
from patience.coach.weights import Weights, weights_file, weights_of
from patience.games import strategy_of
from tools.surveys.advising import bands
from tools.surveys.options import JOURNALS, new_parser, positive, run
from tools.surveys.runs import examine_all, share_line
from tools.training import calibration, self_play
from tools.training.learner import Learner

_DEALS = range(10_001, 900_001)  # those below are listed for players, and those above are for measuring
_TRACE = 0.75


def parse_options(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = new_parser(__doc__)
    add = partial(parser.add_argument, type=positive(int), metavar="N")
    add("--seed", default=1, help="chooses the deals and the network's first weights (default: 1)")
    add("--rounds", default=6, help="how often the network plays and learns (default: 6)")
    add("--self-play", default=1_200, help="games in each round (default: 1200)")
    add("--decay", default=120, help="the weight decay (default: 120)")
    add("--search", default=self_play.NODES, help="positions for each choice in self-play (default: 100)")
    add("--memory", help="the number of latest rounds that it learns from (default: all)")
    parser.add_argument("--trace", action="store_true", help="use TD(λ), for a game of many steps")
    add("--games", help="games to fit the chance to (default: none)")
    add("--nodes", default=1_000, help="positions for each call in those games (default: 1000)")
    parser.add_argument("--rescue", action="store_true", help="begin them with some deals and no play")
    options = parser.parse_args(arguments)
    options.evaluator = strategy_of(options.game).evaluator
    if not isinstance(options.evaluator, ByNetwork):
        parser.error(f"{options.game.name} has nothing to train: its evaluator uses no network")
    if options.rounds * options.self_play + (options.games or 0) > len(_DEALS):
        parser.error(f"there are only {len(_DEALS):,} deals to train on")
    return options


def main(arguments: Sequence[str] | None = None) -> None:
    options = parse_options(arguments)
    game, deals = options.game, Random(options.seed).sample(_DEALS, len(_DEALS))
    settings = "seed", "self_play", "decay", "search", "memory", "trace"
    journals = JOURNALS / "-".join([game.name, *(str(getattr(options, name)) for name in settings)])
    journals.mkdir(parents=True, exist_ok=True)
    weights = _train_network(options, deals, journals)
    if options.games:
        play = partial(calibration.play, game, options.nodes, options.rescue)
        title = f"{game.name}, {options.nodes} nodes"
        journal = journals / f"{'rescue' if options.rescue else 'calibration'}-{options.nodes}"
        games = examine_all(play, deals[-options.games :], options.jobs, journal, title)
        weights |= calibration.fit(games)
        print(share_line("won", sum(played["won"] for played in games), len(games)))
        print(*bands(calibration.with_chances(games, weights)), sep="\n")
        _write(game, weights)
    shutil.rmtree(journals)
    print(f"Wrote {weights_file(game)}")


def _train_network(options: argparse.Namespace, deals: Sequence[int], journals: Path) -> Weights:
    """Writes the weights after each round, since the model in the next one takes its costs from the file."""
    saved, count = journals / "learner.pickle", options.self_play
    trace = _TRACE if options.trace else 0
    learner = Learner(options.evaluator.features, options.seed, options.decay, trace, options.memory)
    if saved.exists():
        learner = pickle.loads(saved.read_bytes())
    weights = _write_learned(options, learner)
    for number in trange(learner.rounds, options.rounds, unit="round", disable=None):
        play = partial(self_play.play, options.game, learner.network, nodes=options.search)
        title = f"{options.game.name}, round {number + 1}"
        own_deals = deals[number * count :][:count]
        games = examine_all(play, own_deals, options.jobs, journals / f"round-{number + 1}", title)
        learner.learn(games)
        if terms := options.evaluator.cost_terms:
            learner.fit_costs(games, terms)
        saved.with_suffix(".new").write_bytes(pickle.dumps(learner))
        saved.with_suffix(".new").replace(saved)
        weights = _write_learned(options, learner)
    return weights


def _write_learned(options: argparse.Namespace, learner: Learner) -> Weights:
    weights: Weights = {}
    if learner.network:
        weights["layers"] = [[part.tolist() for part in layer] for layer in learner.network.layers]
    if learner.costs:
        weights["costs"] = learner.costs
    _write(options.game, weights)
    return weights


def _write(game: Game, weights: Weights) -> None:
    file = weights_file(game)
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps(weights, separators=(",", ":")) + "\n", encoding="ascii")
    weights_of.cache_clear()
    network_of.cache_clear()


if __name__ == "__main__":
    run(main)
