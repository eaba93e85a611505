"""The main menu and its three areas."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from patience.art.cards import MINI_HEIGHT, MINI_MASK, MINI_WIDTH, mini_face
from patience.art.palette import BLACK, BLUE, DARK_GREY, DARK_RED, WHITE
from patience.cards import Game
from patience.games import games_of_1994, listing_of

from ..widgets.context import Context
from ..widgets.form import BUTTON_HEIGHT, Form, PushButton
from ..widgets.geometry import STAGE, Rect
from ..widgets.painter import TITLE_HEIGHT, Painter, text_width
from ..widgets.screen import Action, Command
from .welcome import draw_title

_AREA_NAMES = "program", "rules", "start"


class MenuActions(NamedTuple):
    program: dict[str, Action]  # by the name of the label, under [menu]
    rules: Callable[[Game], object]
    lesson: Callable[[Game], object]
    start: Callable[[Game], object]
    extras: list[Command]  # a button for each, beneath the areas
    commands: Callable[[], list[Command]]


class MainMenu(Form):
    def __init__(self, context: Context, actions: MenuActions) -> None:
        super().__init__(context)
        self._actions = actions
        strip = STAGE.row(116, 324) if context.classic else STAGE.row(96, 324)
        self._areas = dict(zip(_AREA_NAMES, strip.side_by_side([198] * 3, gap=11), strict=True))
        self.on_uncover()
        self.focus = len(self.buttons()) - len(games_of_1994())  # Enter starts the first game

    def on_uncover(self) -> None:
        self._in_progress = [] if self.context.classic else self.context.lobby.games_in_progress()

    def commands(self) -> list[Command]:
        return self._actions.commands()

    def buttons(self) -> list[PushButton]:
        context, actions, text = self.context, self._actions, self.context.text
        program = zip(self._places("program", len(actions.program)), actions.program.items(), strict=True)
        buttons = [PushButton(rect, text(f"menu.{name}"), action) for rect, (name, action) in program]
        for rect, game in zip(self._places("rules", len(games_of_1994())), games_of_1994(), strict=True):
            if context.classic:
                buttons.append(PushButton(rect, context.title_of(game), partial(actions.rules, game)))
            else:
                left, right = rect.inset(6).row(-34, 34).side_by_side([83, 83], gap=4)
                buttons.append(PushButton(left, text("button.rules"), partial(actions.rules, game)))
                buttons.append(PushButton(right, text("menu.lesson"), partial(actions.lesson, game)))
        for area, command in zip(
            self._areas.values(), [] if context.classic else actions.extras, strict=False
        ):
            rect = area.row(area.height + 10, BUTTON_HEIGHT)
            buttons.append(PushButton(rect, text(f"command.{command.name}"), command.action))
        for rect, game in zip(self._places("start", len(games_of_1994())), games_of_1994(), strict=True):
            start, face = partial(actions.start, game), partial(self._draw_game, game)
            buttons.append(PushButton(rect, context.title_of(game), start, draw_face=face))
        return buttons

    def draw(self, painter: Painter) -> None:
        context = self.context
        painter.backdrop(context.table_colors)
        draw_title(painter, top=24 if context.classic else 13, tile_size=10)
        for name, area in self._areas.items():
            painter.window(area, context.text(f"menu.{name}"))
        for rect, game in zip(
            self._places("rules", len(games_of_1994())),
            [] if context.classic else games_of_1994(),
            strict=False,
        ):
            painter.bevel(rect.moved(1, 1), WHITE, WHITE)
            painter.bevel(rect, DARK_GREY, DARK_GREY)
            self._draw_names(painter, rect.row(4, rect.height - 46), game)
        super().draw(painter)
        if not self.on_top:  # a grey dialog would melt into the grey buttons
            painter.dim()

    def _draw_game(self, game: Game, painter: Painter, face: Rect) -> None:
        both = face.middle(face.width, MINI_HEIGHT + (38 if game in self._in_progress else 20))
        cards = listing_of(game).emblem
        for place, card in zip(both.side_by_side([MINI_WIDTH] * len(cards), gap=3), cards, strict=True):
            painter.canvas.put_image(place.x, place.y, mini_face(card, self.context.deck_style), MINI_MASK)
        painter.text(both.row(MINI_HEIGHT + 4, 16), self.context.title_of(game), BLACK, "center")
        if game in self._in_progress:
            label = self.context.text("menu.in_progress")
            tag = both.row(-17, 17).middle(text_width(label) + 12, 17)
            painter.fill(tag, DARK_RED)
            painter.text(tag, label, WHITE, "center")

    def _draw_names(self, painter: Painter, box: Rect, game: Game) -> None:
        """The German name, and in another language its meaning."""
        meaning = self.context.text.of(game)("game.meaning")
        both = box.middle(box.width, 34 if meaning else 16)
        painter.text(both.row(0, 16), self.context.title_of(game), BLACK, "center")
        painter.text(both.row(-16, 16), meaning, BLUE, "center")

    def _places(self, area: str, count: int) -> list[Rect]:
        inside = self._areas[area].inset(8, 0)
        return inside.row(TITLE_HEIGHT + 10, inside.height - TITLE_HEIGHT - 18).stacked(count, gap=8)
