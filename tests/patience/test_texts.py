import re
import tomllib
from collections import Counter
from string import Formatter

import pytest

from patience.cards.game import Refusal, folder_of
from patience.replay import Cause
from patience.rules import GAMES, Card, Move
from patience.texts import FOLDER, Texts, _flattened, languages, system_language
from vga import FONT_8X16

from .rules.positions import position_of

each_language = pytest.mark.parametrize("language", languages())
each_game = pytest.mark.parametrize("game", [None, *GAMES.values()], ids=["shared", *GAMES])


def documents(game):
    folder = folder_of(game) / "texts" if game else FOLDER
    return sorted({path.stem for path in folder.glob("*/*.txt")})


def fields_of(text):
    return {
        key: {field for _, field, _, _ in Formatter().parse(label) if field}
        for key, label in text.labels.items()
    }


def test_no_label_is_given_twice():
    for folder in {path.parent for path in FOLDER.parent.rglob("labels.toml")}:
        files = (tomllib.loads(path.read_text("utf-8")) for path in folder.glob("*.toml"))
        keys = Counter(key for sections in files for key, _ in _flattened(sections))
        assert [key for key in keys if keys[key] > 1] == [], folder


@each_language
@each_game
def test_every_label_is_there_with_the_same_fields(language, game):
    assert fields_of(Texts(language, game)) == fields_of(Texts("de", game))


@each_language
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_game_refusal_and_replay_error_has_its_text(language, game):
    modules = {ancestor.__module__ for ancestor in type(game).__mro__}
    kinds = [kind for kind in Refusal.__subclasses__() if kind.__module__ in modules]
    needed = {f"refusal.{reason}" for kind in kinds for reason in kind}
    needed |= {f"replay.{cause}" for cause in Cause} | {"game.title"}
    assert needed <= set(Texts(language, game).labels)
    assert "rules" in documents(game)


@each_language
@each_game
def test_every_long_text_has_the_same_blocks_and_diagrams(language, game):
    def skeleton(language, name):
        return re.findall(r"^(?:#|-|\||@[^|]*)", Texts(language, game).document(name), re.MULTILINE)

    for name in documents(game):
        assert skeleton(language, name) == skeleton("de", name)


@each_language
@each_game
def test_every_character_is_in_the_font(language, game):
    text = Texts(language, game)
    characters = set("".join([*text.labels.values(), *map(text.document, documents(game))])) - {"\n"}
    assert {character for character in characters if not FONT_8X16.has(character)} == set()


def test_a_variant_and_a_game_come_before_the_shared_texts():
    text = Texts("en")
    assert [text.of(GAMES[name])("game.title") for name in ("spider_1", "spider_2")] == [
        "Spider 1",
        "Spider 2",
    ]
    assert text.of(GAMES["spider_2"])("refusal.not_a_run") != text("refusal.not_a_run")


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "fr:de:en"}, "de"),
        ({"LANG": "German_Germany.1252"}, "de"),
        ({"LANG": "de-CH"}, "de"),
        ({"LANG": "ja_JP.UTF-8"}, "en"),
    ],
)
def test_the_systems_language_is_used_if_we_have_it(monkeypatch, variables, language):
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language() == language


def allowed(move, **piles):
    return lambda game: not game.refusal(position_of(game, **piles), Move.parse(move))


def forbidden(move, **piles):
    return lambda game: not allowed(move, **piles)(game)


def scores(points, **piles):
    return lambda game: game.score(position_of(game, **piles)) == points


def deals(cards, **expected):
    def holds(game):
        dealt = game.play(position_of(game, talon=" ".join(reversed(cards.split()))), Move.parse("deal"))
        return all(dealt[pile] == tuple(map(Card.parse, lying.split())) for pile, lying in expected.items())

    return holds


def opens(check):
    return lambda game: check(game, game.start(game.deck(2)))


