"""The host itself: it keeps the time, and follows the page's state."""

import time
from collections.abc import Callable

from vga import VGA, Frame
from vga.errors import HostError
from vga.host.base import Host
from vga.host.browser.dom import Js, Listeners, ignore_refusal, lasting
from vga.host.browser.keyboard import Keyboard
from vga.host.browser.picture import Picture
from vga.host.browser.pointing import Pointing
from vga.host.browser.sound import Sound
from vga.host.browser.uploads import Uploads
from vga.host.events import Input
from vga.host.speaker import Notes
from vga.host.viewport import Scale
from vga.rect import Rect

_DOZE_AFTER_SECONDS = 1.0
_DOZE_MILLISECONDS = 100  # between steps; any input ends it at once


class BrowserHost(Host):
    """Shows the card on a `<canvas>`, which is as large as its parent element allows.

    A page must never wait, so `tick` returns at once, and `run` takes the place of the program's loop.
    """

    def __init__(self, card: VGA, canvas: Js, *, scale: Scale = None) -> None:
        super().__init__(card, scale)
        if not hasattr(canvas, "getContext") or not canvas.parentElement:
            raise HostError(f"a browser host needs a <canvas> that is on the page, not {canvas!r}")
        self._opened = time.monotonic()
        self._picture = Picture(canvas)
        self._window = window = self._picture.window
        self._document = window.document
        self._listeners = listeners = Listeners()
        self._pointing = Pointing(self._picture, listeners, self.post)
        self._keyboard = Keyboard(canvas, listeners, self.post, self._switch_fullscreen)
        self._uploads = Uploads(window, listeners, self.post)
        self._sound = Sound(window, listeners)
        self._step: Callable[[], object] = lambda: None
        self._on_end: Callable[[Exception | None], object] | None = None
        self._frame_callback = lasting(self._on_frame)
        self._wake_callback = lasting(self._wake)
        self._doze_timer: int | None = None
        self._frame_request: int | None = None
        self._idle = self._in_step = self._fullscreen_waits = False
        self._due = self._last_input = 0.0
        self.visible = not self._document.hidden
        self.touch = window.matchMedia("(pointer: coarse)").matches
        self.can_fullscreen = bool(getattr(self._document, "fullscreenEnabled", False))
        self._motion_wish = window.matchMedia("(prefers-reduced-motion: reduce)")
        self._look_around()
        listeners.add(window, "focus blur", self._on_focus)
        listeners.add(window, "pointerdown pointerup keydown", self._on_gesture)
        listeners.add(window, "pagehide", self._on_leaving)
        listeners.add(window, "resize", lambda _event: self.post())
        listeners.add(canvas, "contextrestored", lambda _event: self.invalidate())
        listeners.add(self._document, "visibilitychange", self._on_visibility)
        listeners.add(self._document, "fullscreenchange", self._on_fullscreen)

    @property
    def now(self) -> float:
        return time.monotonic() - self._opened

    def run(
        self, step: Callable[[], object], on_end: Callable[[Exception | None], object] | None = None
    ) -> None:
        """Call `step`, which ticks the host, now and then 60 times a second. This returns at once.

        It ends when the host closes, the page is left or `step` raises. `on_end` gets the error, if any.
        """
        self._step, self._on_end = step, on_end
        self._on_frame()

    def tick(self, idle: bool = False) -> None:
        self._idle = idle
        if not self.closed:
            self._pointing.poll()
            self.deliver()
            self._look_around()
            if self._picture.fit(self.scale, self.crt):
                self._pointing.forget_fingers()  # the picture has moved from under them
                self.invalidate()
        self.present()
        self.card.tick()

    def present(self) -> None:
        """A browser shows nothing before a step has ended, so only the step's last picture is drawn."""
        if not self._in_step:
            super().present()

    def post(self, *inputs: Input) -> None:
        super().post(*inputs)
        self._last_input = self.now
        self._wake()

    def show(self, frame: Frame, areas: list[Rect]) -> None:
        self._picture.show(frame, areas)

    def play(self, notes: Notes) -> None:
        self._sound.play(notes)

    def silence(self) -> None:
        self._sound.silence()

    def set_fullscreen(self, on: bool) -> None:
        """Browsers allow it only just after a click or a key, so it may come with the next of these."""
        self._fullscreen_waits = on and self.can_fullscreen and not self.fullscreen
        if self._fullscreen_waits:
            ignore_refusal(self._document.documentElement.requestFullscreen())
        elif not on and self.fullscreen:
            ignore_refusal(self._document.exitFullscreen())

    def set_captured(self, on: bool) -> None:
        super().set_captured(on)
        self._pointing.set_captured(self.captured)

    def set_typing(self, on: bool, text: str | None = None, label: str = "Keyboard") -> None:
        """Say whether text is being entered. Dead keys, input methods and a phone's keyboard need that.

        Give the `text` so far after each tick, and the device's own field, named `label`, shows the same.
        """
        self._keyboard.set_typing(on, self.touch, label)
        if on and text is not None and not (self._inputs or self._keys):
            self._keyboard.echo(text)

    def limit_long_press(self, counts_at: Callable[[int, int], bool]) -> None:
        """A resting finger is the right button only at the pixels where `counts_at(x, y)`."""
        self._pointing.long_press_at = counts_at

    def ask_for_file(self) -> None:
        """Open the file picker. The chosen file arrives through `read_drop`."""
        self._uploads.ask()

    def write_clipboard(self, text: str) -> bool:
        # The newer `navigator.clipboard` needs HTTPS, and tells only later whether it worked.
        focused, field = self._document.activeElement, self._document.createElement("textarea")
        field.value, field.readOnly, field.style.cssText = text, True, "position: fixed; top: 0; opacity: 0"
        self._document.body.append(field)
        field.select()
        copied = self._document.execCommand("copy")
        field.remove()
        focused.focus()
        return bool(copied)

    def close(self) -> None:
        super().close()
        self.silence()
        self.set_captured(False)
        self.set_typing(False)
        self._listeners.close()

    def _look_around(self) -> None:
        self.room, self.reduced_motion = self._picture.room, self._motion_wish.matches

    def _on_frame(self, _timestamp: float = 0) -> None:
        now, frame, self._frame_request = self.now, self.frame_seconds, None
        # A faster screen has frames to spare. A late frame starts a new rhythm.
        if now > self._due - frame / 2:
            self._due = max(self._due + frame, now)
            self._take_step()
        if self.closed:
            self._end(None)
        elif self._idle and now - self._last_input > _DOZE_AFTER_SECONDS:
            self._doze_timer = self._window.setTimeout(self._wake_callback, _DOZE_MILLISECONDS)
        else:
            self._request_frame()

    def _request_frame(self) -> None:
        self._frame_request = self._window.requestAnimationFrame(self._frame_callback)

    def _wake(self) -> None:
        if self._doze_timer is not None:
            self._window.clearTimeout(self._doze_timer)
            self._doze_timer = None
            self._request_frame()

    def _on_gesture(self, event: Js) -> None:
        if self._fullscreen_waits and event.type != "pointerdown":
            self.set_fullscreen(True)
        # WebKit lets a frame use the clipboard only if it was asked for during a click or a key.
        if self._frame_request is not None:
            self._window.cancelAnimationFrame(self._frame_request)
            self._request_frame()
            self._due = self.now

    def _take_step(self) -> None:
        try:
            if not self.closed:
                self._in_step = True
                self._step()
                self._in_step = False
                self.present()
        except Exception as error:
            self.close()
            if not self._on_end:
                raise
            self._end(error)

    def _end(self, error: Exception | None) -> None:
        on_end, self._on_end = self._on_end, None
        if on_end:
            on_end(error)

    def _on_focus(self, event: Js) -> None:
        self.focused = event.type == "focus"

    def _on_visibility(self, _event: Js) -> None:
        """A hidden page gets no frames, so the program gets a step on either side of the change."""
        self._take_step()
        self.visible = not self._document.hidden
        self._take_step()

    def _on_leaving(self, _event: Js) -> None:
        self._take_step()
        self.close()
        self._end(None)

    def _on_fullscreen(self, _event: Js) -> None:
        self.fullscreen, self._fullscreen_waits = bool(self._document.fullscreenElement), False

    def _switch_fullscreen(self) -> None:
        self.set_fullscreen(not self.fullscreen)
