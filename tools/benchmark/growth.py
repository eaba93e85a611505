"""Whether a long game or a full store slows the program down. Headless, with the store on disk."""

from collections.abc import Iterator
from contextlib import closing
from datetime import date
from functools import partial
from itertools import count
from pathlib import Path

from patience.cards.history import History
from patience.rules import GAMES, Move
from patience.storage.records import SavedGame
from patience.storage.store import Store
from patience.testing import Player, clicks_for

from .rows import Row, in_turns, milliseconds

_GAME = GAMES["bildergalerie"]
_THERE_AND_BACK = Move.parse("a1-a2"), Move.parse("a2-a1")  # legal for ever in deal 2


def rows(folder: Path) -> Iterator[Row]:
    with closing(_LongGame(folder / "late", 5000)) as late, closing(_LongGame(folder / "early", 5)) as early:
        ours, peer = in_turns(41, late.time_next_move, early.time_next_move)
    yield Row("Move 5,000: clicked, drawn and stored", "ms", ours, peer, "move 5", 1.5)

    with closing(Store(folder / "full")) as store:
        for deal in range(1, 10_001):
            store.finish(SavedGame(History.of_deal(_GAME, deal), seconds=deal), "abandoned", date.today())
    deals = count(20_000)
    ours, peer = in_turns(21, *(partial(_visit_time, folder / name, deals) for name in ("full", "empty")))
    measure = "With 10,000 finished games: start, deal, give up, scores, statistics"
    yield Row(measure, "ms", ours, peer, "an empty store", 1.5)


class _LongGame:
    def __init__(self, folder: Path, moves: int) -> None:
        self._history = History.of_deal(_GAME, 2)
        for number in range(moves - 1):
            self._history.play(_THERE_AND_BACK[number % 2])
        with closing(Store(folder)) as store:
            store.save(SavedGame(self._history))
        self._player = Player(folder).start(_GAME, 2)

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


def _visit_time(folder: Path, deals: Iterator[int]) -> float:
    def visit() -> None:
        with Player(folder) as player:
            player.app.start_game(_GAME, next(deals))
            player.key("d", "escape", "up", "enter", "enter", "h", "escape", "escape", "s")
            assert "Statistics" in player.texts(), "the game was not given up"

    return milliseconds(visit)
