"""Groups the lines of a replay into fields, and splits a field into words."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import dropwhile
from typing import NamedTuple, TypeVar

from .errors import MOST_MOVES, Cause, ReplayError
from .lines import Text

T = TypeVar("T")

FIELD_NAMES = ("version", "game", "deal", "deck", "moves")
_LONGEST_VALUE = 100  # no name, number, card or move comes near, and normalising Unicode is not linear

_FIELD = re.compile(r"([^\W\d]{1,30}) ?[:=](?!>) ?")
_FIELD_WITHIN_LINE = re.compile(rf"(?<=[ ,;])(?=(?:{'|'.join(FIELD_NAMES)}) ?[:=])", re.IGNORECASE)
_RULE = re.compile(r"[-=_*~ ]+")

_CARD = r"(?:10|[2-9atjqk])[cshd]"
_LINE_OF_CARDS = re.compile(rf":? ?(?:{_CARD}(?:[ ,;.]+|$))++", re.IGNORECASE)
_CELLS_HEADING = re.compile(r"(?:found\w{0,9}|\w{0,9}cells|fc) ?:(.*)", re.IGNORECASE)
_NO_CARDS = re.compile(r"(?:[cshd] ?-? ?0|[-*, ])*+", re.IGNORECASE)

_SIGNATURE_FOLLOWS = "--"
_PART_OF_A_REPLAY = re.compile(
    rf"(?:{'|'.join(FIELD_NAMES)}) ?[:=]|\W{{0,2}}\d{{0,9}}\W{{0,2}}"
    r"(?:deal\b|[a-z]\d\d? ?[-=>]|[a-z] ?[-=>]+ ?[a-z]\d{0,2}\b)",
    re.IGNORECASE,
)
_MOVES_ONLY = re.compile(  # but not the initials of a name, which look like the standard notation
    r"(?: ?(?:deal|[a-z]\d*-[a-z]\d*\S*|(?:[1-9][1-9a-fh]|[a-e][1-9]|(?-i:[a-e]h))(?:v\w)?)\b)++",
    re.IGNORECASE,
)
_MOVE_AMONG_WORDS = re.compile(
    r"\bmoves ?[:=]|(?<!\S)(?:[a-z]\d\d?-[a-z]\d{0,2}|[a-z]-[a-z]\d\d?)\b", re.IGNORECASE
)
_ANOTHER_REPLAY = re.compile(r"game ?[:=]", re.IGNORECASE)

_ARROW = re.compile(
    r"(?:(?<=\d)|(?<=\b[a-z])) ?(?:[-=]{0,3}>|-{1,3}|(?<= )(?:to|nach|auf)(?= )) ?(?=[a-z](?:\d|\b))",
    re.IGNORECASE,
)
_RUN_SIZE = re.compile(r"(?<=\d) ?[*x] ?(?=\d)", re.IGNORECASE)
# A bare number counts only at the start of a line: after a move it might be meant as the size of a run.
_MOVE_NUMBER = re.compile(r"(?<![^ ,;])\(?\d{1,9}[.:)]+|^\d{1,9} (?:- )?(?=[a-z])", re.IGNORECASE)
_MOVE_NUMBER_AMONG_DIGITS = re.compile(r"(?<![^ ,;])\(?\d{1,9}[.:)]+(?= ?\w)")
_WORD = re.compile(r"[^ ,;]+")


class Field(NamedTuple):
    """A name as it was written, and the text up to the next name, line by line."""

    line: int
    name: str
    value: list[Text]
    is_unnamed: bool = False  # lines of cards with no "deck:" before them

    def words(self, digits_are_moves: bool = False) -> Iterator[Text]:
        """The cards or moves, without the numbers of a list, and with each arrow as a hyphen."""
        numbering = _MOVE_NUMBER_AMONG_DIGITS if digits_are_moves else _MOVE_NUMBER
        for line, text in self.value:
            plain = numbering.sub(" ", _RUN_SIZE.sub("*", _ARROW.sub("-", text)))
            for match in _WORD.finditer(plain):
                if word := match[0].rstrip(".!?").lstrip(":"):
                    yield Text(line, word)


def read_fields(lines: Iterable[Text], unnamed_deck: bool = False) -> list[Field]:
    """The fields between the title and the signature. With `unnamed_deck`, a line of cards starts a deck."""

    def starts_deck(text: str) -> bool:
        return unnamed_deck and bool(_LINE_OF_CARDS.fullmatch(text) or _CELLS_HEADING.match(text))

    fields: list[Field] = []
    body = dropwhile(lambda line: not (_starts_known_field(line.text) or starts_deck(line.text)), lines)
    for line, text in _without_signature(body):
        if starts_deck(text) and not (fields and fields[-1].name.lower() in ("deck", "moves")):
            fields.append(Field(line, "deck", [], is_unnamed=True))
        if _RULE.fullmatch(text):
            continue
        for part in _FIELD_WITHIN_LINE.split(text):  # a chat program may have joined the lines
            if (head := _FIELD.match(part)) and not _CELLS_HEADING.match(part):
                fields.append(Field(line, head[1], []))
                part = part[head.end() :]
            if heading := _CELLS_HEADING.match(part):  # solvers write the empty foundations and cells
                if not _NO_CARDS.fullmatch(heading[1]):
                    raise ReplayError(Cause.NOT_AN_OPENING, part, line)
            elif value := part.strip(" ,;").rstrip("."):
                fields[-1].value.append(Text(line, value))
        if len(fields[-1].value) > MOST_MOVES:
            break  # with a word on each of these lines, the replay will be refused whatever follows
    return fields


def parsed(parse: Callable[[str], T], word: Text, cause: Cause) -> T:
    """What `parse` makes of a word. If it raises ValueError, this raises a ReplayError with that cause."""
    if len(word.text) <= _LONGEST_VALUE:
        with suppress(ValueError):
            return parse(word.text)
    raise ReplayError(cause, word.text, word.line)


def _without_signature(lines: Iterable[Text]) -> Iterator[Text]:
    """Drop what follows a line "--", as in a mail, unless the replay goes on there."""
    held: list[Text] | None = None  # the lines since the "--"
    for line in lines:
        if held is None:
            held = [] if line.text == _SIGNATURE_FOLLOWS else None
            yield line
        elif (not held and _PART_OF_A_REPLAY.match(line.text)) or _has_moves(line):
            yield from (*held, line)
            held = None
        elif _ANOTHER_REPLAY.match(line.text):  # of a mail that is quoted beneath the signature
            return
        elif not _RULE.fullmatch(line.text):
            held.append(line)


def _has_moves(line: Text) -> bool:
    plain = " ".join(word.text for word in Field(line.line, "", [line]).words())
    has_moves = _MOVES_ONLY.fullmatch(plain) or _MOVE_AMONG_WORDS.search(plain)
    return bool(has_moves and not _ANOTHER_REPLAY.match(line.text))


def _starts_known_field(text: str) -> bool:
    head = _FIELD.match(text)
    return head is not None and head[1].lower() in FIELD_NAMES
