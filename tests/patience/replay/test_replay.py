import os
import random
import re
import unicodedata
from pathlib import Path

import pytest

from patience.cards.card import pack_of
from patience.cards.game import CommonRefusal
from patience.cards.history import History
from patience.cards.moves import DEAL
from patience.replay import Cause, ReplayError, format_replay, notation, parse_replay, read_replay

from ..storage.playing import GALLERY, KOENIGSBERG, SAMPLES, SEVENS, begun, described, won

SAMPLE = SAMPLES / "version-1.txt"
NUMBERED = begun(1994, moves=40).history
DECKED = won(1).history
GERMAN = format_replay(DECKED).replace("koenigsbergerin", "Königsbergerin")
HEAD = "game: bildergalerie\ndeal: 1994\n"
SMALL_DECK = " ".join(map(str, SEVENS.deck(1)))

SPELLINGS = {
    "as written": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "DOS end of file": lambda text: text + "\x1a",
    "upper case": str.upper,
    "lower case": str.lower,
    "title case": str.title,
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "10 for T": lambda text: re.sub(r"\bT([CSHD])", r"10\1", text),
    "suit signs": lambda text: re.sub(r"\b(\w)H\b", r"\1♥", text),
    "commas": lambda text: re.sub(r"(?<=\w) ", ",", text),
    "commas and spaces": lambda text: re.sub(r"(?<=\w)(?=\s)", ",", text),
    "semicolons": lambda text: re.sub(r"(?<=\w) ", "; ", text),
    "tabs": lambda text: text.replace(" ", "\t"),
    "odd spaces": lambda text: text.replace(" ", "\xa0\u2009\u3000\u200b"),
    "spaces everywhere": lambda text: re.sub(r"([-:\n])", r"  \1  ", text),
    "no space after the colon": lambda text: text.replace(": ", ":"),
    "equals signs": lambda text: text.replace(":", " ="),
    "dashes": lambda text: text.replace("-", "–"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "a word a line": lambda text: text.replace(" ", "\n"),
    "one line": lambda text: text.replace("\n", " "),
    "title": lambda text: "Patience: my best game: at last!\n=====\nDeal 12 was worse\n" + text,
    "comments": lambda text: "# game: skat\n" + text.replace("\n", " # deal: 5\n"),
    "quoted": lambda text: "> " + text.replace("\n", "\n> "),
    "code block": lambda text: f"```text\n{text}```\n",
    "terminal colours": lambda text: re.sub(r"\w+:", "\x1b[1;32m\\g<0>\x1b[0m", text),
    "version line": lambda text: "Version: 1\n" + text,
    "game last": lambda text: "{2}{0}".format(*text.partition("\n")),
    "full stops": lambda text: text.replace("\n", ".\n"),
    "bullets": lambda text: re.sub(r"(?m)^(?=.)", "- ", text),
    "bold names": lambda text: re.sub(r"\w+:", "**\\g<0>**", text),
    "forum tags": lambda text: f"[code]{text}[/CODE]",
    "signature": lambda text: text + "\n-- \nAda Example\nPhone: 555\ndeal me in!",
    "quoted signature": lambda text: "> " + (text + "-- \nAda").replace("\n", "\n> "),
    "rules": lambda text: "--\n" + text.replace("moves:", "--\nmoves:\n--\n") + "=====",
    "title like a game": lambda text: "Game: my best so far\nAuthor: Ada\n" + text,
    "title of two lines": lambda text: "Game: Bildergalerie\nand how I won it\n" + text,
    "title with the game": lambda text: text.partition("\n")[0].title() + "\n\n" + text,
    "title like moves": lambda text: "Game: won, moves: 176\n" + text,
    "title like a version": lambda text: "Version: my second try\n" + text,
    "moves twice": lambda text: text.replace("moves: deal", "moves: deal\nmoves:"),
}


def refusal_of(text):
    with pytest.raises(ReplayError) as caught:
        parse_replay(text.encode())
    return caught.value


def test_format_version_1_still_opens_and_is_written_alike():
    history = read_replay(SAMPLE)
    assert history.game is SEVENS
    assert SEVENS.won(history.position)
    assert format_replay(history) == SAMPLE.read_text()


def test_a_replay_ends_at_the_cursor():
    history = begun(moves=5).history
    history.cursor = 2
    assert format_replay(history) == HEAD + "moves: deal h8-h7\n"
    history.cursor = 0
    assert described(parse_replay(format_replay(history).encode())) == described(begun().history)


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_spellings(spelling):
    for text, history in [(format_replay(NUMBERED), NUMBERED), (GERMAN, DECKED)]:
        assert described(parse_replay(SPELLINGS[spelling](text).encode())) == described(history)


ARROWS = ["->", "→", "--", " -> ", " → ", "-->", "=>", ">", " – ", "—>", "⇒", " to ", " nach "]
LISTS = [
    "{n}. {} ",
    "{n}.{} ",
    "{n}) {}\n",
    "({n}) {}, ",
    "{n}: {}\n",
    "{n}\t{}\n",
    "#{n} {} ",
    "#{n}: {} # ok\n",
]
LISTS += ["\n- {}", "\n* {}", "\n  • {}", "{} · ", "\n+ {n}. {}.", "{}! ", '"{}",', "\n| {n} | {} |"]


@pytest.mark.parametrize("arrow", ARROWS)
def test_arrows(arrow):
    for history in (NUMBERED, DECKED):
        assert parse_replay(format_replay(history).replace("-", arrow).encode()).moves == history.moves


@pytest.mark.parametrize("item", LISTS)
def test_numbered_and_bulleted_moves(item):
    moves = "".join(item.format(move, n=n) for n, move in enumerate(NUMBERED.moves, 1))
    assert parse_replay(f"{HEAD}moves: {moves}".encode()).moves == NUMBERED.moves


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("moves: #1 deal", 1),
        ("moves: deal\n#2 h8-h7 # good", 2),
        ("moves: deal #2 h8-h7 would be good", 1),
        ("moves: deal # 2 h8-h7", 1),
        ("#1 of my games\nmoves: #1 deal", 1),
    ],
)
def test_a_number_sign_begins_a_comment_unless_it_numbers_a_move(text, moves):
    assert parse_replay((HEAD + text).encode()).moves == NUMBERED.moves[:moves]


