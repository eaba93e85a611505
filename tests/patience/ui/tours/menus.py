"""The menus, the texts, the records and what comes of files."""

from contextlib import closing
from datetime import timedelta
from itertools import repeat

from patience.cards.history import History
from patience.rules import GAMES, Move
from patience.session import MergeReport
from patience.session.reviews import VERSION
from patience.storage.records import SavedGame, StoredReview
from patience.storage.store import Store
from patience.ui.flows.merging import Merging
from tests.patience.rules.positions import GAMES_OF_1994

from ..helpers import (
    GALLERY,
    WINS,
    WON_DEAL,
    act,
    choose,
    context,
    drop,
    history_after,
    top,
    winning_moves,
)
from . import TODAY


def menus(player):
    yield "welcome"
    player.key("enter")
    yield "main_menu"
    for name, label in ("operation", "menu.instructions"), ("about", "menu.about"):
        choose(player, label)
        yield from _pages(player, name)
    for number, game in enumerate(GAMES_OF_1994):
        choose(player, "button.rules", nth=number)
        yield from _pages(player, game)
    player.key("f1")
    yield from _pages(player, "keys")
    choose(player, "command.options")
    for group in "look", "play", "machine":
        choose(player, f"options.{group}")
        yield f"options_{group}"
    player.key("escape", "s")
    yield "statistics_empty"
    player.key("escape", "m")
    yield "files_menu"
    player.key("escape")
    choose(player, "game.koenigsbergerin")
    yield "lesson_offer"


def all_games(player):
    player.key("enter")
    choose(player, "command.all_games")
    yield "chooser"
    for game in "koenigsbergerin", "klondike_3", "spider_2":
        player.start(game, WON_DEAL).play("deal")
    player.key("q")
    yield "main_menu_last_game"
    choose(player, "command.all_games")
    yield "chooser_in_progress"
    player.key("escape", "g")
    yield "past_games_unfinished"
    choose(player, "button.other_game")
    yield "game_list"


def _pages(player, name):
    for page in range(len(top(player).pages)):
        yield f"text_{name}_{page + 1}"
        player.key("pagedown")
    choose(player, "reader.close")


def results(player):
    names = ["Ada", "Jürgen Weiß", "", "WWWWWWWWWWWWWWWWWWWW", "Łucja"]
    with closing(Store(player.data_dir, GAMES)) as store:
        for number, length in enumerate([None, 60, 90, 105, 40, None, 80, 110]):
            saved = SavedGame(history_after("bildergalerie", length), 200.0 + 600 * number)
            outcome = "won" if length is None else "lost" if number % 2 else "abandoned"
            store.set_name(result := store.finish(saved, outcome, TODAY), names[number % 5])
            if number != 4:
                store.save_review(result, StoredReview(VERSION, "play", (7 - number) / 10, 0.8, True))
        for days in 1, 2, 3, 9, 10, 20:
            saved = SavedGame(history_after("sieben_bis_as", None), 100.0, daily=TODAY - timedelta(days))
            store.finish(saved, "won", TODAY)
        store.save(SavedGame(long := History.of_deal(GALLERY, 999_999_999)))
    player.start("bildergalerie", long.deal).play("deal", "deal")
    act(player, "abandon")
    choose(player, "answer.yes")
    player.settle()
    yield "abandoned"
    choose(player, "answer.high_scores")
    yield "high_scores"
    player.key("escape", "escape", "s")
    yield "statistics"
    player.key("escape", "g")
    yield "past_games"
    player.key("escape", "d")
    player.key("a")
    choose(player, "game.sieben_bis_as")
    yield "calendar"
    player.key("escape", "g", "a")
    choose(player, "game.sieben_bis_as")
    yield "past_dailies"


def files(player):
    drop(player, WINS / "koenigsbergerin.txt")
    player.key(*["pageup"] * 9)
    yield "replay"
    (bad := player.data_dir / "bad.txt").write_text(
        f"game: bildergalerie\ndeal: 2\nmoves: deal {Move('h1', 'h2')}"
    )
    drop(player, bad)
    yield "bad_replay"
    player.key("escape", "escape")
    player.app.tell("store_damaged", path="/home/ada/.local/share/patience-dos/patience.damaged.sqlite3")
    player.app.tick()
    yield "damaged"
    player.key("enter")
    reports = repeat(MergeReport(0.4, 31_000, 2, 1, 3))
    context(player).stack.open(Merging(context(player), reports))
    player.wait(1)
    yield "merging"
    player.key("escape")
    yield "merged"


def classic(player):
    yield "classic_welcome"
    player.key("enter")
    yield "classic_main_menu"
    player.start("bildergalerie", WON_DEAL).play(*winning_moves("bildergalerie")[:20])
    player.settle()
    yield "classic_table"
    act(player, "abandon")
    choose(player, "answer.yes")
    player.type("Ada")
    yield "classic_name"
    player.key("enter")
    yield "classic_high_scores"


TOURS = [menus, all_games, results, files]
CLASSIC_TOURS = [classic]
