"""From an event leaving the queue to its picture being presented, in a real window."""

import math
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

from patience.app import App
from patience.cards.history import History
from patience.games import DEFAULT_GAME, variants_of
from patience.rules import GAMES, Game
from patience.solver import solve
from patience.testing import clicks_for
from vga import VGA
from vga.host import WindowHost

from .rows import Row, in_turns, milliseconds

_DEAL = 2
_BARE = "bare convert, scale and flip of a whole frame"
_IDLE_SECONDS = 10


def rows(folder: Path) -> Iterator[Row]:
    for game in (game for game in GAMES.values() if game is variants_of(game)[0]):
        with App(host := WindowHost(VGA(), scale=2), folder) as app:
            yield _click_row(app, host, game)
    for scale in 2, 4:
        yield _crt_row(folder, scale)
    with App(host := WindowHost(VGA(), scale=4), folder) as app:
        app.start_game(DEFAULT_GAME, _DEAL)
        _run_for(app, host, 3)
        places = iter(range(400, 2000, 8))
        motion = lambda: _latency(app, "MOUSEMOTION", pos=(next(places), 600))  # noqa: E731
        ours, bare = in_turns(150, motion, partial(_bare_frame_time, host))
        yield Row("Pointer motion at 4x", "ms", ours, bare, _BARE)
        before = host.presented
        _run_for(app, host, _IDLE_SECONDS)
        measure = f"Frames presented in {_IDLE_SECONDS} idle seconds"
        yield Row(measure, "", host.presented - before, _IDLE_SECONDS, "changes of the clock")


def _click_row(app: App, host: WindowHost, game: Game) -> Row:
    ours, bare = [], []
    for taken in _click_latencies(app, host, game):
        ours.append(taken)
        bare.append(_bare_frame_time(host))
    title = app.shell.context.title_of(game)
    return Row(f"Click to frame at 2x, {title}", "ms", median(ours), median(bare), _BARE)


def _crt_row(folder: Path, scale: int) -> Row:
    """Play one game twice and switch the CRT look every ten clicks, so that each click is timed both ways."""
    times: dict[bool, list[float]] = {True: [], False: []}
    for first in times:
        with App(host := WindowHost(VGA(), scale=scale), folder / f"crt-{scale}-{first}") as app:
            host.set_crt(first)
            for number, taken in enumerate(_click_latencies(app, host, DEFAULT_GAME), 1):
                times[host.crt].append(taken)
                if number % 10 == 0:
                    host.set_crt(not host.crt)
    measure = f"Click to frame at {scale}x with the CRT look"
    return Row(measure, "ms", median(times[True]), median(times[False]), "the same clicks without it")


def _click_latencies(app: App, host: WindowHost, game: Game) -> Iterator[float]:
    """Play a game up to its last move, and give the latency of each click."""
    scale = host.scale
    assert isinstance(scale, int)
    history = History.of_deal(game, _DEAL)
    app.start_game(game, _DEAL)
    _run_for(app, host, 3)
    for move in solve(game, history.position, seconds=60).moves[:-1]:
        if history.moves[-1:] == [move]:
            _run_for(app, host, 0.5)  # or the two would be a double click
        for x, y in clicks_for(history, move):
            place = scale * x, scale * y
            _latency(app, "MOUSEMOTION", pos=place)
            taken = _latency(app, "MOUSEBUTTONDOWN", pos=place, button=1)
            released = _latency(app, "MOUSEBUTTONUP", pos=place, button=1)
            yield taken if math.isfinite(taken) else released  # a press that may begin a drag shows nothing
        history.play(move)
    played = app.shell.context.lobby.resume(game)
    assert played
    assert played.history.moves == history.moves, "a click made the wrong move"


def _run_for(app: App, host: WindowHost, seconds: float) -> None:
    end = host.now + seconds
    while host.now < end:
        app.tick()


def _latency(app: App, kind: str, **attributes: Any) -> float:
    """Milliseconds from pygame handing out this event to the end of the first update after it."""
    import pygame

    taken: list[float] = []
    updated: list[float] = []

    def timed(function: Callable[..., Any], times: list[float]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            result = function(*arguments)
            times.append(time.perf_counter())
            return result

        return call

    pygame.event.post(pygame.event.Event(getattr(pygame, kind), attributes))
    with (
        patch("pygame.event.get", timed(pygame.event.get, taken)),
        patch("pygame.display.update", timed(pygame.display.update, updated)),
    ):
        app.tick()
    return 1000 * (next((moment for moment in updated if moment > taken[0]), float("inf")) - taken[0])


def _bare_frame_time(host: WindowHost) -> float:
    """Milliseconds for pygame to present a frame. Like the game, it first sleeps for a frame."""
    import pygame

    frame, window = host.card.scan(), pygame.display.get_surface()
    assert window
    indexed = pygame.image.frombuffer(frame.pixels.data, (640, 480), "P")
    indexed.set_palette(frame.palette.tolist())

    def present() -> None:
        pygame.transform.scale(indexed.convert(window), window.get_size(), window)
        pygame.display.flip()

    time.sleep(1 / 60)
    return milliseconds(present)
