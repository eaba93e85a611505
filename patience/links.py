"""Links to the game in a browser: `page?game=NAME&deal=1995#moves=deal`."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import NamedTuple, TypeVar
from urllib.parse import parse_qsl, urlencode

from patience.cards import Card, Game
from patience.cards.history import History
from patience.cards.shuffle import parse_deal_number
from patience.games import DEFAULT_GAME, find_game, listing_of

from .replay import ReplayError
from .replay.lines import Text
from .replay.moves import play_moves
from .search.deals import daily_deals
from .texts import languages

MOST_CHARACTERS = 100_000
_LONGEST_VALUE = 40  # no name, number or move comes near, and a message has room for no more
_NO = ("0", "false", "no", "off")

T = TypeVar("T")


class LinkError(ValueError):
    """A link cannot be read. `part` is the name of a field, or "length"; `word` is what stood there."""

    def __init__(self, part: str, word: str) -> None:
        self.part = part
        self.word = word if len(word) <= _LONGEST_VALUE else word[: _LONGEST_VALUE - 3] + "..."
        super().__init__(f"the link's {part} cannot be {self.word!r}")


class Link(NamedTuple):
    """What a link opens: the first that is set of a replay, a daily deal, a deal, a lesson and a game."""

    game: Game | None = None
    deal: int | None = None
    daily: date | None = None
    replay: History | None = None
    language: str | None = None
    classic: bool = False
    lesson: bool = False


def link_to(page: str, history: History, daily: date | None = None, with_moves: bool = False) -> str:
    """Make a link to the deal, or to a replay of its moves up to the cursor. Raises LinkError if too long."""
    query: dict[str, object] = {"game": history.game.name}
    # Servers refuse a long query, but never see the fragment.
    fragment = {}
    if history.deal is None:
        fragment["deck"] = " ".join(map(str, history.deck))
    elif daily and not with_moves:
        query["daily"] = daily
    else:
        query["deal"] = history.deal
    if with_moves:
        fragment["moves"] = " ".join(map(str, history.moves[: history.cursor]))
    return _within_limit(f"{page}?{urlencode(query)}#{urlencode(fragment)}".removesuffix("#"))


def read_link(address: str, today: date) -> Link:
    """Read a link, ignoring unknown fields such as those for tracking. Raises LinkError."""
    fields = _fields(_within_limit(address))

    def read(part: str, parse: Callable[[str], T]) -> T | None:
        return _parsed(part, fields[part], parse) if part in fields else None

    link = Link(
        game=read("game", find_game),
        deal=read("deal", parse_deal_number),
        daily=read("daily", partial(_day, today)),
        language=read("lang", _language),
        classic=fields.get("classic", "no").lower() not in _NO,
        lesson=fields.get("lesson", "no").lower() not in _NO,
    )
    game = link.game or DEFAULT_GAME
    link = link._replace(classic=link.classic and listing_of(game).of_1994)
    if "moves" in fields or "deck" in fields:
        return link._replace(game=game, replay=_replay(game, link.deal, fields), classic=False)
    if link.daily and not daily_deals(game):
        raise LinkError("daily", fields["daily"])
    if link.daily:
        return link._replace(game=game, classic=False)
    return link._replace(game=game) if link.deal else link


def language_in(address: str) -> str | None:
    """The language that a link asks for, whatever else is wrong with it."""
    try:
        return _language(_fields(address[:MOST_CHARACTERS]).get("lang", ""))
    except ValueError:
        return None


def _within_limit(address: str) -> str:
    if len(address) > MOST_CHARACTERS:
        raise LinkError("length", str(len(address)))
    return address


def _fields(address: str) -> dict[str, str]:
    before, _, fragment = address.partition("#")
    pairs = parse_qsl(f"{before.partition('?')[2]}&{fragment}", keep_blank_values=True)
    fields = {_bare(name).lower().removeprefix("amp;"): _bare(value) for name, value in pairs}
    if fields.get("deal") == "":  # in "deal=#1994", the number has become the fragment
        fields["deal"] = _bare(fragment.partition("&")[0])
    return fields


def _bare(word: str) -> str:
    """The word without the punctuation that a link at the end of a sentence often takes along."""
    return word.rstrip(".,;:!?)]>'\" ").strip()


def _parsed(part: str, word: str, parse: Callable[[str], T]) -> T:
    if len(word) > _LONGEST_VALUE:
        raise LinkError(part, word)
    try:
        return parse(word)
    except ValueError:
        raise LinkError(part, word) from None


def _day(today: date, text: str) -> date:
    day = today if text.lower() in ("", "today") else date.fromisoformat(text)
    if (day - today).days > 1:  # the sender may live further east
        raise ValueError(text)
    return day


def _language(text: str) -> str:
    code = text.lower().replace("_", "-").partition("-")[0]
    if code not in languages():
        raise ValueError(text)
    return code


def _replay(game: Game, deal: int | None, fields: dict[str, str]) -> History:
    if deal:
        history = History.of_deal(game, deal)
    elif "deck" in fields:
        deck = [_parsed("deck", word, Card.parse) for word in fields["deck"].split()]
        if sorted(deck) != sorted(game.pack):
            raise LinkError("deck", fields["deck"])
        history = History(game, deck)
    else:
        raise LinkError("deal", "")
    try:
        return play_moves(
            history, [Text(0, word) for word in fields.get("moves", "").replace(",", " ").split()]
        )
    except ReplayError as error:
        raise LinkError("moves", error.word) from None
