"""The audio device, through pygame's mixer. Importing this module imports pygame."""

import ctypes
import math
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import pygame

from tilecade.audio.synth import SAMPLE_RATE

BUFFER_SAMPLES = 256  # 11 ms
CHANNELS = 16
VOLUME_STEPS = 128
FADE_MILLISECONDS = 200
STDERR = 2

DeviceError = pygame.error

_ignore_alsa_message = ctypes.CFUNCTYPE(None)(lambda: None)


class Device:
    """Plays samples. Opening it, or using it after `pygame.quit()`, may raise DeviceError."""

    def __init__(self) -> None:
        with _stderr_discarded():
            # With no changes allowed, SDL converts to whatever the hardware wants.
            pygame.mixer.init(SAMPLE_RATE, -16, 1, BUFFER_SAMPLES, allowedchanges=0)
        _hush_alsa()
        pygame.mixer.set_num_channels(CHANNELS)
        pygame.mixer.set_reserved(1)
        self._music_channel = pygame.mixer.Channel(0)
        self._music: pygame.mixer.Sound | None = None
        self._paused = False

    def play(self, samples: bytearray, volume: int) -> None:
        sound = pygame.mixer.Sound(buffer=samples)
        sound.set_volume(_gain(volume))
        sound.play()

    def start_music(self, samples: bytearray, volume: int) -> None:
        self._music = pygame.mixer.Sound(buffer=samples)
        self._music.set_volume(_gain(volume))
        self._music_channel.play(self._music, loops=-1)

    def adjust_music(self, volume: int, paused: bool) -> None:
        if self._music is None:
            return
        self._music.set_volume(_gain(volume))
        if paused and not self._paused:
            self._music_channel.pause()
        elif self._paused and not paused:
            self._music_channel.unpause()
        self._paused = paused

    def stop_music(self) -> None:
        if self._paused:
            self._music_channel.stop()
        else:
            self._music_channel.fadeout(FADE_MILLISECONDS)
        self._music = None
        self._paused = False

    def close(self) -> None:
        pygame.mixer.quit()


def _gain(volume: int) -> float:
    """Squared, which is close to how loudness is heard. Rounded up, so that 1 is not mute."""
    return math.ceil(VOLUME_STEPS * (volume / 100) ** 2) / VOLUME_STEPS


@contextmanager
def _stderr_discarded() -> Iterator[None]:
    """Each sound system that SDL tries in vain complains there, past `sys.stderr`."""
    with ExitStack() as undo:
        with suppress(OSError):  # a program may be started without a stderr
            original = os.dup(STDERR)
            undo.callback(os.close, original)
            undo.callback(os.dup2, original, STDERR)
            nowhere = os.open(os.devnull, os.O_WRONLY)
            undo.callback(os.close, nowhere)
            os.dup2(nowhere, STDERR)
        yield


def _hush_alsa() -> None:
    """ALSA also reports every underrun on stderr, for as long as the device is open."""
    if pygame.mixer.get_driver() == "alsa":
        with suppress(OSError):
            ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(_ignore_alsa_message)
