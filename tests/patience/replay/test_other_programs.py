"""Boards and moves as solvers and solution catalogues write them, and moves after a line "--"."""

import re

import pytest

from patience.cards import Move
from patience.cards.game import CommonRefusal
from patience.replay import Cause, ReplayError, format_replay, parse_replay
from patience.rules import GAMES

FREECELL = GAMES["freecell"]
HEAD = "game: freecell\ndeal: 1\n"
# What `fc-solve -l lg -m -snx` printed for deal 1.
SOLVED = """
5a 5b 5c 5d 5h b2 8b a8 7a b7 58 a5 85 6b 6a 6h 6h ah 8a 8h a2 8a 81 76 78 7h 3h ah ch 1h 4h 3a b3
4c 4b d4 c7 b4 6d 6c 6b 6h c6 d6 2d 2h a2 d2 1c 1a 1d 1h 1h dh a2 b1 3d 3h 3a 3b 34 3h b6 13v2 a1 67
57 26v4 2b 2a 25 5h 13 25 21 2h dh 8h 7h 6h 7h 7h 42v4 4d 48 8h ch 6h bh 6h 2h 2h 3h 2h a4 d1 64
78v6 7h 8h 4h 8h 4h 8h 3h 4h 8h 1h 3h 2h 8h 1h 3h 5h 8h
"""


def board_of(name, deal=1):
    game = GAMES[name]
    position = game.start(game.deck(deal))
    piles = [*(position[column] for column in game.columns), position["talon"][::-1]]
    return "".join(" ".join(map(str, pile)) + "\n" for pile in piles if pile)


BOARD = board_of("freecell")
BOARDS = {
    "plain": BOARD,
    "colons": re.sub(r"(?m)^(?=.)", ": ", BOARD),
    "headings": "Foundations: H-0 C-0 D-0 S-0\nFreecells:  -  -  -  -\n" + BOARD,
    "short headings": "Founds:\nFC: * *\n" + BOARD,
    "tens": BOARD.replace("T", "10").lower(),
    "suit signs": BOARD.replace("H", "♥").replace(" ", ", "),
    "rows": "".join(" ".join(map(str, FREECELL.deck(1)[at : at + 8])) + "\n" for at in range(0, 52, 8)),
}


def read(text):
    return parse_replay(text.encode())


def moves_in(text):
    return " ".join(map(str, read(text).moves))


def refusal_of(text):
    with pytest.raises(ReplayError) as caught:
        read(text)
    return caught.value


@pytest.mark.parametrize(
    "head", ["", "Game 1, from a book\n", "game: freecell\n", "deck: ", HEAD + "deck:\n"]
)
@pytest.mark.parametrize("board", BOARDS)
def test_a_board_is_laid_out_as_it_is_written(head, board):
    if board == "rows" and "game:" not in head:
        assert refusal_of(head + BOARDS[board]).cause == Cause.GAME_MISSING
        return
    history = read(f"{head}{BOARDS[board]}moves: 3a")
    assert (history.game, history.deck, history.moves) == (FREECELL, FREECELL.deck(1), [Move("t3", "c1")])
    assert read(format_replay(history)).position == history.position


@pytest.mark.parametrize("name", ["klondike_3", "spider_2"])
def test_the_stock_follows_the_columns(name):
    assert read(f"game: {name}\ndeck: {board_of(name)}").deck == GAMES[name].deck(1)


@pytest.mark.parametrize("name", GAMES)
def test_a_deck_in_even_lines_is_dealt_card_by_card(name):
    deck = GAMES[name].deck(1)
    for length in range(1, 14):
        lines = (" ".join(map(str, deck[at : at + length])) for at in range(0, len(deck), length))
        assert read(f"game: {name}\ndeck: " + "\n".join(lines)).deck == deck


def test_cards_in_a_title_are_no_board():
    assert read(f"AS KD\nFreecells: 2H\n{BOARD}game: freecell\ndeal: 2").deck == FREECELL.deck(2)


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("Foundations: H-A C-0 D-0 S-0\n" + BOARD, Cause.NOT_AN_OPENING, 1),
        ("game: freecell\ndeck:\nFreecells: - 6S\n" + BOARD, Cause.NOT_AN_OPENING, 3),
        ("game: freecell\ndeck: " + "\n".join(BOARD.splitlines()[::-1]), Cause.NOT_AN_OPENING, 2),
        (BOARD.replace(" 6S\n", "\n6S "), Cause.NOT_AN_OPENING, 1),
        (BOARD.replace(" 6S", ""), Cause.CARD_MISSING, 1),
        (BOARD.replace("6S", "9C"), Cause.SURPLUS_CARD, 2),
        (BOARD.replace("9C", "9X"), Cause.NOT_A_CARD, 2),
    ],
)
def test_a_faulty_board_is_refused(text, cause, line):
    error = refusal_of(text)
    assert (error.cause, error.line) == (cause, line)