def test_a_title_may_begin_like_a_deal():
    assert parse_replay(("Deal: the one that got away\n" + HEAD).encode()).deal == 1994


@pytest.mark.parametrize(
    "encoding",
    ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252"],
)
def test_encodings(encoding):
    assert described(parse_replay(("„Schön“\r\n" + GERMAN).encode(encoding))) == described(DECKED)


@pytest.mark.parametrize("number", ["1,994", "1.994", "1 994", "#1994", "001994", "1994 #2"])
def test_deal_numbers(number):
    assert parse_replay(f"game: Bildergalerie\ndeal: {number}".encode()).deck == GALLERY.deck(1994)


@pytest.mark.parametrize("spelling", ["{}-{}*{}", "{} - {} × {}", "{}->{} x{}"])
def test_runs(spelling):
    chance, history = random.Random(1), History.of_deal(KOENIGSBERG, 1)
    while not history.moves or history.moves[-1].size == 1:
        history.play(chance.choice(KOENIGSBERG.moves(history.position)))
    text = format_replay(history).replace(str(history.moves[-1]), spelling.format(*history.moves[-1]))
    assert parse_replay(text.encode()).moves == history.moves


def test_a_deal_may_come_with_its_deck():
    assert parse_replay(f"game: Sieben bis As\ndeal: 1\ndeck: {SMALL_DECK}".encode()).deal == 1


FAULTS = [
    ("", Cause.GAME_MISSING, None, ""),
    ("gmae: bildergalerie\ndeal: 1", Cause.GAME_MISSING, None, ""),
    ("game: bildergalerie\nmoves: deal", Cause.DEAL_MISSING, None, ""),
    ("Title\r\n\r\ngame: Skat\r\ndeal: 1", Cause.UNKNOWN_GAME, 3, "Skat"),
    ("game: bildergalerie\ndeal: 0", Cause.NOT_A_DEAL_NUMBER, 2, "0"),
    ("game: bildergalerie\ndeal: 19,94", Cause.NOT_A_DEAL_NUMBER, 2, "19,94"),
    ("game: bildergalerie\ndeal:", Cause.NOT_A_DEAL_NUMBER, 2, ""),
    (HEAD + "deal h8-h7", Cause.STRAY_TEXT, 3, "deal h8-h7"),
    (HEAD + "Mvoes: deal", Cause.UNKNOWN_FIELD, 3, "Mvoes"),
    (HEAD + HEAD, Cause.REPEATED_FIELD, 3, "game"),
    ((HEAD + "moves: deal\n") * 2, Cause.REPEATED_FIELD, 4, "game"),
    ("game: sieben bis as\n" + HEAD, Cause.REPEATED_FIELD, 2, "game"),
    ("deal: x\ngame: bildergalerie", Cause.NOT_A_DEAL_NUMBER, 1, "x"),
    (HEAD + "moves: #1 dael", Cause.NOT_A_MOVE, 3, "dael"),
    (HEAD + "moves: deal h8-h7 2", Cause.NOT_A_MOVE, 3, "2"),
    (HEAD + "rules: new\nversion: 2", Cause.NEWER_VERSION, 4, "2"),
    ("version: one\n" + HEAD, Cause.NOT_A_VERSION, 1, "one"),
    ("version: 0\n" + HEAD, Cause.NOT_A_VERSION, 1, "0"),
    (HEAD + "moves: deal\n  h8h7", Cause.NOT_A_MOVE, 4, "h8h7"),
    (HEAD + "moves: " + "x" * 900_000, Cause.NOT_A_MOVE, 3, "x" * 37 + "..."),
    (HEAD + "moves: deal\n\n  H8-H8", CommonRefusal.SAME_PILE, 5, "H8-H8"),
    ("game: sieben bis as\ndeck: 7S\n 1X", Cause.NOT_A_CARD, 3, "1X"),
    ("game: sieben bis as\ndeck: 10S\n ts", Cause.SURPLUS_CARD, 3, "ts"),
    ("game: sieben bis as\ndeck: 2S", Cause.SURPLUS_CARD, 2, "2S"),
    (f"game: sieben bis as\ndeck: {SMALL_DECK.replace('QH', '')}", Cause.CARD_MISSING, 2, "QH"),
    (f"game: sieben bis as\ndeal: 2\ndeck: {SMALL_DECK}", Cause.DECK_IS_NOT_DEAL, 2, "2"),
    (HEAD + "#" * 1_000_000, Cause.TOO_LARGE, None, ""),
    (HEAD + "moves:" + "\ndeal" * 60_000, Cause.TOO_MANY_MOVES, 50_004, "deal"),
    # The first of these moves is illegal: they are counted before any is played.
    (HEAD + "moves:" + " a1-a1" * 50_000 + "\ndeal", Cause.TOO_MANY_MOVES, 4, "deal"),
]


