"""From the lines of a replay to its fields, and from a field to its words."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .errors import MOST_MOVES
from .lines import Text

FIELD_NAMES = ("version", "game", "deal", "deck", "moves")

_FIELD = re.compile(r"([^\W\d]{1,30}) ?[:=](?!>) ?")
_FIELD_WITHIN_LINE = re.compile(rf"(?<=[ ,;])(?=(?:{'|'.join(FIELD_NAMES)}) ?[:=])", re.IGNORECASE)
_RULE = re.compile(r"[-=_*~ ]+")
_SIGNATURE_FOLLOWS = "--"
_PART_OF_A_REPLAY = re.compile(
    rf"(?:{'|'.join(FIELD_NAMES)}) ?[:=]|\W{{0,2}}\d{{0,9}}\W{{0,2}}"
    r"(?:deal\b|[a-z]\d\d? ?[-=>]|[a-z] ?[-=>]+ ?[a-z]\d{0,2}\b)",
    re.IGNORECASE,
)

_ARROW = re.compile(
    r"(?:(?<=\d)|(?<=\b[a-z])) ?(?:[-=]{0,3}>|-{1,3}|(?<= )(?:to|nach|auf)(?= )) ?(?=[a-z](?:\d|\b))",
    re.IGNORECASE,
)
_RUN_SIZE = re.compile(r"(?<=\d) ?[*x] ?(?=\d)", re.IGNORECASE)
# A bare number counts only at the start of a line: after a move it might be meant as the size of a run.
_MOVE_NUMBER = re.compile(r"(?<![^ ,;])\(?\d{1,9}[.:)]+|^\d{1,9} (?:- )?(?=[a-z])", re.IGNORECASE)
_WORD = re.compile(r"[^ ,;]+")


class Field(NamedTuple):
    """A name as it was written, and the text up to the next name, line by line."""

    line: int
    name: str
    value: list[Text]

    def words(self) -> Iterator[Text]:
        """The cards or moves, in the spelling of the rules."""
        for line, text in self.value:
            plain = _MOVE_NUMBER.sub(" ", _RUN_SIZE.sub("*", _ARROW.sub("-", text)))
            for match in _WORD.finditer(plain):
                if word := match[0].rstrip(".!?"):
                    yield Text(line, word)


def read_fields(lines: Iterable[Text]) -> list[Field]:
    """Whatever stands above the first field that we know is a title, and a mail's signature is the end."""
    fields: list[Field] = []
    previous = ""
    for line, text in lines:
        if not fields and not _starts_known_field(text):
            continue
        if previous == _SIGNATURE_FOLLOWS and not _PART_OF_A_REPLAY.match(text):
            break
        if _RULE.fullmatch(previous := text):
            continue
        for part in _FIELD_WITHIN_LINE.split(text):  # a chat program may have joined the lines
            if head := _FIELD.match(part):
                fields.append(Field(line, head[1], []))
            if value := part[head.end() if head else 0 :].strip(" ,;").rstrip("."):
                fields[-1].value.append(Text(line, value))
        if len(fields[-1].value) > MOST_MOVES:
            break  # with a word on each of these lines, the replay will be refused whatever follows
    return fields


def _starts_known_field(text: str) -> bool:
    head = _FIELD.match(text)
    return head is not None and head[1].lower() in FIELD_NAMES
