"""Turns requests into samples, a little at a time, and hands them to a device."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from tilecade.audio import library
from tilecade.audio.synth import render

# The game waits while samples are made, so that is done in short bursts.
BURST_SECONDS = 0.0005


class State(NamedTuple):
    """The volumes and the music that the game last asked for."""

    effects_volume: int = 0
    music_volume: int = 0
    tune: str | None = None
    paused: bool = False


class Effect(NamedTuple):
    name: str
    pitch: int


class Output(Protocol):
    """Samples are 16 bits, in one channel, at `synth.SAMPLE_RATE`. Volumes are from 0 to 100."""

    def play(self, samples: bytearray, volume: int) -> None: ...

    def start_music(self, samples: bytearray, volume: int) -> None: ...

    def adjust_music(self, volume: int, paused: bool) -> None: ...

    def stop_music(self) -> None: ...


@dataclass(slots=True)
class _Recording:
    """Samples that are made a chunk at a time."""

    chunks: Iterator[bytes]
    samples: bytearray = field(default_factory=bytearray)
    finished: bool = False

    def advance(self) -> None:
        deadline = time.perf_counter() + BURST_SECONDS
        for chunk in self.chunks:
            self.samples += chunk
            if time.perf_counter() >= deadline:
                return
        self.finished = True


class Mixer:
    def __init__(self, device: Output) -> None:
        self._device = device
        self._state = State()
        self._effects: dict[Effect, _Recording] = {}
        self._tunes: dict[str, _Recording] = {}
        # A dict as an ordered set: an effect asked for twice at once would only be louder.
        self._due: dict[Effect, None] = {}
        self._playing: str | None = None

    def take(self, request: State | Effect) -> None:
        if isinstance(request, State):
            self._set_state(request)
        else:
            self._due[request] = None

    def _set_state(self, state: State) -> None:
        self._state = state
        if self._playing not in (None, state.tune):
            self._device.stop_music()
            self._playing = None
        self._device.adjust_music(state.music_volume, state.paused)

    def work(self) -> bool:
        """Play what is ready, and make a little of what is not. Return whether more remains."""
        for effect in list(self._due):
            if effect not in self._effects:
                chunks = render([library.effect(effect.name)], effect.pitch)
                self._effects[effect] = _Recording(chunks)
            if (recording := self._effects[effect]).finished:
                self._device.play(recording.samples, self._state.effects_volume)
                del self._due[effect]
        if self._due:
            self._effects[next(iter(self._due))].advance()
            return True
        return self._work_on_tune()

    def _work_on_tune(self) -> bool:
        _, volume, tune, paused = self._state
        if tune is None or tune == self._playing or volume == 0:
            return False
        if tune not in self._tunes:
            self._tunes[tune] = _Recording(render(library.tune(tune)))
        if not (recording := self._tunes[tune]).finished:
            recording.advance()
            return True
        if not paused:
            self._device.start_music(recording.samples, volume)
            self._playing = tune
        return False
