"""The pause screen, which hides the cards while the clock is stopped."""

from patience.art.cards import CARD_HEIGHT, back
from patience.art.palette import BLACK, BLUE

from ..widgets.any_key import AnyKeyScreen
from ..widgets.painter import Painter
from ..widgets.screen import Command


class Pause(AnyKeyScreen):
    def commands(self) -> list[Command]:
        return [Command("p", "resume", self.close)]

    def describe(self) -> list[str]:
        return [self.context.text("command.pause"), self.context.text("notice.paused")]

    def draw(self, painter: Painter) -> None:
        shape = self.context.shape
        panel = shape.main_area.middle(shape.pick(400, 364), 232)
        painter.backdrop(self.context.table_colors)
        painter.shadow(panel)
        painter.raised(panel)
        painter.text(panel.row(18, 48), self.context.text("command.pause"), BLUE, "center", scale=3)
        painter.cards(panel.row(84, CARD_HEIGHT), [back(self.context.options["back"])] * 5, gap=8)
        painter.text(panel.row(-48, 32), self.context.text("notice.paused"), BLACK, "center")
