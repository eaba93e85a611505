"""The speaker, on pygame's mixer."""

import io
import wave

import pygame

from vga.host.speaker import Notes, square_wave

_RATE = 44100


class Mixer:
    """An open mixer costs power even in silence, so there is one only from a beep until `close`.

    A mixer that the program opened itself is used as it is, and left open.
    """

    def __init__(self) -> None:
        self._sound: pygame.mixer.Sound | None = None
        self._is_ours = self._failed = False

    def play(self, notes: Notes) -> None:
        self._stop()
        samples = square_wave(notes, _RATE)
        if samples.size and self._open():
            # From a file, pygame converts to whatever format the mixer has.
            with wave.open(file := io.BytesIO(), "wb") as recording:
                recording.setparams((1, samples.itemsize, _RATE, len(samples), "NONE", ""))
                recording.writeframes(samples.data)
            file.seek(0)
            self._sound = pygame.mixer.Sound(file=file)
            self._sound.play()

    def close(self) -> None:
        self._stop()
        if self._is_ours:
            pygame.mixer.quit()
        self._is_ours = self._failed = False

    def _open(self) -> bool:
        if self._failed:
            return False
        try:
            if not pygame.mixer.get_init():
                pygame.mixer.init(_RATE, size=-16, channels=1)
                self._is_ours = True
        except (pygame.error, NotImplementedError):  # no device, or a pygame built without sound
            self._failed = True
        return not self._failed

    def _stop(self) -> None:
        if self._sound and pygame.mixer.get_init():
            self._sound.stop()
        self._sound = None
