"""The main menu: the three areas of 1994, and beneath them the buttons for all that has been added."""

from collections.abc import Callable
from functools import partial
from textwrap import shorten
from typing import NamedTuple

from patience.art.cards import MINI_HEIGHT, mini_face
from patience.art.palette import BLACK, BLUE, DARK_GREY, WHITE, YELLOW
from patience.cards import Game
from patience.games import games_of_1994, listing_of

from ..widgets.arranging import columns, grid, split
from ..widgets.context import Context
from ..widgets.form import Form, PushButton
from ..widgets.geometry import Rect
from ..widgets.painter import CHAR_WIDTH, TITLE_HEIGHT, Painter
from ..widgets.screen import Action, Command
from .chooser import GameActions, learning_buttons
from .in_progress import draw_in_progress, spoken_title
from .welcome import draw_title

_AREA_NAMES = "program", "rules", "start"
_AREA_WIDTH, _AREA_GAP = 198, 11
_TALL_AREAS = Rect(4, 76, 374, 138), Rect(4, 222, 374, 210), Rect(4, 440, 374, 210)


class MenuActions(NamedTuple):
    program: dict[str, Action]  # by the name of the label, under [menu]
    games: GameActions
    all_games: Action
    resume: Callable[[Game], object]
    extras: list[Command]  # a button for each, on the wide screen, whose key bar is small
    commands: Callable[[], list[Command]]


