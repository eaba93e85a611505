"""`Board`, the base class of all tables. It draws the cards, and takes the pointer and the keys."""

from collections.abc import Iterable
from functools import partial

from mouse.driver import ARROW, Cursor
from patience.art.cursors import CARD_SYMBOL
from patience.art.palette import GOLD, GREY
from patience.cards import Move, View
from patience.cards.game import Refusal
from patience.cards.history import History
from patience.cards.moves import DEAL, STOCK
from patience.games import table_of
from patience.session.hints import Remark
from patience.session.playback import Change
from patience.texts import Texts

from ..widgets.context import Context
from ..widgets.form import DIRECTIONS, ButtonScreen, PushButton
from ..widgets.geometry import Point, Rect
from ..widgets.notice import CARD_WEIGHT, SUBJECT_WEIGHT
from ..widgets.painter import Painter
from ..widgets.screen import Action, Screen
from .animation import Animation
from .cascade import Cascade
from .layout import Spot, TableLayout
from .layout_file import layout_of
from .marker import Marker
from .marks import Mark, card_marks, draw_marks, move_mark, source_marks
from .panel import PanelText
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
    panel_color = GREY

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
        self.marks: list[Mark] = []  # until the position deltas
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
        """Open the right button's menu, if there is one."""

    def status(self) -> tuple[dict[str, str], str]:
        """Return the last figures for the status panel, and its footnote."""
        raise NotImplementedError

    def deal_figure(self) -> dict[str, str]:
        """Return the first figure for the status panel."""
        return {"number": str(self.history.deal or "-")}

    def side_keys(self) -> list[list[str]]:
        """The keys of the commands that have a button beside the cards, in up to three rows."""
        raise NotImplementedError

    def panel_text(self) -> PanelText | None:
        return None

    def annotate(self) -> None:
        """Set the marks and the text that go with the position. Called when it or the layout has changed."""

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
        self.annotate()
        self.redraw()

    def show_move(self, change: Change, glide: bool = True) -> None:
        """Show a new move, play its sound, and say why the score has changed, if it has."""
        self.show(change, glide)
        context, position = self.context, self.view
        before, after = self.game.score_parts(change.before), self.game.score_parts(position)
        deltas = {part: after[part] - before[part] for part in after if after[part] != before[part]}
        dealt = len(change.before[STOCK]) != len(position[STOCK])
        context.sound("deal" if dealt else "home" if deltas else "move")
        if deltas and self.shows_score and not (self.has_panel or self.game.won(position)):
            remarks = [
                self.text(f"score.{part}_{'up' if points > 0 else 'down'}", points=f"{points:+}")
                for part, points in deltas.items()
            ]
            context.say("; ".join(remarks), kind="score")

    def mark_of(self, move: Move, color: int = GOLD) -> Mark:
        return move_mark(self.game, self.layout, self.view, move, color)

    def set_marks(self, arrows: list[Mark], reason: Iterable[Remark]) -> None:
        """Show the arrows, and frame the cards that the reason names."""
        self.marks = card_marks(self.layout, self.view, reason, arrows) + arrows

    def point_out(self, move: Move, notice: str = "", reason: Iterable[Remark] = ()) -> None:
        """Mark the move and the cards of its reason, with a notice that covers none of them."""
        self._passing_marks, self.animation = [], None
        self.set_marks([self.mark_of(move)], reason)
        if notice:
            self.context.say(notice, about=[rect for mark in self.marks for rect in mark.rects])

    def show_movable(self) -> None:
        self._show_sources(self.game.moves(self.view), "movable")

    def deal(self) -> None:
        self.selection.put_back()
        self._carry_out([DEAL])

    def put_back_or(self, action: Action) -> Action:
        """The action of Esc: put a lifted card back, or else run `action`."""
        return lambda: self.selection.put_back() if self.selection.lifted else action()

    # As a screen

    @property
    def cursor(self) -> Cursor | None:
        return CARD_SYMBOL if self.selection.lifted and not self.selection.dragged_by else ARROW

    @property
    def busy(self) -> bool:
        return self.animation is not None

    def buttons(self) -> list[PushButton]:
        by_key = {command.key: command for command in self.commands()}
        rows = [[by_key[key] for key in row] for row in self.side_keys() if row[0] in by_key]
        return side_buttons(self.layout, self.text, rows)

    def touch_targets(self) -> list[Rect]:
        """Include the piles, so that a tap on or just beside a card is never taken for one on a button."""
        piles = (rect.inset(-8) for rect in self.layout.pile_rects(self.view).values())
        return [*self.layout.deal_places(self.view), *super().touch_targets(), *piles]

    def occupied(self) -> list[tuple[Rect, int]]:
        position, layout = self.view, self.layout
        piles = []
        for pile, rect in layout.pile_rects(position).items():
            indices = rect.row(0, rect.height - layout.card.height + layout.card.strip)
            piles.append((rect, CARD_WEIGHT if position[pile] else _FIELD_WEIGHT))
            piles += [(indices, _INDEX_WEIGHT)] if position[pile] else []
        captions = [(rect, _FIELD_WEIGHT) for rect in layout.captions.values()]
        panel = [(layout.panel, SUBJECT_WEIGHT)] if self.has_panel else []
        beside = [layout.buttons, layout.status, *layout.deal_places(position)]
        return [*piles, *captions, *panel, *((rect, _BUTTON_WEIGHT) for rect in beside)]

    def describe(self) -> list[str]:
        marker = self.marker.spot(self.view) if self.marker.visible else None
        speech = Speech(self.text, self.game, self.view)
        marks, with_score = self._passing_marks or self.marks, not self.context.options.is_on("hide_clock")
        words = [panel.heading, *panel.sentences] if (panel := self.panel_text()) else []
        return [*words, self.caption, *speech.lines(marks, self.selection.lifted, marker, with_score)]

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
        self.annotate()

    def on_cancel(self) -> None:
        super().on_cancel()
        self.selection.put_back()
        self._deal_field_down = False
        self._passing_marks, self._hovered = [], None

    def draw(self, painter: Painter) -> None:
        context, position, selection = self.context, self.view, self.selection
        renderer = TableRenderer(painter, context, self.game, self.layout)
        lying = self.animation.position() if self.animation else position
        renderer.draw_piles(lying, selection.lifted if selection.dragged_by else None)
        if field := self.layout.deal_field:
            label = deal_label(field, self.text, self.game, position, not context.classic)
            drawing = partial(draw_deal_field, painter, field, label, self._deal_field_down)
            painter.cached(field, (label, self._deal_field_down), drawing)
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
        if text := self.panel_text():
            painter.raised(self.layout.panel, self.panel_color)
            text.draw(painter, self.layout.panel.inset(8, 4))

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
        marked = self.marker.spot(position) if self.marker.visible else None
        if marked:
            renderer.draw_marker(self.layout.rect_of(position, marked))
        if close_up := self._if_hard_to_read(marked) if marked else self._hovered:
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
        self.context.say(self.text(f"notice.{topic}" if self._passing_marks else f"notice.none_{topic}"))

    def _if_hard_to_read(self, spot: Spot | None) -> Spot | None:
        """Return the card if its fan is so tight that it needs a close-up."""
        view = self.view
        is_covered_face = spot and 1 < spot.size <= len(view[spot.pile]) - view.hidden(spot.pile)
        return spot if spot and is_covered_face and self.layout.hides_indices(view, spot.pile) else None

    def _lay_out(self) -> TableLayout:
        layout = layout_of(self.game, self.context.shape)
        return layout.with_panel() if self.has_panel else layout
