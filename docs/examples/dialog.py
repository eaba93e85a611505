"""Mode 03h: the set-up program that came with every game. It takes the mouse and the keyboard."""

from dataclasses import dataclass

from mouse.driver import Mouse
from vga import VGA, Rect, TextCanvas
from vga.host import Host, WindowHost

# An attribute is two hexadecimal digits: the background, and then the letters.
DESKTOP, BAR, WINDOW, FRAME, SHADOW = 0x71, 0x70, 0x70, 0x7F, 0x08
LIST, FOCUSED, BUTTON = 0x30, 0x3F, 0x2F
DIALOG = Rect(15, 5, 50, 14)
BUTTONS = {"OK": Rect(27, 16, 11, 1), "Cancel": Rect(42, 16, 11, 1)}


@dataclass
class Choice:
    """A list of radio buttons."""

    title: str
    options: list[str]
    area: Rect
    chosen: int = 0

    def draw(self, text: TextCanvas, focused: bool) -> None:
        x, y = self.area.x, self.area.y
        text.print(x, y - 1, self.title, FRAME if focused else WINDOW)
        text.fill_rect(*self.area, LIST)
        for row, option in enumerate(self.options):
            chosen = row == self.chosen
            text.print(
                x + 1,
                y + row,
                f"({'•' if chosen else ' '}) {option}",
                FOCUSED if chosen and focused else LIST,
            )
        if focused:
            text.show_cursor(x + 2, y + self.chosen)


class Dialog:
    def __init__(self) -> None:
        cards = ["No sound", "PC speaker", "AdLib", "Sound Blaster", "Gravis UltraSound", "Roland MT-32"]
        self.choices = [
            Choice("Sound card", cards, Rect(18, 8, 24, 6), chosen=3),
            Choice("Port", ["220h", "240h"], Rect(45, 8, 17, 2)),
            Choice("Interrupt", ["IRQ 5", "IRQ 7"], Rect(45, 12, 17, 2)),
        ]
        self.focus = 0
        self.answer = ""

    def draw(self, text: TextCanvas) -> None:
        text.fill_rect(0, 0, 80, 25, DESKTOP, "░")
        text.print(0, 0, "  ≡  SETUP 1.0".ljust(80), BAR)
        text.print(0, 24, " ↑↓ Choose │ Tab Next list │ Enter OK │ Esc Cancel".ljust(80), BAR)
        text.fill_rect(DIALOG.x + 2, DIALOG.y + 1, DIALOG.width, DIALOG.height, SHADOW, character=None)
        text.box(*DIALOG, FRAME, "double", title="Sound")
        for number, choice in enumerate(self.choices):
            choice.draw(text, focused=number == self.focus)
        for label, (x, y, width, _) in BUTTONS.items():
            text.print(x + 1, y, "▄".rjust(width) + "\n" + "▀" * width, WINDOW)
            text.print(x, y, label.center(width), BUTTON)

    def on_key(self, key: str) -> None:
        choice = self.choices[self.focus]
        match key:
            case "up" | "down":
                choice.chosen = (choice.chosen + (1 if key == "down" else -1)) % len(choice.options)
            case "tab" | "shift+tab":
                self.focus = (self.focus + (1 if key == "tab" else -1)) % len(self.choices)
            case "enter" | "escape":
                self.answer = "OK" if key == "enter" else "Cancel"

    def on_click(self, x: int, y: int) -> None:
        for number, choice in enumerate(self.choices):
            if choice.area.contains(x, y):
                self.focus, choice.chosen = number, y - choice.area.y
        for label, area in BUTTONS.items():
            if area.contains(x, y):
                self.answer = label


def run(host: Host) -> list[str]:
    """The chosen options, or none after Cancel."""
    text, mouse, dialog = TextCanvas(host.card), Mouse(host.card, host), Dialog()
    mouse.show()
    drawn = None
    while not (host.closed or dialog.answer):
        if drawn != (state := (dialog.focus, [choice.chosen for choice in dialog.choices])):
            drawn = state
            with mouse.hidden():
                dialog.draw(text)
        host.tick(idle=True)
        for x, y, button in iter(mouse.read_press, None):
            if button == "left":
                dialog.on_click(x, y)
        for key in iter(host.read_key, None):
            dialog.on_key(key)
    return [choice.options[choice.chosen] for choice in dialog.choices if dialog.answer == "OK"]


if __name__ == "__main__":
    with WindowHost(VGA(), title="Dialog") as window:
        print(", ".join(run(window)) or "Nothing was changed.")
