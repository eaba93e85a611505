"""The texts that the player reads, in each language.

A language is a folder here, with short texts in TOML files and one file for each long text. A game has such a
folder of its own, `texts/LANGUAGE`, whose texts come first where that game is meant. In any text,
{{Click|Tap}} gives the words for mouse and keyboard, and those for a finger. Either may be empty or long.
"""

import datetime
import locale
import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from patience.cards import Game
from patience.cards.card import SUITS, Card
from patience.cards.game import folder_of

FOLDER = Path(__file__).parent
ORIGINAL_LANGUAGE = "de"
FALLBACK_LANGUAGE = "en"
_BY_DEVICE = re.compile(r"\{\{([^|]*)\|(.*?)\}\}(?!\})", re.DOTALL)


class Texts:
    """The texts of one language. Call it with "section.name" and the values for that text's {fields}."""

    def __init__(self, language: str, game: Game | None = None, touch: bool = False) -> None:
        if language not in languages():
            raise ValueError(f"{language!r} is not one of the languages: {', '.join(languages())}")
        self.language = language
        self.touch = touch
        self._folders = [FOLDER / language]
        self.labels = dict(_labels_in(FOLDER / language))  # with their fields unfilled
        if game:
            own = folder_of(game) / "texts"
            self._folders.insert(0, own / (language if (own / language).is_dir() else FALLBACK_LANGUAGE))
            self.labels |= (labels := _labels_in(self._folders[0]))
            variant = f"{game.name}."  # a section such as [VARIANT.game]
            self.labels |= {
                key.removeprefix(variant): labels[key] for key in labels if key.startswith(variant)
            }
        self.labels = {key: self._for_device(label) for key, label in self.labels.items()}

    def __call__(self, key: str, **values: object) -> str:
        return self.labels[key].format(**values)

    def of(self, game: Game) -> "Texts":
        """These texts, with the game's own in place of the general ones."""
        return texts_in(self.language, game, self.touch)

    def has(self, key: str) -> bool:
        return key in self.labels

    def key(self, name: str) -> str:
        """A key as its cap is labelled: "ctrl+z" is "Strg+Z" in German."""
        return "+".join(self.labels.get(f"key.{part}") or part.upper() for part in name.split("+"))

    def card(self, card: Card) -> str:
        """The card as its index shows it, such as "10♥"."""
        ranks = ["A", *map(str, range(2, 11)), *self("language.court_letters")]
        return ranks[card.rank - 1] + "♣♠♥♦"[SUITS.index(card.suit)]

    def date(self, day: datetime.date) -> str:
        return day.strftime(self("language.date"))

    def short_date(self, day: datetime.date) -> str:
        return self("language.short_date", day=day.day, month=self.month(day.month))

    def month(self, number: int) -> str:
        return self("daily.months").split()[number - 1]

    def has_document(self, name: str) -> bool:
        return any((folder / f"{name}.txt").is_file() for folder in self._folders)

    def document(self, name: str) -> str:
        """The long text in NAME.txt."""
        paths = (folder / f"{name}.txt" for folder in self._folders)
        return self._for_device(next(filter(Path.is_file, paths)).read_text(encoding="utf-8-sig"))

    def _for_device(self, text: str) -> str:
        return _BY_DEVICE.sub(r"\2" if self.touch else r"\1", text)


texts_in = cache(Texts)


@cache
def _labels_in(folder: Path) -> Mapping[str, str]:
    files = (tomllib.loads(path.read_text(encoding="utf-8-sig")) for path in sorted(folder.glob("*.toml")))
    return {key: label for sections in files for key, label in _flattened(sections)}


def _flattened(section: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in section.items():
        yield from (
            _flattened(value, f"{prefix}{name}.") if isinstance(value, dict) else [(prefix + name, value)]
        )


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(folder.name for folder in FOLDER.iterdir() if (folder / "labels.toml").is_file()))


def system_language() -> str:
    """The first of the user's languages that we have."""
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = next(filter(None, variables), None) or locale.setlocale(locale.LC_CTYPE)
    for name in wanted.split(":"):
        # Windows says "German_Germany", which `normalize` knows by its first word.
        code = locale.normalize(name.replace("-", "_").split("_")[0]).split("_")[0]
        if code in languages():
            return code
    return FALLBACK_LANGUAGE
