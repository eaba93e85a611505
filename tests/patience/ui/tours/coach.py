"""Hints, the review and the lessons."""

from types import SimpleNamespace

from patience.search.reasons import reason_for
from patience.search.review import Finding
from patience.session.coach import Coach, Hint
from tests.patience.rules.positions import GAMES_OF_1994

from ..helpers import (
    WON_DEAL,
    choose,
    play_into_dead_end,
    point_at,
    screen,
    set_options,
    win,
    winning_moves,
)
from ..helpers import table as table_of
from . import aside


def stand_ins(monkeypatch):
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

    monkeypatch.setattr("patience.ui.table.review_table.Review", review)
    monkeypatch.setattr(Coach, "hint", hint)
    monkeypatch.setattr(Coach, "winnability", lambda _: iter(lambda: 0.4, None))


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


def reviews(player):
    for game in GAMES_OF_1994:
        player.start(game, WON_DEAL)
        win(player)
        choose(player, "answer.review")
        point_at(player, aside(player))
        player.settle()
        yield f"{game}_review"


def lessons(player):
    player.key("enter")
    for number, game in enumerate(GAMES_OF_1994):
        choose(player, "menu.lesson", nth=number)
        point_at(player, aside(player))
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


TOURS = [help_and_dead_end, reviews, lessons]
