"""A tour of every screen. Each function plays on from the welcome screen and yields the name of each stop.

The pictures are not to change when the solver finds another way, so `stand_ins` replaces what it says.
"""

from contextlib import closing
from datetime import date, timedelta
from types import SimpleNamespace

from patience.cards.history import History
from patience.rules import GAMES, Move
from patience.search.reasons import reason_for
from patience.search.review import Finding
from patience.session.coach import Coach, Hint
from patience.solver import Verdict
from patience.storage.records import SavedGame
from patience.storage.store import Store
from patience.ui.screens.welcome import Welcome
from tests.patience.rules.positions import GAMES_OF_1994
from tests.patience.rules.recorded import history_of, recorded_games

from .helpers import (
    GALLERY,
    WINS,
    WON_DEAL,
    act,
    choose,
    context,
    drop,
    history_after,
    play_into_dead_end,
    point_at,
    screen,
    set_options,
    set_piles,
    top,
    winning_moves,
)
from .helpers import table as table_of

TODAY = date(1994, 12, 25)
ASIDE = 556, 460


def stand_ins(monkeypatch):
    def search(game, position):
        yield 0.5
        return Verdict("won", winning_moves(game.name)[:-3])

    def hint(coach):
        history = coach._history
        plan = winning_moves(history.game.name)[history.cursor :]
        yield 0.5
        return Hint(plan[0], reason_for(history.game, history.position, plan), 0.85)

    def review(history):
        fall = next(
            at for at in range(25, history.cursor) if len(history.game.moves(history.positions[at])) > 2
        )
        others = [move for move in history.game.moves(history.positions[fall]) if move != history.moves[fall]]
        chances = [
            0.9 if at <= 10 else 0.7 if at <= fall else 0.2 + at / 400 for at in range(history.cursor + 1)
        ]
        findings = [Finding(10, "bad_luck", 0.9, 0.7, None), Finding(fall, "mistake", 0.7, 0.25, others[-1])]
        return SimpleNamespace(chances=chances, findings=findings, progress=1.0, step=lambda: False)

    monkeypatch.setattr("patience.ui.screens.result.search", search)
    monkeypatch.setattr("patience.ui.table.review_table.Review", review)
    monkeypatch.setattr(Coach, "hint", hint)
    monkeypatch.setattr(Coach, "winnability", lambda _: iter(lambda: 0.4, None))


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
    choose(player, "command.keys")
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


def _pages(player, name):
    for page in range(len(top(player).pages)):
        yield f"text_{name}_{page + 1}"
        player.key("pagedown")
    choose(player, "reader.close")


def _whole_game(player, game):
    player.start(game, WON_DEAL)
    yield f"{game}_opening"
    player.play(*winning_moves(game))
    player.host.move(600, 420)
    player.wait_until(lambda: screen(player) == "Celebration")
    if game == "bildergalerie":
        player.wait(1)
        yield "celebration"
    player.key(" ")
    player.type("Jürgen Weiß")
    yield f"{game}_end"
    player.key("enter")
    player.settle()


def _reviewed(player, game):
    choose(player, "answer.review")
    point_at(player, ASIDE)
    player.settle()
    yield f"{game}_review"


def bildergalerie(player):
    yield from _whole_game(player, "bildergalerie")
    yield "result"
    choose(player, "answer.share")
    yield "share"
    player.key("escape")
    yield from _reviewed(player, "bildergalerie")
    player.start("bildergalerie", 30).play(*["deal"] * 10)
    player.settle()
    yield "bildergalerie_fullest"


def sieben_bis_as(player):
    yield from _whole_game(player, "sieben_bis_as")
    yield from _reviewed(player, "sieben_bis_as")
    _open_record(
        player, max(recorded_games("sieben_bis_as"), key=lambda record: -len(record["opening"]["f"])), 0
    )
    yield "sieben_bis_as_fullest"


def koenigsbergerin(player):
    yield from _whole_game(player, "koenigsbergerin")
    yield from _reviewed(player, "koenigsbergerin")
    steps = [(record, n) for record in recorded_games("koenigsbergerin") for n in range(len(record["steps"]))]
    record, n = max(steps, key=lambda at: _longest_column(at[0]["steps"][at[1]]["position"]))
    _open_record(player, record, n + 1)
    yield "koenigsbergerin_fullest"
    cards = [str(card) for card in GAMES["koenigsbergerin"].deck(1) if card.rank > 1]
    set_piles(player, t1=" ".join(cards[:30]), t3=" ".join(cards[:45]), t5=" ".join(cards))
    point_at(player, player.center("t5", 40))
    yield "koenigsbergerin_in_theory"


