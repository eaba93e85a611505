"""The commands that the player has during a game, from the menus, the key bar or a key."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import NamedTuple

from patience.cards import Game
from patience.cards.moves import DEAL
from patience.cards.shuffle import parse_deal_number
from patience.session.game_session import Session

from ..screens.options import OptionsWindow
from ..screens.pause import Pause
from ..screens.statistics import StatisticsWindow
from ..table.game_table import GameTable
from ..widgets.context import Context
from ..widgets.dialog import Answers, Dialog, ask, tell
from ..widgets.menu import Menu, MenuLine, open_command_menu
from ..widgets.prompt import Prompt
from ..widgets.screen import Action, Command
from .coaching import Coaching
from .ending import Ending
from .practice import PracticeFlow
from .sharing import sharing_commands
from .viewing import Viewing, rules_command


class NextGame(NamedTuple):
    """The game for which another is given up."""

    label: str  # of the button that leads to it, under [answer]
    begin: Action


class GameFlow:
    """Runs a game's table and the dialogs over it.

    `begin` starts a deal of a game, or a random one. `again` starts these cards anew.
    """

    def __init__(
        self,
        context: Context,
        session: Session,
        viewing: Viewing,
        begin: Callable[[Game, int | None], object],
        again: Action,
    ) -> None:
        self.session = session
        self._context = context
        self._viewing = viewing
        self._begin = partial(begin, session.game)
        self._again = again
        self._following: NextGame | None = None
        self.table = GameTable(context, session, self)
        self._coaching = Coaching(self.table)

    def commands(self) -> list[Command]:
        key = partial(Command, place="key")
        return [
            *chain(*self._menu_groups()),
            Command("escape", "menu", self.table.put_back_or(self.open_full_menu)),
            key("m", "menu", self.open_full_menu),
            key("d", "deal", self.table.deal, bool(self.session.game.cards_per_deal)),
            *(each._replace(place="key") for each in sharing_commands(self._context, self.session.history)),
        ]

    def open_full_menu(self) -> None:
        """Open the menu of all commands, with those of the key bar and of the action menu."""
        moves, game, program = self._menu_groups()
        game = [each._replace(name="new_deal") if each.name == "new" else each for each in game]
        moves.append(Command("", "score", self._show_score))
        game.insert(-1, Command("", "abandon", self._ask_to_give_up))
        open_command_menu(self._context, moves, game, program, closing="resume")

    def open_action_menu(self) -> None:
        """Open the right button's menu, which has the four lines of the manual."""
        context, game = self._context, self.session.game
        actions: dict[str, Action | None] = {
            "score": self._show_score,
            "rules": rules_command(context, game).action,
            "abandon": self._ask_to_give_up,
            "resume": None,
        }
        Menu(context, [MenuLine(context.text(f"action.{name}"), actions[name]) for name in actions]).open()

    def on_dead_end(self) -> None:
        back: Answers = {"undo": self._as_aid(self._undo), "restart": self._as_aid(self._restart)}
        answers = back if self.session.history.cursor else {}
        context, game = self._context, self.session.game
        text, cause = context.text.of(game), f"dead_end.{game.refusal(self.session.history.view, DEAL)}"
        message = text(cause if text.has(cause) else "message.dead_end")
        answers |= {"end": self._ask_to_give_up, "look": None}
        Dialog(context, text("title.dead_end"), message, answers).open()

    def pause(self) -> None:
        Pause(self._context).open()

    def on_over(self) -> None:
        context, session, following = self._context, self.session, self._following
        if session.result is None:
            (following.begin if following else context.stack.go_home)()
            return
        ending = Ending(context, self._viewing, session.result, session.history.copy(session.history.cursor))
        if context.classic:
            ending.show_as_in_1994(then=following.begin if following else None)
        else:
            label, begin = following or self._next_deal(None)
            ending.show({label: begin, "same_deal": self._again})

    def give_up(self, following: NextGame | None = None) -> None:
        """End this game and show its result, which then leads to the `following` game."""
        self._following = following
        self.table.show(self.session.give_up(even_unbegun=self._context.classic and not following))
        if not self.table.animation:
            self.on_over()

    def replace_by_deal(self, deal: int | None) -> None:
        """Give this game up for that deal, or a random one, asking first if that would lose moves."""
        give_up = partial(self.give_up, self._next_deal(deal))
        if self.session.asks_before_giving_up():
            ask(self._context, "replace", {"yes": give_up, "no": None})
        else:
            give_up()

    def _next_deal(self, deal: int | None) -> NextGame:
        return NextGame("next_deal", partial(self._begin, deal))

    def _menu_groups(self) -> tuple[list[Command], list[Command], list[Command]]:
        """The commands that concern the next move, this game as a whole, and the program."""
        context, session, table, history = self._context, self.session, self.table, self.session.history
        in_menu = partial(Command, place="menu")
        redo = in_menu("ctrl+y", "redo", lambda: table.show_jump(session.redo()), history.can_redo)
        demo = self._as_aid(self._start_demo, always_ask=True)
        moves = [
            Command("ctrl+z", "undo", self._as_aid(self._undo), history.cursor > 0),
            redo._replace(other_keys=("ctrl+shift+z",)),
            Command("h", "hint", self._as_aid(self._coaching.give_hint)),
            in_menu("w", "winnable", self._as_aid(self._coaching.say_if_winnable)),
            in_menu("v", "demo", demo, not session.finish),
        ]
        game = [
            Command("p", "pause", self.pause, other_keys=("pause",)),
            Command("n", "new", partial(self.replace_by_deal, None)),
            in_menu("g", "deal_number", self._ask_deal_number),
            in_menu("r", "restart", self._as_aid(self._restart), history.cursor > 0),
            in_menu("q", "leave", context.stack.go_home),
        ]
        program = [
            rules_command(context, session.game),
            in_menu("o", "options", lambda: OptionsWindow(context).open()),
            in_menu("s", "statistics", self._show_statistics),
            in_menu("t", "sharing", lambda: open_command_menu(context, sharing_commands(context, history))),
        ]
        return moves, game, program

    def _show_statistics(self) -> None:
        puzzles = PracticeFlow(self._context, self._viewing.practise)
        StatisticsWindow(self._context, puzzles.start, self.session.game).open()

    def _show_score(self) -> None:
        tell(self._context, "score", score=self.session.game.score(self.session.history.position))

    def _ask_to_give_up(self) -> None:
        self.session.catch_up()
        if self.session.stuck or self.session.finish:
            self.give_up()
        else:
            ask(self._context, "abandon", {"yes": self.give_up, "no": None})

    def _ask_deal_number(self, typed: str = "") -> None:
        context = self._context

        def accept() -> None:
            try:
                deal = parse_deal_number(prompt.value)
            except ValueError:
                self._ask_deal_number(prompt.value)
                context.refuse(context.text("notice.bad_deal_number"))
            else:
                self.replace_by_deal(deal)

        title, message = context.text("title.deal_number"), context.text("message.deal_number")
        prompt = Prompt(context, title, message, {"ok": accept, "cancel": None}, limit=12, pad="1234567890")
        prompt.suggest(typed)
        prompt.open()

    # Aids

    def _as_aid(self, action: Action, always_ask: bool = False) -> Action:
        """Wrap the action, so that it first asks if it would turn an unaided game into an aided one."""

        def accept_for_good() -> None:
            self._context.options.set("warn_of_aid", "off")
            action()

        def run() -> None:
            if self.session.asks_before_aid(always_ask):
                for_good: Answers = {} if always_ask else {"always": accept_for_good}
                ask(self._context, "aid", {"yes": action, **for_good, "no": None})
            else:
                action()

        return run

    def _start_demo(self) -> None:
        demo = self.session.aids.demo()
        self.session.leave()
        self._viewing.open_demo(demo)

    def _undo(self) -> None:
        self.table.show_jump(self.session.undo())

    def _restart(self) -> None:
        self.table.show_jump(self.session.go_back_to(0))
