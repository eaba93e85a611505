from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from patience.cards.history import History
from patience.links import MOST_CHARACTERS, Link, LinkError, language_in, link_to, read_link
from patience.rules import GAMES, Move

PAGE = "https://example.org/cards/"
TODAY = date(2027, 1, 1)
GALLERY, QUEEN = GAMES["bildergalerie"], GAMES["koenigsbergerin"]


def read(tail):
    return read_link(PAGE + tail, TODAY)


def played():
    history = History.of_deal(QUEEN, 2)
    for move in ("t8-t1", "t2-t7", "t8-t1", "t8-t6", "t6-t8*2", "deal"):
        history.play(Move.parse(move))
    return history


@pytest.mark.parametrize(
    ("tail", "link"),
    [
        ("", Link()),
        ("?fbclid=abc#top", Link()),
        ("?game=koenigsbergerin", Link(QUEEN)),
        ("?Game=K%C3%B6nigsbergerin&amp;deal=1.994", Link(QUEEN, 1994)),
        ("?deal=1994).", Link(GALLERY, 1994)),
        ("?deal=#1994", Link(GALLERY, 1994)),
        ("#game=koenigsbergerin&deal=7", Link(QUEEN, 7)),
        ("?daily", Link(GALLERY, daily=TODAY)),
        ("?game=koenigsbergerin&daily=2026-12-24&classic", Link(QUEEN, daily=date(2026, 12, 24))),
        ("?daily=2027-01-02", Link(GALLERY, daily=date(2027, 1, 2))),
        ("?lang=de-AT", Link(language="de")),
        ("?classic", Link(classic=True)),
        ("?classic=1&deal=3", Link(GALLERY, 3, classic=True)),
        ("?classic=0", Link()),
        ("?classic=0.", Link()),
        ("?classic)", Link(classic=True)),
        ("?game=bildergalerie&daily.", Link(GALLERY, daily=TODAY)),
        ("?game=freecell&classic", Link(GAMES["freecell"])),
    ],
)
def test_links_as_people_write_them(tail, link):
    assert read(tail) == link


def test_the_form_of_our_links_stays():
    start = f"{PAGE}?game=koenigsbergerin"
    assert link_to(PAGE, played()) == f"{start}&deal=2"
    assert link_to(PAGE, played(), daily=TODAY) == f"{start}&daily=2027-01-01"
    replay = f"{start}&deal=2#moves=t8-t1+t2-t7+t8-t1+t8-t6+t6-t8%2A2+deal"
    assert link_to(PAGE, played(), daily=TODAY, with_moves=True) == replay


@pytest.mark.parametrize("deal", [2, None])
@pytest.mark.parametrize("cursor", [0, 5])
def test_a_replay_comes_back_up_to_its_cursor(deal, cursor):
    history = played()
    history.deal, history.cursor = deal, cursor
    replay = read_link(link_to(PAGE, history, with_moves=True), TODAY).replay
    assert (replay.deal, replay.deck, replay.moves) == (deal, history.deck, history.moves[:cursor])


@pytest.mark.parametrize(
    ("tail", "part", "word"),
    [
        ("?game=%3Cb%3E{0}", "game", "<b>{0}"),
        ("?game=" + "x" * 99, "game", "x" * 37 + "..."),
        ("?deal=0", "deal", "0"),
        ("?deal=1e9", "deal", "1e9"),
        ("?daily=2027-02-30", "daily", "2027-02-30"),
        ("?daily=2027-01-03", "daily", "2027-01-03"),
        ("?lang=../en", "lang", "../en"),
        ("#moves=deal", "deal", ""),
        ("?deal=2#moves=b6-a2+b6-a2", "moves", "b6-a2"),
        ("?deal=2#moves=b6-", "moves", "b6-"),
        ("?deal=2#moves=z9-a2", "moves", "z9-a2"),
        ("#deck=XX", "deck", "XX"),
        ("#deck=", "deck", ""),
    ],
)
def test_a_bad_link_names_its_fault(tail, part, word):
    with pytest.raises(LinkError) as refusal:
        read(tail)
    assert (refusal.value.part, refusal.value.word) == (part, word)


def test_no_link_is_read_or_written_past_the_limit():
    longest = "?x=".ljust(MOST_CHARACTERS - len(PAGE), "x")
    assert read(longest) == Link()
    with pytest.raises(LinkError, match="length"):
        read(longest + "x")
    history = played()
    history.moves *= 3000
    history.cursor = len(history.moves)
    with pytest.raises(LinkError, match="length"):
        link_to(PAGE, history, with_moves=True)


def test_a_bad_link_still_tells_its_language():
    assert language_in(f"{PAGE}?deal=x&lang=de#".ljust(2 * MOST_CHARACTERS, "x")) == "de"
    assert language_in(f"{PAGE}?lang=tlh") is None


@given(st.dictionaries(st.sampled_from(["game", "deal", "daily", "deck", "moves", "lang"]), st.text()))
def test_any_text_gives_a_link_or_a_short_refusal(fields):
    try:
        outcome = read("?" + "&".join(f"{name}={value}" for name, value in fields.items()))
    except LinkError as error:
        outcome = error
    assert isinstance(outcome, Link) or len(outcome.word) <= 40
