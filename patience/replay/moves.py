"""Reads the moves of a replay, in our notation or in the standard one of solvers and solution catalogues."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from patience.cards import Game, IllegalMove, Move, Position
from patience.cards.game import CommonRefusal
from patience.cards.history import History
from patience.cards.moves import DEAL, FOUNDATION

from .errors import Cause, ReplayError
from .fields import parsed
from .lines import Text

T = TypeVar("T")

_CELL_LETTERS = "abcde"
_MOST_RETRIES = 5_000  # moves that are played again in search of a reading
_STANDARD_MOVE = re.compile(r"([1-9a-fh])([1-9a-fh])(?:v([1-9a-f]))?")
_OWN_NOTATION = re.compile(r"[a-z]\d*-[a-z]", re.IGNORECASE)


def uses_standard_notation(game: Game, words: Sequence[Text]) -> bool:
    """Whether a digit or a letter can name each of the game's piles, and no word is in our notation."""
    cells = len(game.places) - len(game.columns)
    fits = not game.cards_per_deal and 0 < len(game.columns) < 10 and cells <= len(_CELL_LETTERS)
    return fits and not any(_OWN_NOTATION.match(word.text) for word in words)


def play_moves(opening: History, words: Sequence[Text]) -> History:
    """The game after these moves. Raises ReplayError."""
    game = opening.game
    if not uses_standard_notation(game, words):
        history = opening.copy(0)
        for word in words:
            move = _parsed_move(history, word, partial(_own_move, game, history.position))
            _play(history, word, move)
        return history
    # Some solutions leave out the moves that Windows makes by itself, and nothing says which ones do.
    readings = [_read_standard(opening.copy(0), words, autoplay) for autoplay in (False, True)]
    best = max(readings, key=lambda reading: (reading.words_read, game.won(reading.history.position)))
    if best.error:
        raise best.error
    return best.history


class _Reading(NamedTuple):
    history: History
    words_read: int
    error: ReplayError | None = None


def _read_standard(history: History, words: Sequence[Text], autoplay: bool) -> _Reading:
    """Play the words, or as many as any reading can.

    A move into an empty column may not say how many cards go. It takes as many as it can, and fewer if a
    later move then fails.
    """
    game, counts_runs = history.game, any("v" in word.text.lower() for word in words)
    untried: list[tuple[int, int, Move]] = []  # the word's number, the history's cursor, and a shorter run
    furthest, number, move, retries = _Reading(history, -1), 0, None, 0
    while number < len(words):
        try:
            if move is None:
                read = partial(_standard_moves, game, history.position, counts_runs)
                *shorter, move = _parsed_move(history, words[number], read)
                untried += [(number, history.cursor, run) for run in shorter]
            _play(history, words[number], move)
        except ReplayError as error:
            furthest = _Reading(history, number, error) if number > furthest.words_read else furthest
            if not untried or (retries := retries + 1 + number - untried[-1][0]) > _MOST_RETRIES:
                return furthest
            number, history.cursor, move = untried.pop()
            continue
        while autoplay and (automatic := _automatic_move(game, history.position)):
            history.play(automatic)
        number, move = number + 1, None
    return _Reading(history, number)


def _parsed_move(history: History, word: Text, read: Callable[[str], T]) -> T:
    try:
        return parsed(read, word, Cause.NOT_A_MOVE)
    except ReplayError as error:
        error.example = _example(history)
        raise


def _play(history: History, word: Text, move: Move) -> None:
    try:
        history.play(move)
    except IllegalMove as illegal:
        error = ReplayError(illegal.reason, word.text, word.line)
        error.game, error.figures = history.game, history.game.refusal_figures(history.position, move)
        error.example = _example(history) if illegal.reason == CommonRefusal.NO_SUCH_PILE else ""
        raise error from None


def _example(history: History) -> str:
    """A move in our notation, and a legal one if there is any."""
    game = history.game
    moves = (move for move in game.moves(history.position) if move != DEAL)
    return str(next(moves, Move(game.places[0], game.places[-1])))


def _own_move(game: Game, position: Position, word: str) -> Move:
    """Any foundation's name means the one that fits, and as a source `f` does too."""
    move = Move.parse(word)
    if move.target in game.foundations:
        return move._replace(target=FOUNDATION)
    if move.source == FOUNDATION and not game.foundations_are_final:
        moves = [move._replace(source=foundation) for foundation in game.foundations]
        legal = [each for each in moves if not game.refusal(position, each)]
        return legal[0] if len(legal) == 1 else move
    return move


def _standard_moves(game: Game, position: Position, counts_runs: bool, word: str) -> list[Move]:
    """What "3a", "8h" or "26v4" may mean, shortest first. The v gives a run's length in hexadecimal."""
    if not (match := _STANDARD_MOVE.fullmatch(word.lower())):
        raise ValueError(word)
    cells = [place for place in game.places if place not in game.columns]
    piles = dict(zip(_CELL_LETTERS, cells, strict=False)) | {"h": FOUNDATION, "f": FOUNDATION}
    piles |= {str(number): column for number, column in enumerate(game.columns, 1)}
    move = Move(piles.get(match[1], match[1]), piles.get(match[2], match[2]), int(match[3] or "1", 16))
    if match[3] or move.target not in game.columns or (counts_runs and not position[move.target]):
        return [move]
    runs = (move._replace(size=size) for size in game.liftable_sizes(position, move.source))
    return [run for run in runs if not game.refusal(position, run)] or [move]


def _automatic_move(game: Game, position: Position) -> Move | None:
    """A card that Windows plays up by itself: an ace, a two, or one on which no card in play could lie."""
    in_play = {(card.rank, card.is_red) for place in game.places for card in position[place]}
    for place in game.places:
        card, move = position.top(place), Move(place, FOUNDATION)
        is_spare = card and (card.rank <= 2 or (card.rank - 1, not card.is_red) not in in_play)
        if is_spare and not game.refusal(position, move):
            return move
    return None