def test_a_board_of_another_game_needs_that_games_name():
    assert refusal_of(board_of("spider_2")).cause == Cause.GAME_MISSING
    assert refusal_of(board_of("klondike")).cause == Cause.NOT_AN_OPENING


@pytest.mark.parametrize(
    "moves",
    [
        "3a 32 7b 3c 37",
        "3A,32,7B,3C,37.",
        "3a\n32 7b\n3c\n37",
        "1. 3a 2. 32 3) 7b\n4. 3c\n5. 37",
        "3a\n--\n32 7b 3c 37",
    ],
)
def test_the_standard_notation(moves):
    assert moves_in(f"{HEAD}moves: {moves}") == "t3-c1 t3-t2 t7-c2 t3-c3 t3-t7"


@pytest.mark.parametrize("moves", [SOLVED, re.sub(r"v\w", "", SOLVED)], ids=["counted", "not counted"])
def test_a_solvers_win_is_read_with_its_runs(moves):
    history = read(f"{BOARD}moves: {moves}")
    assert FREECELL.won(history.position)
    assert len(history.moves) == len(SOLVED.split())
    assert max(move.size for move in history.moves) > 1


def test_a_solution_may_leave_out_what_windows_plays_by_itself():
    assert moves_in(f"{HEAD}moves: 6a 6b") == "t6-c1 t6-c2"
    assert moves_in(f"{HEAD}moves: 6a 6b 6b") == "t6-c1 t6-c2 t6-f t6-f c2-f t6-c2"


def test_a_run_into_an_empty_column_is_as_long_as_the_later_moves_need():
    opening = f"{HEAD}moves: {SOLVED.partition('26v4')[0]}".replace("v2", "")
    assert read(opening + "26").moves[-1].size == 4
    assert read(opening + "26 62").moves[-2].size == 3


@pytest.mark.parametrize("foundation", ["f", "f1", "f4"])
def test_a_foundation_may_be_named_by_its_number(foundation):
    assert moves_in(f"{HEAD}moves: t6-c1 t6-c2 t6-{foundation}") == "t6-c1 t6-c2 t6-f"


@pytest.mark.parametrize(
    ("word", "cause"),
    [
        ("3x", Cause.NOT_A_MOVE),
        ("t3c1", Cause.NOT_A_MOVE),
        ("9a", CommonRefusal.NO_SUCH_PILE),
        ("t1-f5", CommonRefusal.NO_SUCH_PILE),
    ],
)
def test_a_refusal_shows_a_move_that_can_be_made(word, cause):
    error = refusal_of(f"{HEAD}moves: {word}")
    assert (error.cause, error.word) == (cause, word)
    assert moves_in(f"{HEAD}moves: {str(error).partition('written like ')[2]}")


@pytest.mark.parametrize(
    "rest", ["t3 to t2", "--\n2. t3 → t2", "=====\n\nt3-t2", "t3-t2\n--\nAda\nE-mail: a-b@example.org"]
)
def test_moves_after_two_hyphens_are_read(rest):
    assert moves_in(f"{HEAD}moves: t3-c1\n--\n{rest}") == "t3-c1 t3-t2"


@pytest.mark.parametrize("rest", ["and then\nt3-t2", "Then t3-t2 wins.", "Ada\nmoves: t3-t2", "Ada\n32 7b"])
def test_moves_among_the_words_of_a_signature_are_never_cut_in_silence(rest):
    error = refusal_of(f"{HEAD}moves: t3-c1\n--\n{rest}")
    assert (error.cause, error.line) == (Cause.NOT_A_MOVE, 5)


@pytest.mark.parametrize("signature", ["Ed", "AH", "JD", "Ada\nFlat 3a, 12 High Street", "Ada\nA big deal"])
def test_a_signature_is_not_taken_for_moves(signature):
    assert moves_in(f"{HEAD}moves: 3a\n-- \n{signature}") == "t3-c1"


def test_a_replay_that_is_quoted_beneath_the_signature_is_left_out():
    assert moves_in(f"{HEAD}moves: t3-c1\n-- \nAda\n> game: freecell\n> deal: 2\n> moves: t1-c1") == "t3-c1"
