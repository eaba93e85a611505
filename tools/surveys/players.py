"""Scripted players for measuring the review: a careless one, and the coach with or without a habit."""

from random import Random

from patience.cards import Game, Move, Position
from patience.cards.history import History
from patience.cards.moves import DEAL
from patience.coach.habits import Habit, habit_of
from patience.coach.reasons.steps import Step, steps_of
from patience.coach.review import play_to_end
from patience.coach.values import Values
from patience.games import coach_of, strategy_of
from patience.search.work import finish

_MOST_MOVES = 600


def careless_game(game: Game, deal: int) -> History:
    """It plays up at once, and else makes any move that builds, or fills a space, or deals."""
    history, random = History.of_deal(game, deal), Random(deal)
    seen = {history.position}
    while history.cursor < _MOST_MOVES:
        position, moves = history.position, game.moves(history.position)
        random.shuffle(moves)
        ranks = {move: rank for move in moves if (rank := _appeal(game, position, move))}
        ranked = sorted(ranks, key=ranks.__getitem__, reverse=True)
        if not (move := next((move for move in ranked if game.play(position, move) not in seen), None)):
            break
        history.play(move)
        seen.add(history.position)
    return history


def _appeal(game: Game, position: Position, move: Move) -> int:
    if move == DEAL:
        return 2
    if game.is_homeward(position, move):
        return 5
    if game.gains(position, move):
        return 4 if position[move.target] else 3
    is_deal_refused = game.deals_left(position) and game.refusal(position, DEAL)
    return int(bool(is_deal_refused and not position[move.target]))


def coach_game(game: Game, deal: int, habit: Habit | None = None, values: Values | None = None) -> History:
    """The quick coach's game. With a habit, it makes each such move that leads to a new position."""
    history, values = History.of_deal(game, deal), values or Values(coach_of(game))
    if not habit:
        finish(play_to_end(values, history))
        return history
    seen = {history.position}
    plan: tuple[Move, ...] = ()
    while history.cursor < _MOST_MOVES:
        if not plan:
            chance, plan = finish(values.advice(history.view))
            if not (chance and plan):
                break
        planned = steps_of(game, history.view, plan[:1])[0]
        move = _habitual_move(habit, planned, history.position, seen) or planned.move
        plan = plan[1:] if move == planned.move else ()
        history.play(move)
        seen.add(history.position)
    return history


def _habitual_move(habit: Habit, planned: Step, position: Position, seen: set[Position]) -> Move | None:
    def shows_habit(step: Step) -> bool:
        shown = any(habit.test(step)) and habit_of(strategy_of(step.game).habits, step)
        return bool(shown and shown[0] == habit.name)

    if not habit.replaces(planned) or shows_habit(planned):
        return None
    moves = (step.move for step in planned.alternatives() if shows_habit(step))
    return next((move for move in moves if planned.game.play(position, move) not in seen), None)
