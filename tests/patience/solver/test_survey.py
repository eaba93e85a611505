import pytest

from patience.cards import Move
from patience.cards.history import History
from patience.games import GAMES
from patience.search import deals
from patience.solver import Advice
from tools import survey
from tools.surveys import advising, pacing, runs


def test_a_survey_counts_each_outcome(capsys):
    survey.main(["Bildergalerie", "--first=500033", "--deals=5", "--nodes=5000", "--jobs=1"])
    rows = [line.split()[:3] for line in capsys.readouterr().out.splitlines()[1:4]]
    assert rows == [["won", "4", "80.0%"], ["lost", "1", "20.0%"], ["unknown", "0", "0.0%"]]


def test_advice_that_leads_in_a_circle_is_not_followed_for_ever():
    history = History.of_deal(GAMES["freecell"], 2)
    history.play(Move("t1", "c1"))
    there_and_back = Advice([Move("c1", "c2"), Move("c2", "c1")], 0.5)
    assert len(list(advising.follow(history, lambda _: there_and_back))) == 1


def test_the_hints_of_the_table_can_be_surveyed(capsys):
    survey.main(["sieben_bis_as", "--measure=hints", "--deals=1", "--jobs=1"])
    assert capsys.readouterr().out.splitlines()[1].split()[:2] == ["won", "1"]


def test_a_journal_saves_doing_a_deal_twice(tmp_path, capsys):
    journal = tmp_path / "journal.txt"
    arguments = ["sieben_bis_as", "--measure=advice", "--nodes=2000", "--jobs=1", f"--journal={journal}"]
    survey.main([*arguments, "--deals=1"])
    journal.write_text(journal.read_text().replace('"won": true', '"won": false') + '{"deal": 2, "wo')
    survey.main([*arguments, "--deals=2"])
    survey.main([*arguments, "--deals=2"])
    wins = [line.split()[2] for line in capsys.readouterr().out.splitlines() if line.startswith("won")]
    assert wins == ["100.0%", "50.0%", "50.0%"]
    assert len(journal.read_text().splitlines()) == 3


def test_another_file_is_not_taken_for_a_journal(tmp_path):
    (letter := tmp_path / "letter.txt").write_text("Dear Ada,")
    with pytest.raises(SystemExit, match="is not a journal of 'bildergalerie, solver, 2 s'"):
        survey.main(["bildergalerie", f"--journal={letter}"])
    assert letter.read_text() == "Dear Ada,"


def test_chances_are_set_against_the_wins_in_bands():
    records = [
        {"deal": 1, "won": True, "moves": 9, "seconds": [0.1], "chances": [0.5, 0.9, 1.0]},
        {"deal": 2, "won": False, "moves": 9, "seconds": [0.1], "chances": [0.4, 0.8]},
    ]
    assert [line.split() for line in advising.report(records)[-2:]] == [
        ["40%-60%", "2", "2", "45.0%", "50.0%"],
        ["80%-100%", "3", "2", "90.0%", "66.7%"],
    ]


def test_the_pace_of_each_kind_of_step_is_reported(capsys):
    survey.main(["sieben_bis_as", "--measure=pace", "--deals=1", "--nodes=500", "--jobs=1"])
    rows = [line.split() for line in capsys.readouterr().out.splitlines()[2:5]]
    assert [row[0] for row in rows] == ["solver", "hint", "review"]
    assert all(int(row[1]) > 0 for row in rows)


def test_a_frame_takes_ten_short_steps_or_one_long_one():
    assert pacing.seconds_at_table([1] * 600) == pacing.seconds_at_table([13] * 60) == 1
    assert pacing.seconds_at_table([50] * 60) == 3


def test_the_daily_deals_can_be_proved_again(capsys):
    game = GAMES["koenigsbergerin"]
    survey.main([game.name, "--listed=daily", "--deals=5", "--nodes=1000", "--jobs=1"])
    title, won, *_ = capsys.readouterr().out.splitlines()
    assert title.endswith(f"to {deals.daily_deals(game)[4]}")
    assert won.split()[:3] == ["won", "5", "100.0%"]


def test_the_interval_is_wilsons():
    assert runs.wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert runs.wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("skat", "'skat' is not one of the games"),
        ("bildergalerie --deals 0", "--deals: must be more than 0"),
        ("bildergalerie --seconds nan", "--seconds: must be more than 0"),
        ("bildergalerie --first 999999999", "the last deal number is 999,999,999"),
        ("bildergalerie --journal .", "--journal must name a file"),
        ("bildergalerie --listed easy --first 5000", "no deal from 5000 on is listed"),
    ],
)
def test_a_bad_option_is_named(arguments, cause, capsys):
    with pytest.raises(SystemExit):
        survey.main(arguments.split())
    assert cause in capsys.readouterr().err
