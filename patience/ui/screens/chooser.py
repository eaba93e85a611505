"""All games, each in a small window with its emblem, its variants, its rules and its lesson."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from patience.art.cards import NARROW, face
from patience.art.palette import BLACK, DARK_RED, GREY, WHITE, YELLOW
from patience.cards import Game
from patience.games import listing_of, variants_of
from patience.session.lesson import bookmark_name, has_lesson, progress_of

from ..widgets.arranging import columns, grid, in_rows
from ..widgets.context import Context
from ..widgets.form import PushButton
from ..widgets.geometry import Rect
from ..widgets.painter import TITLE_HEIGHT, Painter
from ..widgets.window import Window
from .in_progress import draw_in_progress, spoken_title

_TILES = 6  # on a page
_MOST_VARIANTS = 3  # on a tile
_PLAY_HEIGHT = 44
_GAP = 4


class GameActions(NamedTuple):
    start: Callable[[Game], object]
    rules: Callable[[Game], object]
    lesson: Callable[[Game], object]


def learning_buttons(context: Context, actions: GameActions, game: Game, strip: Rect) -> list[PushButton]:
    """Return the buttons for the rules and for the lesson, if there is one."""
    taught = variants_of(game)[0]
    offers = {"button.rules": actions.rules} | ({"menu.lesson": actions.lesson} if has_lesson(taught) else {})
    buttons = []
    for rect, (key, action) in zip(columns(strip, len(offers), _GAP), offers.items(), strict=True):
        spoken = f"{context.text(key)}: {context.family_of(game)}"
        buttons.append(PushButton(rect, context.text(key), partial(action, game), spoken=spoken))
    if has_lesson(taught) and (bookmark := context.options.remembered(bookmark_name(game))):
        buttons[-1] = _with_progress(context, buttons[-1], *progress_of(taught, bookmark))
    return buttons


def _with_progress(context: Context, button: PushButton, step: int, steps: int) -> PushButton:
    """Mark a lesson that is half done: red like a game in progress, with a block for each step."""

    def draw_face(painter: Painter, face: Rect) -> None:
        both = face.middle(face.width, 20)
        painter.text(both.row(0, 16), button.label, WHITE, "center")
        widths = [min((face.width - 4) // steps - 1, 6)] * steps
        for number, block in enumerate(both.row(-3, 3).side_by_side(widths, 1), start=1):
            painter.fill(block, YELLOW if number <= step else BLACK)

    spoken = f"{button.spoken}, {context.text('menu.in_progress')}, {step}/{steps}"
    return button._replace(color=DARK_RED, draw_face=draw_face, spoken=spoken)


class Chooser(Window):
    """Lists the games, and opens at the one that was played last."""

    def __init__(self, context: Context, actions: GameActions) -> None:
        super().__init__(context)
        self._actions = actions
        families = dict.fromkeys(tuple(variants_of(game)) for game in context.games)
        tiles = [tile for family in families for tile in in_rows(family, _MOST_VARIANTS)]
        self._pages = [tiles[first : first + _TILES] for first in range(0, len(tiles), _TILES)]
        self.page_range = range(len(self._pages) if len(self._pages) > 1 else 0)
        last = context.lobby.last_game() or context.games[0]
        self.page = next(number for number, tile in enumerate(tiles) if last in tile) // _TILES
        self._in_progress = context.store.games_in_progress()
        self.lay_out()
        self.focus = [button.label for button in self.buttons()].index(context.title_of(last))

    @property
    def has_key_bar(self) -> bool:
        return not self.context.shape.is_tall

    def lay_out(self) -> None:
        """Sideways, the key bar stands in for the buttons at the foot, for which there is no height."""
        shape = self.context.shape
        room = shape.pick(
            shape.main_area.inset(12, 6), shape.screen.inset(4, 8).moved(-1, 0), shape.main_area.inset(8)
        )
        self._foot = room.row(-shape.button_height, shape.button_height)
        tiles = room if shape.is_sideways else room.row(0, room.height - shape.button_height - 10)
        across = shape.pick(3, 2)
        self._places = grid(tiles, across, _TILES // across, 8)

    def buttons(self) -> list[PushButton]:
        text, foot = self.text, self._foot
        buttons = []
        if not self.context.shape.is_sideways:
            buttons.append(PushButton(foot.middle(196, foot.height), text("command.main_menu"), self.close))
            buttons += self.turning_buttons(foot.column(0, 72), foot.column(-72, 72))
        for place, games in self._tiles():
            _, playing, learning = self._parts_of(place)
            buttons += map(self._play_button, columns(playing, len(games), 2), games)
            buttons += learning_buttons(self.context, self._actions, games[0], learning)
        return buttons

    def contents(self) -> list[str]:
        names = (self.context.family_of(games[0]) for games in self._pages[self.page])
        return [self.text("command.all_games"), ", ".join(names)]

    def draw(self, painter: Painter) -> None:
        context = self.context
        painter.backdrop(context.table_colors)
        for place, games in self._tiles():
            painter.window(place, context.family_of(games[0]))
            self._draw_felt(painter, self._parts_of(place)[0], games)
        super().draw(painter)
        if not self.on_top:  # a grey dialog would melt into the grey buttons
            painter.dim()

    def _tiles(self) -> list[tuple[Rect, Sequence[Game]]]:
        return list(zip(self._places, self._pages[self.page], strict=False))

    def _parts_of(self, tile: Rect) -> tuple[Rect, Rect, Rect]:
        """Return a tile's felt, its row of variants, and its row for the rules and the lesson."""
        height = self.context.shape.button_height
        inside = tile.inset(6).row(TITLE_HEIGHT - 2, tile.height - TITLE_HEIGHT - 10)
        play_height = max(height, _PLAY_HEIGHT)
        playing = inside.row(-height - _GAP - play_height, play_height)
        return inside.row(0, playing.y - inside.y - _GAP), playing, inside.row(-height, height)

    def _play_button(self, rect: Rect, game: Game) -> PushButton:
        context, in_progress = self.context, game in self._in_progress
        words = context.text.of(game)("game.variant") or context.text("menu.play")
        lines = "\n".join(words.split(maxsplit=1)) if len(variants_of(game)) > 1 else words
        return PushButton(
            rect,
            context.title_of(game),
            partial(self._actions.start, game),
            color=DARK_RED if in_progress else GREY,
            draw_face=lambda painter, face: painter.label(face, lines, WHITE if in_progress else BLACK),
            spoken=spoken_title(context, game, in_progress),
        )

    def _draw_felt(self, painter: Painter, felt: Rect, games: Sequence[Game]) -> None:
        context, cards = self.context, listing_of(games[0]).emblem
        painter.sunken(felt, context.table_colors.felt)
        meaning = context.text.of(games[0])("game.meaning")
        in_progress = any(game in self._in_progress for game in games)
        both = felt.middle(felt.width, NARROW.height + (20 if meaning or in_progress else 0))
        painter.cards(both, [face(card, context.deck_style, NARROW) for card in cards], _GAP)
        if in_progress:
            draw_in_progress(painter, context, both)
        else:
            painter.text(both.row(-17, 17), meaning, WHITE, "center", shadow=BLACK)
