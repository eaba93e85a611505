"""`Board`: the cards on the screen, which the pointer and the keys can handle.

A *table* is a whole screen that is built on it: that of a game, a lesson, a replay or a review.
"""

from mouse.driver import ARROW, Cursor
from patience.art.cursors import CARD_SYMBOL
from patience.art.palette import GOLD
from patience.cards import Move, View
from patience.cards.game import Refusal
from patience.cards.history import History
from patience.cards.moves import DEAL, STOCK
from patience.games import table_of
from patience.session.playback import Change
from patience.texts import Texts

from ..widgets.context import Context
from ..widgets.form import DIRECTIONS, ButtonScreen, PushButton
from ..widgets.geometry import Point, Rect
from ..widgets.notice import CARD_WEIGHT, SUBJECT_WEIGHT
from ..widgets.painter import Painter
from ..widgets.screen import Action, Command, Screen
from .animation import Animation
from .cascade import Cascade
from .layout import Spot, TableLayout
from .layout_file import layout_of
from .marker import Marker
from .marks import Mark, draw_marks, move_mark, source_marks
from .renderer import TableRenderer
from .selection import Intent, Selection
from .sidebar import deal_label, draw_deal_field, draw_status, side_buttons
from .speech import Speech

LOOK_AT_THE_WIN = 0.6  # seconds before the celebration takes the screen

_PACES = {"off": 0.0, "fast": 0.5, "on": 1.0, "slow": 2.0}
_INDEX_WEIGHT, _BUTTON_WEIGHT, _FIELD_WEIGHT = 5 * CARD_WEIGHT, 5 * CARD_WEIGHT, 2


