import hashlib

import numpy as np
import pytest

from patience.cards.shuffle import _split_mix_64, parse_deal_number
from patience.games import find_game
from patience.rules import GAMES, Card, Move

from .recorded import FOLDER

# The first cards, and a digest of all. These never change.
PINNED = {
    ("bildergalerie", 1): ("6H 7H JC 8C KD 7S 6D 8C", "d45bfb4808a5232e"),
    ("bildergalerie", 1994): ("TC 6S 8C 8C 6H 5H 6H JC", "9420354577b1fe33"),
    ("bildergalerie", 999999999): ("TD AS JC 8H 7H 9S 2H 7S", "8bcc4e5e15b059c5"),
    ("sieben_bis_as", 1): ("8D QS 9C JS 7D AD JH QH", "948d81dc72d95dc7"),
    ("sieben_bis_as", 1994): ("7D JH QH KC 9S AH KD 8S", "923d1992d382ddee"),
    ("sieben_bis_as", 999999999): ("9H 8H TC QS 8S KC TH AC", "86c6df8f412bb4aa"),
    ("koenigsbergerin", 1): ("6H 7H JC 8C KD 7S 6D 8C", "d45bfb4808a5232e"),
    ("koenigsbergerin", 1994): ("TC 6S 8C 8C 6H 5H 6H JC", "9420354577b1fe33"),
    ("koenigsbergerin", 999999999): ("TD AS JC 8H 7H 9S 2H 7S", "8bcc4e5e15b059c5"),
    ("klondike", 1994): ("JD AH JS 2H QH 2S KH 4H", "547a0a0abf02516c"),
    ("klondike_3", 1994): ("JD AH JS 2H QH 2S KH 4H", "547a0a0abf02516c"),
    ("spider_1", 1994): ("TS 6S 8S 8S 6S 5S 6S JS", "9f04d03d4d129afb"),
    ("spider_2", 1994): ("TS 6H 8S 8S 6S 5S 6S JS", "2791432b2893a64b"),
    ("spider_4", 1994): ("TC 6S 8C 8C 6H 5H 6H JC", "9420354577b1fe33"),
}


@pytest.mark.parametrize(("game", "deal"), PINNED)
def test_a_deal_number_deals_the_same_cards_for_ever(game, deal):
    cards = " ".join(map(str, GAMES[game].deck(deal)))
    assert (cards[:23], hashlib.sha256(cards.encode()).hexdigest()[:16]) == PINNED[game, deal]


def test_freecell_deals_as_microsoft_does():
    lines = (FOLDER / "freecell_deals.txt").read_text().splitlines()
    deals = [line.split() for line in lines if not line.startswith("#")]
    assert len(deals) == 9
    for number, *cards in deals:
        assert list(map(str, GAMES["freecell"].deck(int(number)))) == cards


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_numpys_integers_are_deal_numbers(game):
    assert game.deck(np.uint8(200)) == game.deck(np.int64(200)) == game.deck(200)


def test_the_generator_is_split_mix_64():
    numbers = _split_mix_64(1234567)
    assert [next(numbers), next(numbers)] == [6457827717110365317, 3203168211198807973]


def test_neighbouring_numbers_put_every_card_first_about_equally_often():
    game = GAMES["sieben_bis_as"]
    firsts = [game.deck(deal)[0] for deal in range(1, 3201)]
    assert all(60 < firsts.count(card) < 140 for card in game.pack)


@pytest.mark.parametrize("number", [0, -1, 10**9, 1.0, "7", None])
def test_only_deal_numbers_are_shuffled(number):
    with pytest.raises(ValueError, match="not a deal number"):
        GAMES["bildergalerie"].deck(number)


@pytest.mark.parametrize(
    "text", ["1234567", " 001234567 ", "#1234567", "1.234.567", "1,234,567", "1 234 567"]
)
def test_deal_numbers_are_read_as_people_write_them(text):
    assert parse_deal_number(text) == 1234567


@pytest.mark.parametrize("text", ["", "0", "-5", "1.5", "19 94", "1e3", "²", "1000000000", "9" * 5000])
def test_other_text_is_no_deal_number(text):
    with pytest.raises(ValueError, match="not a deal number"):
        parse_deal_number(text)


def test_a_wrong_deck_is_refused_by_naming_a_card():
    game = GAMES["sieben_bis_as"]
    with pytest.raises(ValueError, match="lacks a 7C"):
        game.start(game.pack[1:])
    with pytest.raises(ValueError, match="one 2H too many"):
        game.start([*game.pack, Card.parse("2H")])


@pytest.mark.parametrize(
    "name", ["Königsbergerin", "KOENIGSBERGERIN", "Ko\u0308nigsbergerin", "konigsbergerin"]
)
def test_a_game_is_found_however_its_umlaut_is_written(name):
    assert find_game(name) is GAMES["koenigsbergerin"]


@pytest.mark.parametrize("name", ["Sieben bis As", "sieben-bis-as", "SiebenBisAs"])
def test_a_game_is_found_however_its_words_are_joined(name):
    assert find_game(name) is GAMES["sieben_bis_as"]


def test_notation():
    assert Card.parse("10h") == Card.parse("TH") == Card(10, "H")
    assert [str(Move.parse(text)) for text in ("B4-C7", "t1-t2*3", "t1-t2*1", "Deal")] == [
        "b4-c7",
        "t1-t2*3",
        "t1-t2",
        "deal",
    ]
