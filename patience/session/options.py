"""The player's options, and the other settings that the program remembers."""

from typing import Literal

from patience.storage.store import Store
from patience.texts import ORIGINAL_LANGUAGE, languages, system_language

_OFF_AT_FIRST, _ON_AT_FIRST = ("off", "on"), ("on", "off")

# The values of each option, with its default first. Names and values are stored, so they never change.
CHOICES = {
    "deals": ("any", "winnable", "easy", "medium", "hard"),
    "mark_targets": _OFF_AT_FIRST,
    "confirm_deal": _OFF_AT_FIRST,
    "auto_home": _OFF_AT_FIRST,
    "one_tap": _OFF_AT_FIRST,
    "warn_of_aid": _ON_AT_FIRST,
    "hide_clock": _OFF_AT_FIRST,
    "language": languages(),
    "back": ("medallion", "tartan", "night", "lattice"),
    "table": ("green", "blue", "red", "grey"),
    "four_colors": _OFF_AT_FIRST,
    "animation": ("on", "fast", "off", "slow"),
    "mirror": _OFF_AT_FIRST,
    "scale": ("auto", "1", "2", "3", "4", "fit"),
    "fullscreen": _OFF_AT_FIRST,
    "crt": _OFF_AT_FIRST,
    "sound": _OFF_AT_FIRST,
}
_DISPLAY_OPTIONS = ("scale", "fullscreen", "crt")  # they belong to the host, so --classic has them too


def scale_of(value: str) -> int | Literal["fit"] | None:
    """A value of the option "scale", as a host takes it."""
    return int(value) if value.isdigit() else "fit" if value == "fit" else None


class Options:
    """Stored settings. One with an unknown value falls back to its default."""

    def __init__(
        self, store: Store, language: str | None = None, classic: bool = False, reduced_motion: bool = False
    ) -> None:
        self._store = store
        self._stored = store.settings()
        self.classic = classic
        self._values = {name: values[0] for name, values in CHOICES.items()}
        self._values["language"] = system_language()
        if reduced_motion:
            self._values["animation"] = "off"
        if self._stored.get("winnable_only") == "on":  # release 1.0 had this switch in place of "deals"
            self._values["deals"] = "winnable"
        self._values |= {
            name: value for name, value in self._stored.items() if value in CHOICES.get(name, ())
        }
        if classic:
            for name in CHOICES.keys() - _DISPLAY_OPTIONS:
                self._values[name] = "off" if "off" in CHOICES[name] else CHOICES[name][0]
            self._values["language"] = ORIGINAL_LANGUAGE
        elif language is not None:
            if language not in languages():
                raise ValueError(f"{language!r} is not one of the languages: {', '.join(languages())}")
            self._values["language"] = language

    def __getitem__(self, name: str) -> str:
        return self._values[name]

    def is_on(self, name: str) -> bool:
        return self[name] != "off"

    def set(self, name: str, value: str) -> None:
        self._values[name] = value
        self.remember(name, value)

    def cycle(self, name: str) -> None:
        """Choose the option's next value."""
        values = CHOICES[name]
        self.set(name, values[(values.index(self[name]) + 1) % len(values)])

    def remembered(self, name: str) -> str:
        """A setting that the program keeps by itself, such as the last name entered; empty at first."""
        return self._stored.get(name, "")

    def remember(self, name: str, value: str) -> None:
        self._stored[name] = value
        self._store.set_setting(name, value)
