"""The table in words, for a screen reader."""

from string import digits

from patience.cards import Card, Game, View
from patience.cards.card import SUITS
from patience.cards.game import Role
from patience.cards.moves import DEAL, STOCK
from patience.texts import Texts

from .layout import Spot
from .marks import Mark


class Speech:
    """Describes one position's piles, cards and marks."""

    def __init__(self, text: Texts, game: Game, view: View) -> None:
        self._text = text
        self._game = game
        self._view = view

    def lines(
        self, marks: list[Mark], lifted: Spot | None, marker: Spot | None, with_score: bool
    ) -> list[str]:
        """Return a line for each pile with its visible cards, and for each mark, lifted card and marker."""
        text, game = self._text, self._game
        pointers = {"lifted": lifted, "marker": marker}
        return [
            text("speech.keys"),
            *(f"{self._pile(pile)}: {self._contents(pile)}" for pile in (*game.places, *game.foundations)),
            *([self._stock()] if game.cards_per_deal else []),
            *([text("speech.score", score=game.score(self._view))] if with_score else []),
            *(self.mark(mark) for mark in marks if mark.spots),
            *(text(f"speech.{name}", spot=self.spot(spot)) for name, spot in pointers.items() if spot),
        ]

    def spot(self, spot: Spot) -> str:
        """Name a card and what lies on or under it, since nothing else is spoken while the marker moves."""
        if spot.pile == STOCK:
            return self._stock()
        text, cards = self._text, self._view[spot.pile]
        if not spot.size:
            return f"{self._pile(spot.pile)}, {text('speech.empty')}"
        words = [self._pile(spot.pile), self._card(cards[-spot.size]), *self._cross(spot.pile)]
        if spot.size > 1:
            words.append(text("speech.carries", count=spot.size - 1))
        elif spot.pile in self._game.columns and len(cards) > self._view.hidden(spot.pile) + 1:
            words.append(text("speech.lies_on", card=self._card(cards[-2])))
        return ", ".join(words)

    def mark(self, mark: Mark) -> str:
        if mark.arrow:
            source, target = map(self.spot, mark.spots)
            return self._text("speech.arrow", source=source, target=target)
        return self._text("speech.framed", spot=self.spot(mark.spots[0]))

    def _card(self, card: Card) -> str:
        rank = self._text("speech.ranks").split()[card.rank - 1]
        suit = self._text("speech.suits").split()[SUITS.index(card.suit)]
        return self._text("speech.card", rank=rank, suit=suit)

    def _contents(self, pile: str) -> str:
        game, down = self._game, self._view.face_down(pile)
        showing = {Role.COLUMN: len(game.pack), Role.WASTE: game.cards_per_deal}.get(game.role_of(pile), 1)
        words = [self._text("speech.face_down", count=down)] if down else []
        words += map(self._card, self._view[pile][down:][-showing:])
        return ", ".join(words + self._cross(pile)) or self._text("speech.empty")

    def _cross(self, pile: str) -> list[str]:
        return [self._text("speech.crossed")] if self._game.is_crossed(self._view, pile) else []

    def _stock(self) -> str:
        left = self._game.deals_left(self._view)
        turns_over = not (left or self._game.refusal(self._view, DEAL))
        return self._text("speech.stock_turns_over" if turns_over else "speech.stock", count=left)

    def _pile(self, pile: str) -> str:
        """Name a pile by the game's word for its row, or else by its role."""
        row = pile.rstrip(digits)
        key = f"speech.row_{row}"
        key = key if self._text.has(key) else f"speech.{self._game.role_of(pile).name.lower()}"
        return self._text(key, number=pile.removeprefix(row))
