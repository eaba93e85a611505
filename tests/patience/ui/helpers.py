"""What these tests need beside `Player`: known games, texts by their key, and a look inside."""

from contextlib import closing
from functools import cache
from pathlib import Path

from patience.cards.history import History
from patience.replay import read_replay
from patience.rules import GAMES
from patience.solver import solve
from patience.storage.records import SavedGame
from patience.storage.store import Store
from patience.testing import Player
from patience.ui.table.board import Board
from tests.patience.rules.positions import position_of
from tests.patience.rules.recorded import history_of, recorded_games

WINS = Path(__file__).parent / "wins"
WON_DEAL = 2
ROOMS = {"wide": (640, 480), "tall": (384, 768), "sideways": (844, 390)}
GALLERY = GAMES["bildergalerie"]


@cache
def winning_moves(game):
    """A way to win deal 2. The solver finds one for a game that has none on file."""
    if (file := WINS / f"{game}.txt").exists():
        return read_replay(file).moves
    return solve(GAMES[game], History.of_deal(GAMES[game], WON_DEAL).position, nodes=20_000).moves


def history_after(game, moves):
    history = History.of_deal(GAMES[game], WON_DEAL)
    for move in winning_moves(game)[:moves]:
        history.play(move)
    return history


def context(player):
    return player.app.shell.context


def top(player):
    return context(player).stack.top


def screen(player):
    """The name of the screen on top."""
    return type(top(player)).__name__


def table(player):
    return [each for each in context(player).stack.screens if isinstance(each, Board)][-1]


def session(player):
    return table(player).session


def moves_made(player):
    history = table(player).history
    return " ".join(map(str, history.moves[: history.cursor]))


def statistics(player, game="bildergalerie"):
    return context(player).store.statistics(GAMES[game])


def unfinished(player):
    """The stored game that was played last."""
    with closing(Store(player.data_dir, GAMES, read_only=True)) as store:
        return store.unfinished()


def high_scores(player, game="bildergalerie", aided=False):
    return context(player).lobby.high_scores(GAMES[game], aided)


def says(player, key, **values):
    """Whether the screen shows this text, however it is wrapped."""
    boards = [each for each in context(player).stack.screens if isinstance(each, Board)]
    text = boards[-1].text if boards else context(player).text
    return "".join(text(key, **values).split()) in "".join("".join(player.texts()).split())


def turn_to(player, label):
    """Turns the pages until one shows the label."""
    for _ in range(len(GAMES)):
        if label not in [control.label for control in player.app.shell.controls()]:
            player.key("pagedown")


def choose(player, *keys, nth=0):
    """Press what has these labels, in the player's language."""
    for key in keys:
        game = GAMES.get(key.removeprefix("game."))
        player.press(context(player).title_of(game) if game else context(player).text(key), nth)


def set_options(player, **values):
    for name, value in values.items():
        context(player).options.set(name, value)


def act(player, name):
    """A line of the action menu."""
    player.click((320, 100), "right")
    choose(player, f"action.{name}")


def abandon(player, name="Ada"):
    """Give up, and sign if the result places."""
    act(player, "abandon")
    choose(player, "answer.yes")
    if player.app.takes_text:
        player.type(f"{name}\n")


def win(player, name="Ada"):
    """Play out deal 2, and go on to the screen after the name."""
    history = table(player).history
    player.play(*winning_moves(history.game.name)[history.cursor :])
    player.wait_until(lambda: screen(player) != "GameTable")
    if screen(player) in ("Celebration", "Cascade"):
        player.key(" ")
    player.type(f"{name}\n")


def double_click(player, point):
    player.click(point)
    player.host.click(*point)
    player.app.tick()


def point_at(player, point):
    player.host.move(*point)
    player.app.tick()


def drop(player, path):
    player.host.drop(path)
    player.app.tick()


def sit_at(player, history, daily=None):
    """As if this game had been left unfinished."""
    context(player).stack.go_home()
    with closing(Store(player.data_dir, GAMES)) as store:
        store.save(SavedGame(history, seconds=1.0, daily=daily))
    player.app.start_game(history.game)
    player.settle()


def play_into_dead_end(player):
    record = next(r for r in recorded_games("bildergalerie") if not r["won"] and not r["final_legal"])
    sit_at(player, history_of(record, -1))
    player.play(record["steps"][-1]["move"])
    player.settle()


def set_piles(player, **piles):
    """Lay out a position that no short game leads to. Piles that are not named are empty."""
    history = table(player).history
    history.positions[history.cursor] = position_of(history.game, **piles)
    top(player).redraw()
    player.app.tick()


def restart(player, lang="de", **more):
    player.close()
    return Player(player.data_dir, lang, **more)


def overflowing(player):
    """The texts that are wider than their box, or leave the screen."""
    player.texts()
    painter = player.app.shell.monitor.painter
    screen = painter.screen.inset(0, -1)
    return {
        text for text, rect, box in painter.texts if rect.width > box.width or rect.overlap(screen) != rect
    }


def too_small(player):
    """The controls that a finger cannot be sure to hit, or that leave the screen."""
    shape, controls = context(player).shape, player.app.shell.controls()
    least = shape.pick(0, 36, 52)  # sideways the picture is shrunk, on a page 340 high to 0.7
    return {
        label
        for label, rect, _ in controls
        if min(rect.width, rect.height) < least or rect.height < 40 or rect.overlap(shape.screen) != rect
    }


def give_shape(player, shape):
    player.host.room = ROOMS[shape]
    player.app.tick()


def turn(player):
    """The phone, from upright to sideways or back."""
    player.host.room = player.host.room[::-1]
    player.app.tick()


def almost_win(player, game="bildergalerie"):
    """Up to the last move of deal 2, which is then made."""
    sit_at(player, history_after(game, -1))
    player.play(winning_moves(game)[-1])
    player.wait_until(lambda: screen(player) != "GameTable")
