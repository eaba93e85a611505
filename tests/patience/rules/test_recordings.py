import pytest

from patience.rules import GAMES, Card, Move

from .recorded import FOLDER, recorded_games

RECORDED = [name for name in GAMES if any(FOLDER.glob(f"{name}.jsonl*"))]
RECORDS = [
    ("manual_example", 0),
    *((name, index) for name in RECORDED for index in range(len(recorded_games(name)))),
]


@pytest.mark.parametrize(("name", "index"), RECORDS)
def test_recorded_game_replays_exactly(name, index):
    record = recorded_games(name)[index]
    game = GAMES[record["game"]]

    def legal(position):
        return sorted(map(str, game.moves(position)))

    def crossed(position):
        return sorted(place for place in game.places if game.is_crossed(position, place))

    def face_down(position):
        return [position.face_down(column) for column in game.columns]

    position = game.start(map(Card.parse, record["deck"]))
    assert position.piles() == record["opening"]
    assert crossed(position) == record.get("opening_crossed", [])
    assert face_down(position) == record.get("opening_down", [0] * len(game.columns))
    for step in record["steps"]:
        assert legal(position) == step["legal"]
        position = game.play(position, Move.parse(step["move"]))
        assert position.piles() == step["position"]
        assert game.won(position) == step["won"]
        assert crossed(position) == step.get("crossed", [])
        assert face_down(position) == step.get("down", [0] * len(game.columns))
        if "score" in step:
            assert game.score(position) == step["score"]
    assert legal(position) == record["final_legal"]
    assert (game.score(position) == game.best_score) == record["won"]