class MainMenu(Form):
    """The main menu. Enter starts the game that was played last, which gets a button if it has none."""

    def __init__(self, context: Context, actions: MenuActions) -> None:
        super().__init__(context)
        self._actions = actions
        self._games = games_of_1994()
        self._last: Game | None = None
        self.lay_out()
        self.on_uncover()

    def lay_out(self) -> None:
        context, shape = self.context, self.context.shape
        strip = shape.main_area.row(116, 324) if context.classic else shape.main_area.row(79, 304)
        areas = shape.pick(
            strip.side_by_side([_AREA_WIDTH] * 3, _AREA_GAP),
            list(_TALL_AREAS),
            shape.main_area.row(84, 316).side_by_side([198, 350, 162], 6),
        )
        self._areas = dict(zip(_AREA_NAMES, areas, strict=True))
        whole = Rect(areas[0].x, areas[-1].bottom, areas[-1].right - areas[0].x, 0)
        self._more_games = whole.row(*shape.pick((10, 30), (10, 52), (12, 56)))
        self._extras = self._more_games.row(self._more_games.height + 6, shape.button_height)

    def on_uncover(self) -> None:
        context, before = self.context, self._last
        self._in_progress = [] if context.classic else context.store.games_in_progress()
        self._last = (None if context.classic else context.lobby.last_game()) or self._games[0]
        if self._last is not before:
            title = context.title_of(self._last)
            self.focus = [button.label.endswith(title) for button in self.buttons()].index(True)

    def commands(self) -> list[Command]:
        return self._actions.commands()

    def contents(self) -> list[str]:
        return [self.text("command.main_menu")]

    def buttons(self) -> list[PushButton]:
        context, actions, text = self.context, self._actions, self.text
        program = zip(self._places("program", len(actions.program)), actions.program.items(), strict=True)
        buttons = [PushButton(rect, text(f"menu.{name}"), action) for rect, (name, action) in program]
        for rect, game in zip(self._places("rules", len(self._games)), self._games, strict=True):
            if context.classic:
                buttons.append(PushButton(rect, context.title_of(game), partial(actions.games.rules, game)))
            else:
                buttons += learning_buttons(context, actions.games, game, self._names_and_buttons(rect)[1])
        buttons += map(self._start_button, self._places("start", len(self._games)), self._games)
        if not context.classic:
            buttons += self._more_games_buttons()
        if not (context.classic or context.shape.is_phone):
            places = columns(self._extras, len(actions.extras), _AREA_GAP)
            for rect, command in zip(places, actions.extras, strict=True):
                buttons.append(PushButton(rect, text(f"command.{command.name}"), command.action))
        return buttons

    def draw(self, painter: Painter) -> None:
        context = self.context
        painter.backdrop(context.table_colors)
        top, tile_size = (24, 10) if context.classic else (7, context.shape.pick(9, 8))
        draw_title(painter, context.shape.main_area.row(top, 0), tile_size)
        for name, area in self._areas.items():
            painter.window(area, context.text(f"menu.{name}"))
        if not context.classic:
            for rect, game in zip(self._places("rules", len(self._games)), self._games, strict=True):
                painter.bevel(rect.moved(1, 1), WHITE, WHITE)
                painter.bevel(rect, DARK_GREY, DARK_GREY)
                self._draw_names(painter, self._names_and_buttons(rect)[0], game)
        super().draw(painter)
        if not self.on_top:  # a grey dialog would melt into the grey buttons
            painter.dim()

    def _start_button(self, rect: Rect, game: Game) -> PushButton:
        start, face = partial(self._actions.games.start, game), partial(self._draw_game, game)
        spoken = spoken_title(self.context, game, game in self._in_progress)
        return PushButton(rect, self.context.title_of(game), start, draw_face=face, spoken=spoken)

    def _more_games_buttons(self) -> list[PushButton]:
        """The button "All games", and one for the last game if that is not one of 1994."""
        context, actions, room, last = self.context, self._actions, self._more_games, self._last
        label = self.text("command.all_games")
        all_games = PushButton(room, label, actions.all_games, color=YELLOW, draw_face=self._draw_all_games)
        if last is None or last in self._games:
            return [all_games]
        width, gap = context.shape.pick((_AREA_WIDTH, _AREA_GAP), (128, 6), (162, 6))
        left, right = split(room, (room.width - width - gap, 0), gap, beside=True)
        key, go = ("resume", actions.resume) if last in self._in_progress else ("again", actions.games.start)
        words = context.text(f"menu.{key}", game=context.title_of(last))
        lines = words.replace(": ", context.shape.pick(": ", ":\n", ":\n"))
        again = PushButton(
            right, words, partial(go, last), draw_face=lambda painter, face: painter.label(face, lines)
        )
        return [all_games._replace(rect=left), again]

    def _draw_all_games(self, painter: Painter, face: Rect) -> None:
        """Draw the label "All games", with as many of the other games' names as fit."""
        context, label = self.context, self.text("command.all_games")
        others = (game for game in context.games if game not in self._games)
        names = ", ".join(dict.fromkeys(map(context.family_of, others)))
        gap, taken = context.shape.pick((" ", len(label) + 2), ("\n", 0))
        names = shorten(names, face.width // CHAR_WIDTH - taken, placeholder=" ...")
        painter.label(face, f"{label}:{gap}{names}")

    def _draw_game(self, game: Game, painter: Painter, face: Rect) -> None:
        context, in_progress = self.context, game in self._in_progress
        words = 34 if in_progress else 16
        if context.shape.is_tall:
            left, right = columns(face, 2, 0)
            emblem, name = left.middle(left.width, MINI_HEIGHT), right.middle(right.width, words)
        else:
            both = face.middle(face.width, MINI_HEIGHT + 4 + words)
            emblem, name = split(both, (0, MINI_HEIGHT), 4, beside=False)
        painter.cards(emblem, [mini_face(card, context.deck_style) for card in listing_of(game).emblem], 3)
        painter.text(name.row(0, 16), context.title_of(game), BLACK, "center")
        if in_progress:
            draw_in_progress(painter, context, name)

    def _draw_names(self, painter: Painter, box: Rect, game: Game) -> None:
        """Draw the game's German name, and in another language its meaning."""
        meaning = self.text.of(game)("game.meaning")
        both = box.middle(box.width, 34 if meaning else 16)
        painter.text(both.row(0, 16), self.context.title_of(game), BLACK, "center")
        painter.text(both.row(-16, 16), meaning, BLUE, "center")

    def _names_and_buttons(self, place: Rect) -> tuple[Rect, Rect]:
        shape = self.context.shape
        return split(place.inset(4), (shape.pick(168, 168, 152), 40), 4, beside=shape.is_phone)

    def _places(self, area: str, count: int) -> list[Rect]:
        """The rectangles of an area's buttons: in one column, or in two if they would be too low."""
        shape, inside = self.context.shape, self._areas[area].inset(8, 0)
        top, gap = shape.pick((TITLE_HEIGHT + 10, 8), (TITLE_HEIGHT + 6, 6))
        room = inside.row(top, inside.height - top - 8)
        across = 1 if room.height >= count * shape.button_height else 2
        return grid(room, across, count // across, gap)
