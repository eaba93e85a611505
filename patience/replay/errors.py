"""Why a replay cannot be read."""

from enum import StrEnum, auto

from patience.cards.game import Game, Refusal
from patience.cards.shuffle import DEAL_NUMBERS

MOST_BYTES = 1_000_000
MOST_MOVES = 50_000
_LONGEST_WORD_SHOWN = 40


class Cause(StrEnum):
    FILE_MISSING = auto()
    NOT_A_FILE = auto()
    FILE_UNREADABLE = auto()
    TOO_LARGE = auto()
    TOO_MANY_MOVES = auto()
    NEWER_VERSION = auto()
    NOT_A_VERSION = auto()
    UNKNOWN_FIELD = auto()
    REPEATED_FIELD = auto()
    STRAY_TEXT = auto()
    GAME_MISSING = auto()
    UNKNOWN_GAME = auto()
    DEAL_MISSING = auto()
    NOT_A_DEAL_NUMBER = auto()
    NOT_A_CARD = auto()
    SURPLUS_CARD = auto()
    CARD_MISSING = auto()
    DECK_IS_NOT_DEAL = auto()
    NOT_AN_OPENING = auto()
    NOT_A_MOVE = auto()
    COMMENT_HIDES_MOVES = auto()


_EXPLANATIONS = {
    Cause.FILE_MISSING: "{} does not exist",
    Cause.NOT_A_FILE: "{} is a folder or a device, not a file",
    Cause.FILE_UNREADABLE: "{} cannot be read",
    Cause.TOO_LARGE: "the replay is larger than 1 MB",
    Cause.TOO_MANY_MOVES: f"{{}} is past the limit of {MOST_MOVES:,} moves",
    Cause.NEWER_VERSION: "format version {} needs a newer release of this program",
    Cause.NOT_A_VERSION: "{} is not a version number",
    Cause.UNKNOWN_FIELD: "{} is not one of the fields version, game, deal, deck and moves",
    Cause.REPEATED_FIELD: "{} is given twice",
    Cause.STRAY_TEXT: "{} belongs to no field; moves need 'moves:' before them",
    Cause.GAME_MISSING: "this is not a replay: it has no line that starts with 'game:'",
    Cause.UNKNOWN_GAME: "{} is not one of the games",
    Cause.DEAL_MISSING: "the replay has no line that starts with 'deal:' or 'deck:'",
    Cause.NOT_A_DEAL_NUMBER: f"{{}} is not a deal number from 1 to {DEAL_NUMBERS[-1]:,}",
    Cause.NOT_A_CARD: "{} is not a card",
    Cause.SURPLUS_CARD: "{} is one too many of that card for this game",
    Cause.CARD_MISSING: "{} is missing from the deck",
    Cause.DECK_IS_NOT_DEAL: "deal {} does not match the deck; give only one of the two",
    Cause.NOT_AN_OPENING: "{} is not part of an opening; a board must show the cards as they were dealt",
    Cause.NOT_A_MOVE: "{} is not a move",
    Cause.COMMENT_HIDES_MOVES: "the comment {} may hide moves; end its line where it ends",
}


class ReplayError(ValueError):
    """A replay cannot be read. The `cause` is a `Cause`, or the rule that forbids the move `word`."""

    def __init__(self, cause: Cause | Refusal, word: str = "", line: int | None = None) -> None:
        if len(word) > _LONGEST_WORD_SHOWN:
            word = word[: _LONGEST_WORD_SHOWN - 3] + "..."
        super().__init__(cause, word, line)
        self.cause = cause
        self.word = word
        self.line = line
        self.game: Game | None = None  # whose rule it is
        self.figures: dict[str, int] = {}  # that the rule's sentence may name
        self.example = ""  # of a move in that game, where the word is none

    def __str__(self) -> str:
        if isinstance(self.cause, Cause):
            explanation = _EXPLANATIONS[self.cause].format(repr(self.word))
        else:
            explanation = f"{self.word!r} is not allowed: {self.cause.replace('_', ' ')}"
        if self.example:
            explanation += f"; a move is written like {self.example}"
        return f"line {self.line}: {explanation}" if self.line else explanation
