"""From the page's keys and typed text to the host's input. The browser keeps its own shortcuts."""

from collections.abc import Callable

from vga.host.browser.dom import Js, Listeners
from vga.host.events import Key, Typed
from vga.host.keys import FUNCTION_KEYS, MODIFIERS, NAMED_KEYS, characters, chord, is_foreign

_BROWSER_KEYS = frozenset({"f5", "f6", "f11", "f12"})  # reload, address, full screen, tools
_OUR_SHORTCUTS = frozenset({"ctrl+z", "ctrl+shift+z", "ctrl+y", "alt+enter"})
_NOT_REPEATED = FUNCTION_KEYS | {"enter", "escape", "pause", "alt+enter"}
_RENAMED = {"control": "ctrl", "meta": "ctrl"}

# With a font under 16 pixels, Safari would zoom in on the field.
_FIELD_STYLE = (
    "position: fixed; top: max(8px, env(safe-area-inset-top)); left: max(8px, env(safe-area-inset-left));"
    "height: 44px; padding: 0 8px; box-sizing: border-box; font: bold 16px monospace; border-radius: 0;"
    "outline: none;"
)
_UNSEEN = "opacity: 0; pointer-events: none"
# A phone's keyboard covers much of the picture, and with it perhaps the program's own echo.
_ECHO = "width: 256px; color: #fff; border: 2px inset #fff; background: #00a"
_BUTTON = (
    "width: 48px; color: transparent; border: 2px outset #fff; background: #aaa center no-repeat url("
    "\"data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='32' height='20' fill='none'"
    " stroke='black' stroke-width='2'%3E%3Cpath d='M1 1h30v18H1zM9 14h14'/%3E"
    "%3Cpath d='M5 6h22M5 10h22' stroke-dasharray='2'/%3E%3C/svg%3E\")"
)


class Keyboard:
    """Posts keys and text. Dead keys, input methods and a phone's keyboard type into an HTML field."""

    def __init__(
        self,
        canvas: Js,
        listeners: Listeners,
        post: Callable[..., None],
        switch_fullscreen: Callable[[], None],
    ) -> None:
        window = canvas.ownerDocument.defaultView
        self._document = window.document
        self._canvas = canvas
        self._post = post
        self._switch_fullscreen = switch_fullscreen
        self._held: dict[str, str] = {}  # by place, since Shift may change a key's name while it is down
        self._typing = self._touch = False
        self._text = ""  # the part of the field that the program knows of
        self._composing = False
        self._field = field = window.document.createElement("input")
        for name, value in ("autocomplete", "off"), ("autocorrect", "off"), ("enterkeyhint", "done"):
            field.setAttribute(name, value)
        listeners.add(window, "keydown", self._on_down)
        listeners.add(window, "keyup", self._on_up)
        listeners.add(field, "input", self._on_text)
        listeners.add(field, "compositionstart compositionend", self._on_composition)
        listeners.add(field, "focus blur", lambda event: self._style_field(event.type == "focus"))
        # The tap that calls the keyboard would leave the caret in the middle of the text.
        listeners.add(field, "click", lambda event: field.setSelectionRange(-1, -1))

    def set_typing(self, on: bool, touch: bool, label: str) -> None:
        """Add or remove the field. For a finger it is a button, as a phone's keyboard covers the picture."""
        if on == self._typing:
            return
        self._typing, self._touch, self._composing = on, touch, False
        if not on:
            if self._document.activeElement == self._field:
                self._canvas.focus()  # or a screen reader would fall back to the top of the page
            self._field.remove()
            return
        self._field.setAttribute("aria-label", label)
        self._field.value = self._text = ""
        self._style_field(focused=False)
        self._document.body.append(self._field)
        if not touch:
            self._field.focus()

    def echo(self, text: str) -> None:
        """Put the program's text into the field, for it may have refused a character or got one elsewhere."""
        if not self._composing:  # a change would end the composition, and its letters would come twice
            if text != self._field.value:
                self._field.value = text
            self._text = text
        elif self._text.startswith(text) and not self._text.endswith(text):
            self._text = text  # the rest was refused, so there is nothing of it to erase

    def _style_field(self, focused: bool) -> None:
        look = _ECHO if focused else _BUTTON
        self._field.style.cssText = _FIELD_STYLE + (look if self._touch else _UNSEEN)

    def _on_down(self, event: Js) -> None:
        if event.isComposing or not getattr(event, "key", None):
            return
        text, place = event.key, _place(event.code)
        name = _name(text, place)
        if len(name) == 1 or name in NAMED_KEYS or name in MODIFIERS:
            self._post(Key(self._held.setdefault(event.code, name), down=True))
        modifiers = _modifiers(event)
        if key := chord(name, modifiers):
            self._press(key, event, command="ctrl" in modifiers)
        elif len(text) == 1 and ("ctrl" in modifiers) == ("alt" in modifiers) and event.target != self._field:
            event.preventDefault()
            if not event.repeat:  # a program may take a letter for a command
                self._post(Typed(text, place))

    def _press(self, key: str, event: Js, command: bool) -> None:
        if key in _BROWSER_KEYS or (command and key.removeprefix("shift+") in NAMED_KEYS):
            return
        if key == "backspace" and self._text and event.target == self._field:
            return  # the field erases, and `_on_text` reports it
        if key in _OUR_SHORTCUTS or not key.startswith(("ctrl+", "alt+")):
            event.preventDefault()
        if event.repeat and key in _NOT_REPEATED:
            return
        if key == "alt+enter":
            self._switch_fullscreen()
        else:
            self._post(key)

    def _on_up(self, event: Js) -> None:
        # While Cmd is down, a Mac reports no other release.
        for code in list(self._held) if event.key == "Meta" else [event.code]:
            if name := self._held.pop(code, None):
                self._post(Key(name, down=False))

    def _on_composition(self, event: Js) -> None:
        self._composing = event.type == "compositionstart"

    def _on_text(self, _event: Js) -> None:
        """Post the change of the field. What an input method has rewritten is erased with Backspace."""
        old, self._text = self._text, "".join(characters(self._field.value))
        kept = max(length for length in range(len(old) + 1) if self._text.startswith(old[:length]))
        self._post(*["backspace"] * (len(old) - kept), *self._text[kept:])


def _place(code: str) -> str | None:
    """Return the letter that an American keyboard has there."""
    return code.removeprefix("Key").lower() if code.startswith("Key") else None


def _name(text: str, place: str | None) -> str:
    """Return the host's name for a key."""
    if len(text) == 1:
        return place if place and is_foreign(text) else text.lower()[0]
    name = text.lower().removeprefix("arrow")
    return _RENAMED.get(name, name)


def _modifiers(event: Js) -> set[str]:
    # A Mac's Option key types characters, as AltGr does elsewhere.
    types = event.altKey and len(event.key) == 1 and not event.key.isascii() and not is_foreign(event.key)
    down = {
        "ctrl": event.ctrlKey or event.metaKey,
        "alt": event.altKey and not types,
        "shift": event.shiftKey,
    }
    if event.getModifierState("AltGraph"):
        down |= {"ctrl": False, "alt": False}
    return {name for name, is_down in down.items() if is_down}
