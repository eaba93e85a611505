"""What the picture shows, as text for a screen reader."""

import re
from functools import cache

from patience.cards.card import SUITS, Card
from patience.texts import Texts
from vga.host.browser.dom import Js

from ..ui.widgets.context import Context
from ..ui.widgets.notice import Notice
from ..ui.widgets.screen import Screen

# Out of sight, but not `display: none`, which would silence it.
_UNSEEN = "position: fixed; top: 0; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%)"
_SECONDS_EMPTY = 0.3  # a reader speaks only changes to a region that it already knows
_CARD_OR_SUIT = re.compile(r"(?:\b\w{1,2})?[♣♠♥♦]")


class Voice:
    """A live region with a paragraph for each line. A reader speaks only the paragraphs that are new."""

    def __init__(self, canvas: Js) -> None:
        self._document = canvas.ownerDocument
        self._region = region = self._document.createElement("div")
        region.role, region.ariaLive, region.ariaAtomic = "log", "polite", "false"
        region.style.cssText = _UNSEEN
        canvas.after(region)
        self._paragraphs: dict[str, Js] = {}
        self._notice: Notice | None = None
        self._top: Screen | None = None
        self._speaks_from: float | None = None

    def say(self, lines: list[str], context: Context) -> None:
        """Make these lines the region's content. One that stays is not spoken again."""
        if self._speaks_from is None:
            self._speaks_from = context.host.now + _SECONDS_EMPTY
        if context.host.now < self._speaks_from:
            return
        for line in self._paragraphs.keys() - (set(lines) - self._to_repeat(context)):
            self._paragraphs.pop(line).remove()
        following = None
        for line in reversed(lines):
            if line.strip() and line not in self._paragraphs:
                paragraph = self._paragraphs[line] = self._document.createElement("p")
                paragraph.textContent = in_words(line, context.text)
                if following:
                    following.before(paragraph)
                else:
                    self._region.append(paragraph)
            following = self._paragraphs.get(line, following)

    def close(self) -> None:
        self._region.remove()

    def _to_repeat(self, context: Context) -> set[str]:
        """Return the lines to speak again: a repeated notice, and the focus on a new top screen."""
        notice, top = context.notice, context.stack.top
        lines = [notice.text] if notice and notice is not self._notice else []
        if top is not self._top:
            lines += top.describe()[-1:]
        self._notice, self._top = notice, top
        return set(lines)


def in_words(line: str, text: Texts) -> str:
    """Spell out the cards in a line. A reader would call "Q♠" "Q, black spade suit", or skip the symbol."""
    names = _names(text)
    return _CARD_OR_SUIT.sub(lambda found: names.get(found[0]) or found[0][:-1] + names[found[0][-1]], line)


@cache
def _names(text: Texts) -> dict[str, str]:
    names: dict[str, str] = {}
    for suit, suit_name in zip(SUITS, text("speech.suits").split(), strict=True):
        for rank, rank_name in enumerate(text("speech.ranks").split(), start=1):
            index = text.card(Card(rank, suit))
            names |= {index: text("speech.card", rank=rank_name, suit=suit_name), index[-1]: suit_name}
    return names
