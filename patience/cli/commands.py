"""What the command does: play, write a screenshot, solve a deal, or review a replay."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from pathlib import Path

from patience.app import App
from patience.art.icon import icon
from patience.cards.history import History
from patience.games import GAMES, PROBLEMS, leave_out_faulty
from patience.replay import ReplayError, format_replay, read_replay
from patience.session.options import Options, scale_of
from patience.solver import review, solve
from patience.storage.store import Store, default_folder
from patience.texts import Texts, system_language
from patience.ui.table.layout_file import check_table
from patience.ui.widgets.geometry import TALL, WIDE
from vga import VGA
from vga.host import HeadlessHost, Host, HostError, WindowHost

from .arguments import COMMAND, parse_arguments
from .crash_log import write_crash_log


class _Failure(Exception):
    """Ends the command with its text as the one line of error output, or quietly if it has none."""


def run(argv: Sequence[str] | None) -> int:
    """Do what the arguments ask, and return the exit status."""
    for problem in *PROBLEMS, *leave_out_faulty(check_table):
        _print_error(problem)
    try:
        with _output():  # of --help and --version
            arguments = parse_arguments(argv)
        with _crash_log(arguments):
            replay = _read_replay(arguments.replay) if arguments.replay else None
            if arguments.solve:
                _solve(replay or History.of_deal(arguments.game, arguments.deal), arguments.seconds)
            elif arguments.review and replay:
                _review(replay, arguments.lang or system_language())
            elif arguments.screenshot:
                _write_screenshot(_start(arguments, replay), arguments.screenshot)
            else:
                app = _start(arguments, replay)
                gc.freeze()  # what is loaded by now is never freed, so the collector need not scan it
                app.run()
    except _Failure as failure:
        if str(failure):
            _print_error(failure)
        return 1
    return 0


def _print_error(message: object) -> None:
    with suppress(OSError):
        print(f"{COMMAND}: {message}", file=sys.stderr)


@contextmanager
def _output() -> Iterator[None]:
    """Flush what the block prints, and turn a failure to write it into a `_Failure`."""
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except OSError as error:
        # Python would flush again at exit, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        reader_has_gone = isinstance(error, BrokenPipeError)
        raise _Failure("" if reader_has_gone else f"cannot write the output: {error.strerror}") from None


@contextmanager
def _crash_log(arguments: Namespace) -> Iterator[None]:
    """Log an unexpected error of the block, and turn it into a `_Failure`."""
    try:
        yield
    except _Failure:
        raise
    except Exception as error:
        if _caused_by_interrupt(error):
            raise KeyboardInterrupt from None
        raise _Failure(write_crash_log(error, _data_folder(arguments))) from None


def _caused_by_interrupt(error: BaseException | None) -> bool:
    """Whether Ctrl+C is the cause. During an import or a class definition, another error wraps it."""
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None


def _data_folder(arguments: Namespace) -> Path:
    return Path(arguments.data_dir or default_folder())


def _read_replay(path: Path) -> History:
    try:
        return read_replay(path)
    except ReplayError as error:
        raise _Failure(error if error.word == path.name and not error.line else f"{path}: {error}") from None


def _start(arguments: Namespace, replay: History | None) -> App:
    folder = _data_folder(arguments)
    store = Store(folder, GAMES, read_only=bool(arguments.screenshot))
    host: Host
    if arguments.screenshot:
        host = HeadlessHost(VGA())
        host.room = (TALL if arguments.tall else WIDE).size
    else:
        options = Options(store)
        try:
            host = WindowHost(
                VGA(),
                title="PATIENCE",
                icon=icon(),
                scale=arguments.scale or scale_of(options["scale"]),
                fullscreen=arguments.fullscreen or options.is_on("fullscreen"),
                placement=None if arguments.scale else options.remembered("placement") or None,
            )
        except HostError as error:
            raise _Failure(error) from None
    app = App(host, folder, arguments.lang, classic=arguments.classic, store=store)
    if replay:
        app.open_replay(replay)
    elif arguments.game:
        app.start_game(arguments.game, arguments.deal)
    return app


def _write_screenshot(app: App, path: Path) -> None:
    with app:
        try:
            app.save_still(path)
        except OSError as error:
            raise _Failure(f"cannot write {path}: {error.strerror}") from None


def _solve(history: History, seconds: float) -> None:
    verdict = solve(history.game, history.position, seconds=seconds)
    if verdict.outcome == "lost":
        raise _Failure("this game cannot be won: the search has ruled out every way")
    if verdict.outcome == "unknown":
        raise _Failure(
            f"not known: no win was found in {seconds:g} s, and none ruled out; try more --seconds"
        )
    for move in verdict.moves:
        history.play(move)
    _print(format_replay(history))


def _review(history: History, language: str) -> None:
    from patience.ui.table.review_words import report_as_text  # here, to keep the game's start short

    _print(report_as_text(Texts(language, history.game), history, review(history)))


def _print(text: str) -> None:
    if sys.stdout is None:
        raise _Failure("cannot write the output: it is closed")
    with _output():
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # a pipe's own encoding may lack the signs of the suits
        print(text, end="")
