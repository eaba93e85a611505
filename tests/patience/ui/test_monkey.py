import pytest

from .monkey import Monkey

pytestmark = pytest.mark.slow

SCREENS = (
    "Welcome MainMenu TextWindow HighScores PastGames DailyCalendar StatisticsWindow OptionsWindow GameTable "
    "ReplayTable ReviewTable LessonTable Menu CommandMenu "
    "Dialog Prompt ResultDialog Pause Thinking DemoTable Celebration Cascade Chooser"
)


def test_ten_thousand_random_events_reach_every_screen_and_break_nothing(tmp_path):
    monkey = Monkey(tmp_path, seed=1994)
    monkey.run(10_000, set(SCREENS.split()))
    assert set(monkey.screens) >= set(SCREENS.split())
