"""The pause screen, which hides the cards while the clock is stopped."""

from patience.art.cards import CARD_HEIGHT, CARD_MASK, CARD_WIDTH, back
from patience.art.palette import BLACK, BLUE

from ..widgets.context import Context
from ..widgets.geometry import Point
from ..widgets.painter import Painter
from ..widgets.screen import Command, Screen


class Pause(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context.stack)
        self.context = context

    def commands(self) -> list[Command]:
        return [Command("p", "resume", self.close)]

    def describe(self) -> list[str]:
        return [self.context.text("command.pause"), self.context.text("notice.paused")]

    def on_press(self, point: Point, button: str) -> None:
        self.close()

    def on_key(self, key: str) -> None:
        self.close()

    def draw(self, painter: Painter) -> None:
        shape = self.context.shape
        panel = shape.main_area.middle(shape.pick(400, 364), 232)
        painter.backdrop(self.context.table_colors)
        painter.shadow(panel)
        painter.raised(panel)
        painter.text(panel.row(18, 48), self.context.text("command.pause"), BLUE, "center", scale=3)
        for place in panel.row(84, CARD_HEIGHT).side_by_side([CARD_WIDTH] * 5, gap=8):
            painter.canvas.put_image(place.x, place.y, back(self.context.options["back"]), CARD_MASK)
        painter.text(panel.row(-48, 32), self.context.text("notice.paused"), BLACK, "center")
