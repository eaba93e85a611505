import pytest

from patience.games import GAMES
from patience.search.deals import GRADES, daily_deals, graded_deals, read_deals
from tools import list_deals
from tools.surveys import grading


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(list_deals, "deals_folder", lambda game: tmp_path / "deals")
    monkeypatch.setattr(list_deals, "JOURNALS", tmp_path / "journals")
    return tmp_path / "deals"


def test_the_lists_hold_the_first_deals_that_are_won(folder):
    list_deals.main(["sieben_bis_as", "--nodes=9000", "--winnable=3", "--graded=3", "--daily=4", "--jobs=1"])
    assert read_deals(folder / "winnable.txt") == (1, 2, 3)
    assert sorted(read_deals(folder / f"{grade}.txt") for grade in GRADES) == [(1,), (2,), (3,)]
    assert read_deals(folder / "daily.txt") == daily_deals(GAMES["sieben_bis_as"])[:4]
    assert not any((folder.parent / "journals").iterdir())


def test_a_stopped_run_goes_on_from_its_journal(folder):
    journal = folder.parent / "journals" / "sieben_bis_as-lists" / "from-1-in-500"
    journal.parent.mkdir(parents=True)
    journal.write_text('sieben_bis_as, wins, 500 nodes\n{"deal": 1, "won": false}\n{"deal": 3, "w')
    list_deals.main(["sieben_bis_as", "--nodes=500", "--winnable=2", "--jobs=1"])
    assert read_deals(folder / "winnable.txt") == (2, 3)


def test_a_daily_list_is_never_overwritten(folder, capsys):
    list_deals.write_deals(folder / "daily.txt", [9, 7, 1, 8])
    with pytest.raises(SystemExit):
        list_deals.main(["sieben_bis_as", "--daily=1"])
    assert "may never change" in capsys.readouterr().err
    assert read_deals(folder / "daily.txt") == (1, 7, 8, 9)


def test_a_limit_that_wins_nothing_ends_the_run(folder):
    with pytest.raises(SystemExit, match="Only 0 of 50 deals were won"):
        list_deals.main(["sieben_bis_as", "--nodes=1", "--winnable=50", "--jobs=1"])
    assert not folder.exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("", "name a list to write"), ("--winnable 2 --graded 3", "needs 3 winnable deals, and there are 2")],
)
def test_a_bad_option_is_named(arguments, cause, folder, capsys):
    with pytest.raises(SystemExit):
        list_deals.main(["sieben_bis_as", *arguments.split()])
    assert cause in capsys.readouterr().err


def test_the_listed_grades_are_what_the_casual_player_finds():
    game = GAMES["sieben_bis_as"]
    easy, medium, hard = (
        [grading.examine(game, deal)["wins"] for deal in graded_deals(game, grade)[:5]] for grade in GRADES
    )
    assert min(easy) >= max(medium) >= min(medium) >= max(hard)
    assert sum(easy) > sum(hard)