def _longest_column(position):
    return max(len(position[f"t{number}"]) for number in range(1, 9))


def _open_record(player, record, moves):
    player.app.open_replay(history_of(record, moves))
    player.click((557, 2))


def table(player):
    player.start("bildergalerie", WON_DEAL).play(*winning_moves("bildergalerie")[:30])
    move = next(move for move in GALLERY.moves(player.position) if move.source[0] == "h")
    set_options(player, mark_targets="on")
    player.click(player.center(move.source))
    point_at(player, (300, 420))
    yield "lifted"
    player.key("escape")
    player.wait(0.5)
    player.host.press(*player.center(move.source))
    point_at(player, (330, 150))
    yield "dragged"
    player.key("escape")
    player.host.release(330, 150)
    set_options(player, mark_targets="off")
    player.click(player.center(move.source))
    player.click(player.center("c1"))
    yield "refusal"
    player.key("c")
    yield "movable"
    player.click(ASIDE)
    player.key("down", "right", "down")
    yield "marker"
    player.click((320, 230), "right")
    yield "action_menu"
    choose(player, "action.score")
    yield "score"
    player.key("enter")
    act(player, "abandon")
    yield "abandon"
    player.key("escape", "m")
    yield "more_menu"
    player.key("g")
    player.type("1994")
    yield "deal_number"
    player.key("enter")
    yield "replace"
    player.key("escape", "p")
    yield "pause"
    player.key("p", "ctrl+z")
    yield "aid"
    player.key("enter")
    set_options(player, four_colors="on", confirm_deal="on")
    player.settle()
    player.key("d")
    yield "confirm_deal"
    player.key("escape", "q")
    yield "main_menu_in_progress"
    choose(player, "game.bildergalerie")
    yield "unfinished"
    context(player).stack.open(Welcome(context(player), print))
    player.app.tick()
    yield "welcome_interrupted"


def looks(player):
    for color, back in ("blue", "tartan"), ("red", "night"), ("grey", "lattice"):
        set_options(player, table=color, back=back)
        player.start("bildergalerie", WON_DEAL).key("x")
        yield f"table_{color}"


def help_and_dead_end(player):
    moves = winning_moves("sieben_bis_as")
    set_options(player, warn_of_aid="off")
    player.start("sieben_bis_as", WON_DEAL).play(*moves[:20])
    player.key("h")
    player.settle()
    yield "hint"
    player.click(player.center(moves[20].target))
    yield "fitting"
    player.key("w")
    player.wait(1)
    yield "thinking"
    player.key("escape")
    player.play(*moves[20:-3])
    player.settle()
    yield "finish"
    play_into_dead_end(player)
    yield "dead_end"


def lessons(player):
    player.key("enter")
    for number, game in enumerate(GAMES_OF_1994):
        choose(player, "menu.lesson", nth=number)
        point_at(player, ASIDE)
        player.settle()
        yield f"lesson_{game}"
        lesson = table_of(player).lesson
        while not lesson.done:
            if (
                game == "bildergalerie"
                and lesson.step.name == "play_up"
                and lesson.next_move == lesson.step.moves[0]
            ):
                player.settle()
                yield "lesson_button"
            player.play(lesson.next_move)
        player.wait_until(lambda: screen(player) == "Celebration")
        player.key(" ")
        if game == "bildergalerie":
            yield "lesson_won"
        player.key("escape")


def results(player):
    names = ["Ada", "Jürgen Weiß", "", "WWWWWWWWWWWWWWWWWWWW", "Łucja"]
    with closing(Store(player.data_dir)) as store:
        for number, length in enumerate([None, 60, 90, 105, 40, None, 80, 110]):
            saved = SavedGame(history_after("bildergalerie", length), 200.0 + 600 * number)
            outcome = "won" if length is None else "lost" if number % 2 else "abandoned"
            store.set_name(store.finish(saved, outcome, TODAY), names[number % 5])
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
    choose(player, "game.sieben_bis_as")
    yield "calendar"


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


TOURS = [
    menus,
    bildergalerie,
    sieben_bis_as,
    koenigsbergerin,
    table,
    looks,
    help_and_dead_end,
    lessons,
    results,
    files,
]
