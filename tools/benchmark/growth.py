"""Whether a long game or a full store slows the program down. Headless, with the store on disk."""

from collections.abc import Iterator
from contextlib import closing
from datetime import date, timedelta
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import median

from patience.cards.history import History
from patience.games import DEFAULT_GAME, GAMES
from patience.rules import Move
from patience.storage.games import row_of
from patience.storage.records import SavedGame
from patience.storage.rows import Row as StoredRow
from patience.storage.store import Store
from patience.storage.totals import fill_cache
from patience.testing import Player, clicks_for

from .rows import Row, in_turns, milliseconds

_THERE_AND_BACK = Move.parse("a1-a2"), Move.parse("a2-a1")  # legal for ever in deal 2
_RESULTS = 100_000


def rows(folder: Path) -> Iterator[Row]:
    with closing(_LongGame(folder / "late", 5000)) as late, closing(_LongGame(folder / "early", 5)) as early:
        ours, peer = in_turns(41, late.time_next_move, early.time_next_move)
    yield Row("Move 5,000: clicked, drawn and stored", "ms", ours, peer, "move 5")

    with closing(Store(folder / "full", GAMES)) as store:
        store.write(lambda db: _past())
        store.read(fill_cache)  # as after a merge
    deals = count(20_000)
    visits = [[_visit(folder / name, next(deals)) for name in ("full", "empty")] for _ in range(15)]
    for step in visits[0][0]:
        ours, peer = (median(visit[step] for visit in side) for side in zip(*visits, strict=True))
        yield Row(f"With {_RESULTS:,} finished games: {step}", "ms", ours, peer, "an empty store")


class _LongGame:
    def __init__(self, folder: Path, moves: int) -> None:
        self._history = History.of_deal(DEFAULT_GAME, 2)
        for number in range(moves - 1):
            self._history.play(_THERE_AND_BACK[number % 2])
        with closing(Store(folder, GAMES)) as store:
            store.save(SavedGame(self._history))
        self._player = Player(folder).start(DEFAULT_GAME, 2)

    def time_next_move(self) -> float:
        move = _THERE_AND_BACK[self._history.cursor % 2]
        for point in clicks_for(self._history, move):
            self._player.host.click(*point)
        time = milliseconds(self._player.app.tick)
        self._history.play(move)
        assert self._player.position == self._history.position, "the move was not made"
        return time

    def close(self) -> None:
        self._player.close()


def _past() -> list[StoredRow]:
    """All of one game, which is the worst case: thirty a day, and half of them won."""
    random, row = Random(1), row_of(SavedGame(History.of_deal(DEFAULT_GAME, 1)))
    return [
        row._replace(
            key=f"{number:016x}",
            deck=random.randbytes(8).hex(),
            state=random.choice(["won", "won", "lost", "abandoned"]),
            finished=str(date.today() - timedelta((_RESULTS - number) // 30)),
            stamp=number,
            score=random.randrange(DEFAULT_GAME.best_score),
            gained=True,
            seconds=random.uniform(60, 900),
        )
        for number in range(_RESULTS)
    ]


def _visit(folder: Path, deal: int) -> dict[str, float]:
    players: list[Player] = []
    times = {"start": milliseconds(lambda: players.append(Player(folder)))}
    (player,) = players
    rest = milliseconds(partial(player.app.start_game, DEFAULT_GAME, deal))
    player.settle()
    times["a move"] = milliseconds(partial(player.key, "d"))
    times["statistics"] = milliseconds(partial(player.key, "s"))
    assert "Statistics" in player.texts(), "the statistics did not open"
    rest += milliseconds(partial(player.key, "escape", "n", "enter"))
    assert player.app.shell.context.lobby.resume(DEFAULT_GAME) is None, "the game was not given up"
    rest += milliseconds(player.close)
    return times | {"all that, with a deal, its result and the exit": sum(times.values()) + rest}
