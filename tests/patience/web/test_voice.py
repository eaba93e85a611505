"""The game as a screen reader gets it: from Chromium's accessibility tree, and by the keyboard alone."""

import pytest

from patience.texts import Texts
from patience.web.voice import in_words


@pytest.mark.parametrize(
    ("language", "line", "spoken"),
    [
        ("en", "The 10♥ would bury the Q♠.", "The 10 of hearts would bury the queen of spades."),
        ("de", "B♣, D♦ und A♠", "Kreuz Bube, Karo Dame und Pik As"),
        ("en", "Only ♥ go here", "Only hearts go here"),
    ],
)
def test_cards_are_named_in_words(language, line, spoken):
    assert in_words(line, Texts(language)) == spoken
