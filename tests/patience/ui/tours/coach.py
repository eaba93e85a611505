"""Hints, the review and the lessons."""

from itertools import accumulate

from patience.cards.view import view_of
from patience.coach.reasons import loss_by
from patience.coach.review import Finding, Review
from patience.games import GAMES, games_of_1994, strategy_of
from patience.session.hints import Hint, Hints, explain
from patience.session.proofs import Proofs

from ..helpers import (
    WON_DEAL,
    history_after,
    play_into_dead_end,
    point_at,
    screen,
    set_options,
    sit_at,
    table,
    winning_moves,
)
from . import aside


def plan_at(history, index):
    """The known win from there on, as far as the next card that shows."""
    game, start = history.game, history.positions[index]
    moves = winning_moves(game.name)[index:]
    later = accumulate(moves, game.play, initial=start)
    return moves[
        : next((at for at, position in enumerate(later) if position.hidden() < start.hidden()), None)
    ]


class CannedReview(Review):
    """It blames the last move, and its coach plays the known win."""

    def _review(self):
        played, report = self._played, self.report
        game, last = played.game, played.cursor - 1
        yield from self._note(Finding(last, 0.7, 0.25, tuple(plan_at(played, last))))
        report.findings.insert(0, Finding(10, 0.9, 0.85, tuple(plan_at(played, 10))))
        report.chances |= {0: 0.8, 10: 0.9, 11: 0.85, last: 0.7, last + 1: 0.25}
        report.verdict, report.parting = "play", last
        report.coach_won, report.coach_moves = True, winning_moves(game.name)
        return report


def stand_ins(monkeypatch):
    def hint_for(history):
        plan = plan_at(history, history.cursor)
        yield 0.5
        return Hint(plan, explain(history.game, history.view, plan), 0.85)

    def coach(self, history, proofs):
        self.hint = lambda: hint_for(history)

    monkeypatch.setattr("patience.session.reviews.Review", CannedReview)
    monkeypatch.setattr(Hints, "__init__", coach)
    monkeypatch.setattr(Proofs, "winnability", lambda _: iter(lambda: 0.4, None))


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


def plans(player):
    set_options(player, warn_of_aid="off")
    for game in "klondike_3", "freecell", "spider_2":
        whole = history_after(game, None)
        sit_at(player, whole.copy(next(at for at in range(20, 200) if len(plan_at(whole, at)) > 3)))
        point_at(player, aside(player))
        for stop in "hint", "plan":
            player.key("h")
            player.settle()
            yield f"{game}_{stop}"
        player.key("escape")


def spoilt(game):
    """Part of the known win, and then a move that spoils something."""
    whole = history_after(game, None)
    for index in range(25, whole.cursor):
        view, plan = view_of(whole.positions[index]), plan_at(whole, index)
        for move in GAMES[game].moves(view) if len(plan) > 2 else ():
            if (
                move not in plan
                and (loss := loss_by(whole.game, strategy_of(whole.game).reasons, view, move, plan))
                and loss.cards
            ):
                history = whole.copy(index)
                history.play(move)
                return history
    raise AssertionError("no move spoils anything")


def reviews(player):
    player.key("enter")
    for game in "bildergalerie", "sieben_bis_as", "koenigsbergerin", "spider_2":
        player.app.shell.menu.playing.viewing.open_review(spoilt(game))
        point_at(player, aside(player))
        player.settle()
        player.key("n")
        player.settle()
        yield f"{game}_review"
        if game == "koenigsbergerin":
            player.key("b", "right")
            player.settle()
            yield "better_line"
            player.key("escape", "end")
            player.settle()
            yield "review_summary"
            player.key("c")
            player.settle()
            yield "coach_game"
            player.key("escape")
        player.key("escape")


def lessons(player):
    player.key("enter")
    for game in games_of_1994():
        player.app.shell.menu.playing.start_lesson(game)
        point_at(player, aside(player))
        player.settle()
        yield f"lesson_{game.name}"
        if game.name != "bildergalerie":
            continue
        lesson = table(player).lesson
        while not lesson.button_helps:
            player.play(lesson.next_move)
        player.settle()
        yield "lesson_button"
        while not lesson.done:
            player.key("a") if lesson.button_helps else player.play(lesson.next_move)
        player.wait_until(lambda: screen(player) == "Celebration")
        player.wait(1)
        player.key(" ")
        yield "lesson_won"


TOURS = [help_and_dead_end, plans, reviews, lessons]