# What the rules texts say in German and in English, and the game doing just that.
STATEMENTS = {
    "bildergalerie": [
        ("104 Karten", "104 cards", lambda game: len(game.pack) == 104),
        ("anfangs leer", "starts empty", opens(lambda game, start: not start["h1"])),
        ("nicht ersetzt", "not replaced", deals("AS 2H", h1="", h2="2H", out="AS")),
        ("2, 5, 8, Bube", "2, 5, 8, jack", allowed("h1-a1", a1="2H 5H 8H", h1="JH")),
        ("3, 6, 9, Dame", "3, 6, 9, queen", allowed("h1-b1", b1="3S 6S 9S", h1="QS")),
        ("4, 7, 10, König", "4, 7, 10, king", allowed("h1-c1", c1="4D 7D TD", h1="KD")),
        ("nichts auf sie legen", "build nothing on it", forbidden("h1-b1", b1="6D", h1="9D")),
        ("für immer liegen", "stays there for good", forbidden("a1-a2", a1="2H 5H")),
        ("Feld ihrer Reihe", "space in its own row", allowed("h1-c1", h1="4C")),
        ("drei Werte höher", "three ranks higher", allowed("a1-c1", a1="7C", c1="4C")),
        ("auf jedes freie Feld", "to any space", allowed("a1-b5", a1="KS")),
        ("freies Feld der Hilfsreihe", "a space in the reserve", allowed("h1-h2", h1="9H")),
        ("keine Karte in die Hilfsreihe", "No card may go down", forbidden("a1-h1", a1="KS")),
        ("beginnt oder fortsetzt", "start or continue", forbidden("h1-a1", h1="4C")),
        ("jederzeit geben", "deal at any time", allowed("deal", h1="2C", talon="5H")),
        ("zehnmal", "ten times", opens(lambda game, start: game.deals_left(start) == 10)),
        ("bringt 100 Punkte", "earns 100 points", scores(100, a1="2H 5H 8H JH", a2="JS")),
        ("kostet 20", "costs 20", scores(-40, h1="2H 3H")),
    ],
    "sieben_bis_as": [
        ("32 Karten", "32 cards", lambda game: len(game.pack) == 32),
        ("Jede 7 aus den Reihen", "each 7 in the rows", opens(lambda game, start: game.score(start) == 300)),
        ("Das Ass kommt zuletzt", "The ace comes last", allowed("b2-a2", a1="KS", b2="AS")),
        ("auf die 9 folgt", "follows the 9", allowed("r1-a2", a1="9H", a3="KC", r1="TH")),
        ("dem König vorangeht", "before the king", allowed("b1-a2", a1="9H", a3="KC", b1="QC")),
        ("hängen nicht zusammen", "do not join up", forbidden("c1-b1", a10="9H", c1="TH")),
        ("In die Reserve kommt keine", "back into the reserve", forbidden("a1-r2", r1="8H", a1="9H")),
        ("Karo 8 darf", "8 of diamonds may", allowed("a2-f", f4="7D", a2="8D")),
        ("muss sie warten", "must wait", forbidden("a2-f", f4="7D", a1="QC", a2="8D")),
        ("Vom linken Rand", "from the left edge", forbidden("b1-f", f4="7D", b1="8D")),
        ("eine 7 aus der Reserve", "a 7 in the reserve", forbidden("r2-f", r2="7D")),
        ("bleibt dort", "stays there", forbidden("f4-a1", f4="7D", a2="8D")),
        ("75 Punkte", "75 points", scores(150, f4="7D 8D")),
    ],
    "koenigsbergerin": [
        ("drei Karten offen", "three cards lie face up", opens(lambda game, start: len(start["t8"]) == 3)),
        ("erhält die nächste Karte", "gets the next card", deals("AC 5H 6H", f1="AC", t1="5H", t2="6H")),
        ("vom Ass bis zum König", "from ace to king", allowed("t1-f", f5="AH 2H", t1="3H")),
        ("einzeln", "one at a time", forbidden("t1-f*2", f5="AH 2H", f1="AC", t1="3H 2C")),
        ("bleibt dort", "stays there", forbidden("f5-t1", f5="AH 2H", t1="3S")),
        ("Rot und Schwarz", "red and black", allowed("t1-t2", t1="8H", t2="9S")),
        ("als Ganzes", "as a whole", allowed("t1-t2*3", t1="9S 8H 7C", t2="TD")),
        ("nur ihr Ende", "only its end", allowed("t1-t2*2", t1="9S 8H 7C", t2="9C")),
        ("leere Spalte", "empty column", allowed("t1-t2*2", t1="QC JD")),
        ("neunmal", "nine times", opens(lambda game, start: game.deals_left(start) == 9)),
        ("ein zehntes Mal", "a tenth deal", deals("AC AC", f1="AC", f2="AC", talon="")),
        ("25 Punkte", "25 points", scores(50, f5="AH 2H 3H", f1="AC")),
    ],
}


@pytest.mark.parametrize(
    ("name", "german", "english", "holds"),
    [(name, *rule) for name in STATEMENTS for rule in STATEMENTS[name]],
)
def test_the_game_does_what_its_rules_text_says(name, german, english, holds):
    for language, words in ("de", german), ("en", english):
        assert words in " ".join(Texts(language, GAMES[name]).document("rules").split())
    assert holds(GAMES[name])
