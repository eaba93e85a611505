"""The playing time of a game. It ranks wins, so unaided it runs exactly while the cards can be seen."""

from enum import Enum, auto

from patience.storage.records import SavedGame

_SECONDS_BEHIND_DIALOG = 8  # before the cards are hidden, so that the clock can stop
_SECONDS_AWAY = 5  # before the game pauses


class Sight(Enum):
    """How the player sees the cards."""

    CLEAR = auto()
    BEHIND_DIALOG = auto()
    UNATTENDED = auto()  # the window shows, but another one has the focus
    NONE = auto()  # it is minimised or covered


class Clock:
    """Counts a saved game's seconds. Unless `may_pause`, it never hides the cards or asks for a pause."""

    def __init__(self, saved: SavedGame, may_pause: bool) -> None:
        self.may_pause = may_pause
        self.sight = Sight.CLEAR
        self._seconds_of_sight = 0.0
        self._saved = saved

    def advance(self, seconds: float, sight: Sight, in_play: bool) -> None:
        """Let time pass. It counts only while the game is `in_play`, from the opening deal to the end."""
        if sight is not self.sight:
            self.sight, self._seconds_of_sight = sight, 0.0
        self._seconds_of_sight += seconds
        stands = sight is Sight.NONE or (sight is Sight.BEHIND_DIALOG and self._saved.aided)
        if in_play and not stands and not self.hides_cards:
            self._saved.seconds += seconds

    def note_input(self) -> None:
        """Put off the pause: somebody is there, though the window may not have the focus."""
        if self.sight is not Sight.BEHIND_DIALOG:
            self._seconds_of_sight = 0.0

    @property
    def hides_cards(self) -> bool:
        """Whether a dialog has covered an unaided game for so long that its cards are hidden."""
        covered = self.sight is Sight.BEHIND_DIALOG and self._seconds_of_sight > _SECONDS_BEHIND_DIALOG
        return covered and self.may_pause and not self._saved.aided

    @property
    def should_pause(self) -> bool:
        """Whether the player has left the window for a while."""
        away = self.sight in (Sight.UNATTENDED, Sight.NONE) and self._seconds_of_sight > _SECONDS_AWAY
        return away and self.may_pause