@pytest.mark.parametrize(("text", "cause", "line", "word"), FAULTS, ids=[fault[1] for fault in FAULTS])
def test_a_fault_is_named_with_its_line_and_word(text, cause, line, word):
    error = refusal_of(text)
    assert (error.cause, error.line, error.word) == (cause, line, word)
    assert word in str(error)
    assert str(error).startswith(f"line {line}: ") == (line is not None)


def test_the_message_for_an_illegal_move():
    assert str(refusal_of(HEAD + "moves: deal h8-h8")) == "line 3: 'h8-h8' is not allowed: same pile"


def test_50_000_moves_are_read():
    assert parse_replay((HEAD + "moves: deal h8-h7" + " h7-h8 h8-h7" * 24_999).encode()).cursor == 50_000


def test_a_game_past_the_limit_is_written_without_its_circles():
    history = begun(moves=2).history
    for move in begun(moves=4).history.moves[2:] * 25_000 + [DEAL]:
        history.play(move)
    text = format_replay(history)
    assert "# 50000 moves that went in circles" in text
    assert parse_replay(text.encode()).position == history.position


def test_a_game_that_is_too_long_even_then_is_cut_and_says_so(monkeypatch):
    monkeypatch.setattr(notation, "MOST_MOVES", 100)
    text = format_replay(DECKED)
    assert f"# The last {DECKED.cursor - 100} moves are left out" in text
    assert parse_replay(text.encode()).moves == DECKED.moves[:100]


def test_files_that_cannot_be_read(tmp_path):
    (tmp_path / "large").write_bytes(bytes(1_000_001))
    causes = {"none": Cause.FILE_MISSING, ".": Cause.NOT_A_FILE, "\0": Cause.FILE_UNREADABLE}
    causes["large"] = Cause.TOO_LARGE
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
        causes["pipe"] = Cause.NOT_A_FILE
    for name, cause in causes.items():
        with pytest.raises(ReplayError) as caught:
            read_replay(Path(tmp_path, name))
        assert caught.value.cause == cause


def test_a_mangled_replay_is_a_game_or_one_printable_line():
    chance, outcomes = random.Random(1), set()
    sources = [format_replay(NUMBERED).encode(), GERMAN.encode(), ("version: 1\n" + GERMAN).encode("utf-16")]
    for _ in range(1500):
        data = bytearray(chance.choice(sources))
        for _ in range(chance.randint(1, 3)):
            at, origin = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
            insert = chance.choice([b"", chance.randbytes(2), data[origin : origin + 9], b"\n", b":", b"#"])
            data[at : at + chance.choice([0, 1, 2, 20])] = insert
        try:
            history = parse_replay(bytes(data))
        except ReplayError as error:
            outcome, message = error.cause, str(error)
            assert message.isprintable()
        else:
            outcome = "read"
            assert described(parse_replay(format_replay(history).encode())) == described(history)
        outcomes.add(outcome)
    assert outcomes > {"read", Cause.NOT_A_MOVE, Cause.NOT_A_CARD, Cause.UNKNOWN_GAME}


@pytest.mark.parametrize(
    "text",
    [
        "game: bildergalerie deal: 1994 # my best moves: deal h8-h7",
        "game: bildergalerie\ndeal: 1994 # my best moves: 1. deal 2. h8-h7",
        "game: bildergalerie deal: 1994 moves: deal # a fine start h8-h7",
    ],
)
def test_a_comment_on_joined_lines_never_cuts_the_moves_in_silence(text):
    with pytest.raises(ReplayError, match="may hide moves"):
        parse_replay(text.encode())


def test_a_harmless_comment_may_end_joined_lines():
    assert parse_replay(b"game: bildergalerie deal: 1994 moves: deal h8-h7 # well-played").cursor == 2


@pytest.mark.parametrize("move", ["w-f", "W -> F", "w to f", "w – f", "\n--\nw-f"])
def test_a_pile_without_a_number_is_typed_like_any_other(move):
    deck = pack_of()
    deck = " ".join(map(str, (*deck[1:29], deck[0], *deck[29:])))
    assert parse_replay(f"game: Klondike\ndeck: {deck}\nmoves: deal {move}".encode()).cursor == 2