class Board(ButtonScreen):
    """Shows a history, and never changes it. A subclass passes the player's moves on, and calls `show`."""

    has_panel = False

    def __init__(self, context: Context, history: History) -> None:
        super().__init__(context)
        self.history = history
        self.game = history.game
        self.caption = context.title_of(self.game)
        self.layout = self._lay_out()
        self.selection = Selection(self)
        self.marker = Marker(self.game)
        self._position, self._view = history.position, history.view
        self.animation: Animation | None = None
        self.marks: list[Mark] = []  # until the position changes
        self._passing_marks: list[Mark] = []  # until the next click or key
        self._hovered: Spot | None = None
        self._deal_field_down = False

    @property
    def view(self) -> View:
        """The position without the places of unseen cards."""
        if self._position is not self.history.position:
            self._position, self._view = self.history.position, self.history.view
        return self._view

    @property
    def text(self) -> Texts:
        return self.context.text.of(self.game)

    @property
    def shows_score(self) -> bool:
        """Whether the score and the clock are on display."""
        return not (self.context.classic or self.context.options.is_on("hide_clock"))

    # What a subclass supplies

    def play(self, moves: list[Move], glide: bool = True) -> None:
        """Make these legal moves, which the player has asked for."""
        raise NotImplementedError

    def open_menu(self) -> None:
        raise NotImplementedError

    def status(self) -> tuple[dict[str, str], str]:
        """Return the last figures for the status panel, and its footnote."""
        raise NotImplementedError

    def deal_figure(self) -> dict[str, str]:
        return {"number": str(self.history.deal or "-")}

    def side_commands(self) -> list[list[Command]]:
        """Up to three rows of buttons beside the cards. Their labels are under [button]."""
        return []

    # What a subclass and the flows call

    def show(self, change: Change, glide: bool = True) -> None:
        """Show the position after a change, with the cards gliding there unless `glide` is false."""
        self.selection.on_change()
        self.marks, self._passing_marks, self._hovered = [], [], None
        pace = _PACES[self.context.options["animation"]] if glide else 0
        animation = (
            Animation(self.game, self.layout, change.views(), change.steps, pace) if change.steps else None
        )
        self.animation = None if animation is None or animation.over else animation
        self.redraw()

    def announce(self, change: Change) -> None:
        """Play the sound of the player's move, and say why the score has changed, if it has."""
        context, position = self.context, self.view
        before, after = self.game.score_parts(change.before), self.game.score_parts(position)
        changes = {part: after[part] - before[part] for part in after if after[part] != before[part]}
        dealt = len(change.before[STOCK]) != len(position[STOCK])
        context.sound("deal" if dealt else "home" if changes else "move")
        if changes and self.shows_score and not (self.has_panel or self.game.won(position)):
            remarks = [
                self.text(f"score.{part}_{'up' if points > 0 else 'down'}", points=f"{points:+}")
                for part, points in changes.items()
            ]
            context.say("; ".join(remarks), kind="score")

    def mark_of(self, move: Move, color: int = GOLD) -> Mark:
        return move_mark(self.game, self.layout, self.view, move, color)

    def point_out(self, move: Move, remark: str = "") -> None:
        """Draw an arrow for the move, with a remark that does not cover it."""
        self.marks, self._passing_marks, self.animation = [mark := self.mark_of(move)], [], None
        if remark:
            self.context.say(remark, about=mark.rects)

    def show_movable(self) -> None:
        self._show_sources(self.game.moves(self.view), "movable")

    def deal(self) -> None:
        self.selection.put_back()
        self._carry_out([DEAL])

    # As a screen

    @property
    def cursor(self) -> Cursor | None:
        return CARD_SYMBOL if self.selection.lifted and not self.selection.dragged_by else ARROW

    @property
    def busy(self) -> bool:
        return self.animation is not None

    def buttons(self) -> list[PushButton]:
        return side_buttons(self.layout, self.text, self.side_commands())

    def touch_targets(self) -> list[Rect]:
        """Include the piles, so that a tap on or just beside a card is never taken for one on a button."""
        piles = (rect.inset(-8) for rect in self.layout.pile_rects(self.view).values())
        return [*self.layout.deal_places(self.view), *super().touch_targets(), *piles]

    def occupied(self) -> list[tuple[Rect, int]]:
        position, layout = self.view, self.layout
        piles = []
        for pile, rect in self.layout.pile_rects(self.view).items():
            piles.append((rect, CARD_WEIGHT if position[pile] else _FIELD_WEIGHT))
            if position[pile]:  # the indices matter most
                piles.append(
                    (rect.row(0, rect.height - layout.card.height + layout.card.strip), _INDEX_WEIGHT)
                )
        captions = [(rect, _FIELD_WEIGHT) for rect in layout.captions.values()]
        panel = [(layout.panel, SUBJECT_WEIGHT)] if self.has_panel else []
        beside = [layout.buttons, layout.status, *layout.deal_places(position)]
        return [*piles, *captions, *panel, *((rect, _BUTTON_WEIGHT) for rect in beside)]

    def describe(self) -> list[str]:
        marker = self.marker.spot(self.view) if self.marker.visible else None
        speech = Speech(self.text, self.game, self.view)
        marks, with_score = self._passing_marks or self.marks, not self.context.options.is_on("hide_clock")
        return [self.caption, *speech.table(marks, self.selection.lifted, marker, with_score)]

    def celebration(self, then: Action) -> Screen | None:
        if table_of(self.game).get("win", {}).get("cards_bounce"):
            return Cascade(self.context, self.game, self.layout, self.view, then)
        return None

    def animate(self, seconds: float) -> None:
        if self.animation and self.animation.advance(seconds):
            self.redraw()
            if self.animation.over:
                self.animation = None

    def skip_animation(self) -> None:
        self.animation = None

    def on_press(self, point: Point, button: str) -> None:
        self._passing_marks, self.marker.visible = [], False
        self._deal_field_down = button == "left" and self.layout.deals_at(self.view, point)
        if not self._deal_field_down:
            self.animation = None  # a click means the cards as they lie after the last move
        if button == "right":
            self.open_menu()
            self._stack.top.on_motion(point)  # it starts on the line under the pointer
        elif button == "left":
            super().on_press(point, button)
            if self.button_at(point) is None:
                self._carry_out(self.selection.press(point, self.context.host.now, self.context.host.touch))
            else:
                self.selection.put_back()

    def on_motion(self, point: Point) -> None:
        super().on_motion(point)
        held = self.selection.lifted, self.selection.dragged_by
        self.selection.move(point)
        hovered = self._if_hard_to_read(self.layout.spot_at(self.view, point))
        if held != (self.selection.lifted, self.selection.dragged_by) or hovered != self._hovered:
            self._hovered = hovered
            self.redraw()

    def on_release(self, point: Point, button: str) -> None:
        if button == "left":
            self._deal_field_down = False
            intent, dragged = self.selection.release(point)
            self._carry_out(intent, glide=not dragged)
            super().on_release(point, button)

    def on_key(self, key: str) -> None:
        if key not in (*DIRECTIONS, "enter", " ", "b"):
            return
        self.animation = None
        if key not in DIRECTIONS:
            self._passing_marks = []
        if not self.marker.visible:
            self.marker.visible = True
            if self.selection.lifted:
                self.marker.go_to(*self.selection.lifted)
        elif key in DIRECTIONS:
            self.marker.step(self.view, self.layout, key, within_fans=not self.selection.lifted)
        elif key == "b" and (spot := self.selection.lifted or self.marker.spot(self.view)).size:
            self._carry_out(self.selection.best_place(spot))
        elif key != "b":
            self._carry_out(self.selection.choose(self.marker.spot(self.view)))

    def on_reshape(self) -> None:
        self.layout = self._lay_out()
        self.animation = None
        self.marks = [mark.laid_out(self.layout, self.view) for mark in self.marks if mark.spots]
        lifted = self.selection.lifted
        self.on_cancel()
        self.selection.lift(lifted)

    def on_cancel(self) -> None:
        super().on_cancel()
        self.selection.put_back()
        self._deal_field_down = False
        self._passing_marks, self._hovered = [], None

    def draw(self, painter: Painter) -> None:
        context, position, selection = self.context, self.view, self.selection
        renderer = TableRenderer(painter, context, self.game, self.layout)
        lying = self.animation.position() if self.animation else position
        renderer.draw_table(lying, selection.lifted if selection.dragged_by else None)
        if self.layout.deal_field:
            label = deal_label(self.layout.deal_field, self.text, self.game, position, not context.classic)
            draw_deal_field(painter, self.layout.deal_field, label, self._deal_field_down)
        if not context.classic:
            last_figures, footnote = self.status()
            figures = self.deal_figure() | {"score": str(self.game.score(position))} | last_figures
            if not self.shows_score:
                figures = {name: figures[name] for name in figures if name not in ("score", "time")}
            draw_status(painter, self.layout.status, self.text, figures, footnote)
        if not self.animation:
            self._draw_marks(renderer)
        self.draw_panel(painter)  # over the arrows, which would strike out its words
        super().draw(painter)
        if self.animation:
            for airborne in self.animation.in_the_air():
                renderer.draw_run(*airborne)
        else:
            self._draw_selection(renderer)

    def draw_panel(self, painter: Painter) -> None:
        """Draw the panel of a subclass that `has_panel`."""

    def _draw_marks(self, renderer: TableRenderer) -> None:
        position, lifted = self.view, self.selection.lifted
        if lifted and self.context.options.is_on("mark_targets"):
            for move in self.game.moves_from(position, *lifted):
                renderer.draw_outline(self.mark_of(move).rects[1], GOLD)
        draw_marks(renderer, self.layout, self.view, self._passing_marks or self.marks)

    def _draw_selection(self, renderer: TableRenderer) -> None:
        position, lifted = self.view, self.selection.lifted
        if lifted and self.selection.dragged_by:
            rect = self.layout.rect_of(position, lifted).moved(*self.selection.dragged_by)
            renderer.draw_run(position[lifted.pile][-lifted.size :], rect)
            return
        if lifted:
            renderer.draw_lifted(self.layout.rect_of(position, lifted))
        if self.marker.visible:
            renderer.draw_marker(self.layout.rect_of(position, self.marker.spot(self.view)))
        close_up = (
            self._if_hard_to_read(self.marker.spot(self.view)) if self.marker.visible else self._hovered
        )
        if close_up:
            renderer.draw_close_up(position, close_up)

    def _carry_out(self, intent: Intent, glide: bool = True) -> None:
        """Make the moves, show the cards that fit a space, or give the reason for a refusal."""
        game, view = self.game, self.view
        if isinstance(intent, Spot):
            moves = (move for move in game.moves(view) if move != DEAL)
            self._show_sources([m for m in moves if game.steps(view, m)[0].target == intent.pile], "fitting")
        elif isinstance(intent, Refusal):
            self.context.refuse(self.text(f"refusal.{intent}"))
        elif intent and (refusal := game.refusal(view, intent[0])):
            self.context.refuse(self.text(f"refusal.{refusal}", **game.refusal_figures(view, intent[0])))
        elif intent:
            self.play(intent, glide or len(intent) > 1)

    def _show_sources(self, moves: list[Move], topic: str) -> None:
        self.animation = None
        self._passing_marks = source_marks(self.game, self.layout, self.view, moves)
        self.context.say(
            self.context.text(f"notice.{topic}" if self._passing_marks else f"notice.none_{topic}")
        )

    def _if_hard_to_read(self, spot: Spot | None) -> Spot | None:
        """Return the card if its fan is so tight that it needs a close-up."""
        view = self.view
        is_covered_face = spot and 1 < spot.size <= len(view[spot.pile]) - view.hidden(spot.pile)
        return spot if spot and is_covered_face and self.layout.hides_indices(view, spot.pile) else None

    def _lay_out(self) -> TableLayout:
        layout = layout_of(self.game, self.context.shape)
        return layout.with_panel() if self.has_panel else layout
