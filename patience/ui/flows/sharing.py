"""Saves, copies and shares replays, screenshots, results, links and the file of scores."""

from collections.abc import Callable
from functools import partial

from patience.cards.history import History
from patience.links import LinkError, link_to
from patience.replay import format_replay
from patience.session import Result
from vga.display.frame import encode_png

from ..screens.result_list import with_mark
from ..widgets.context import Context
from ..widgets.dialog import Answers, Dialog
from ..widgets.painter import clock_text
from ..widgets.screen import Command


def screenshot_command(context: Context) -> Command:
    """The command that saves a screenshot, after the next redraw has removed the menu."""
    card = context.host.card
    save = partial(_save, context, "screenshots", "patience", ".png", lambda: encode_png(card.scan()))
    return Command("f12", "screenshot", partial(context.defer, save), place="menu")


def sharing_commands(context: Context, history: History) -> list[Command]:
    """The commands that save or link to the game or replay on the table."""
    commands = [Command("e", "export", partial(export_replay, context, history), place="menu")]
    if page := context.files.page:
        for key, name, with_moves in ("l", "copy_deal_link", False), ("k", "copy_replay_link", True):
            copy = partial(_copy_link, context, page, history, with_moves)
            commands.append(Command(key, name, copy, place="menu"))
    return [*commands, screenshot_command(context)]


def export_replay(context: Context, history: History) -> None:
    _save(context, "replays", _stem(history), ".txt", format_replay(history).encode)


def export_scores(context: Context) -> None:
    _save(context, "backups", "patience", ".sqlite3", context.store.dump)


def share_result(context: Context, result: Result, history: History) -> None:
    """Show a few lines that give away no move, and offer to copy or save them."""
    lines = _result_text(context, result, history)
    answers: Answers = {
        "copy": partial(_copy, context, lines),
        "save": partial(_save, context, "results", _stem(history), ".txt", f"{lines}\n".encode),
        "close": None,
    }
    Dialog(context, context.text("answer.share"), lines, answers).open()


def streak_lines(context: Context, result: Result) -> list[str]:
    """A line with the streak if the result is a daily deal that the player has won, or else none."""
    if not (result.daily and result.won and not result.practice):
        return []
    return [context.text("share.streak", days=context.lobby.daily_streak(result.game, around=result.daily))]


def _result_text(context: Context, result: Result, history: History) -> str:
    text, game = context.text, result.game
    deal = text("share.deal", deal=result.deal or "-")
    if result.daily:
        deal = text("share.daily", date=text.date(result.daily))
    outcome = text(f"outcome.{result.outcome}").capitalize()
    lines = [
        f"PATIENCE: {context.title_of(game)}, {deal}",
        with_mark(text, outcome, result) if result.aided else text("outcome.unaided", outcome=outcome),
        text("share.figures", score=result.score, time=clock_text(result.seconds), moves=history.cursor),
        *streak_lines(context, result),
    ]
    if context.files.page:
        lines.append(link_to(context.files.page, history, result.daily))
    elif result.deal:
        lines.append(f"patience-dos --game {game.name} --deal {result.deal}")
    return "\n".join(lines)


def _copy_link(context: Context, page: str, history: History, with_moves: bool) -> None:
    try:
        _copy(context, link_to(page, history, with_moves=with_moves))
    except LinkError:
        context.refuse(context.text("notice.link_too_long"))


def _copy(context: Context, text: str) -> None:
    if context.host.copy_text(text):
        context.say(context.text("notice.copied"))
    else:
        context.refuse(context.text("notice.not_copied"))


def _stem(history: History) -> str:
    return f"{history.game.name}-{history.deal or 'deck'}"


def _save(context: Context, folder: str, stem: str, suffix: str, contents: Callable[[], bytes]) -> None:
    """Save a file, and tell the player its name or why that has failed."""
    try:
        if name := context.files.save(folder, stem, suffix, contents()):
            context.say(context.text("notice.saved", path=name))
    except OSError as error:
        cause = error.strerror or error
        context.refuse(context.text("notice.not_saved", path=error.filename or folder, cause=cause))
