"""The table in words, for a screen reader."""

from patience.cards import Card, Game, View
from patience.cards.card import SUITS
from patience.cards.game import Role
from patience.cards.moves import STOCK
from patience.texts import Texts

from .layout import Spot
from .marks import Mark


class Speech:
    def __init__(self, text: Texts, game: Game, view: View) -> None:
        self._text = text
        self._game = game
        self._view = view

    def piles(self) -> list[str]:
        """A line for each. Of a column it names all open cards, and of another pile the top one."""
        game, view, lines = self._game, self._view, []
        for pile in (*game.places, *game.foundations, *([STOCK] if game.cards_per_deal else [])):
            down = view.face_down(pile)
            cards = view[pile][down:] if pile in game.columns else view[pile][down:][-1:]
            words = [*([self._text("speech.face_down", count=down)] if down else []), *map(self._card, cards)]
            words += [self._text("speech.crossed")] if game.is_crossed(view, pile) else []
            lines.append(f"{self._pile(pile)}: {', '.join(words) or self._text('speech.empty')}")
        return lines

    def spot(self, spot: Spot) -> str:
        if spot.pile == STOCK:
            return self._pile(STOCK)
        card = self._card(self._view[spot.pile][-spot.size]) if spot.size else self._text("speech.empty")
        return f"{self._pile(spot.pile)}, {card}"

    def mark(self, mark: Mark) -> str:
        if mark.arrow:
            source, target = map(self.spot, mark.spots)
            return f"{mark.label} {self._text('speech.arrow', source=source, target=target)}".strip()
        return self._text("speech.framed", spot=self.spot(mark.spots[0]))

    def _card(self, card: Card) -> str:
        rank = self._text("speech.ranks").split()[card.rank - 1]
        suit = self._text("speech.suits").split()[SUITS.index(card.suit)]
        return self._text("speech.card", rank=rank, suit=suit)

    def _pile(self, pile: str) -> str:
        role = self._game.role_of(pile)
        peers = {Role.COLUMN: self._game.columns, Role.FOUNDATION: self._game.foundations}.get(role)
        return self._text(
            f"speech.{role.name.lower()}", number=peers.index(pile) + 1 if peers else pile.upper()
        )
