"""The thread that does all of the speaker's slow work."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, NamedTuple

from tilecade.audio import library
from tilecade.audio.synth import render

if TYPE_CHECKING:
    from tilecade.audio.device import Device

# Unless a sound is wanted sooner, the device opens once the program has had time to draw.
OPENING_DELAY_SECONDS = 0.5
# The game waits while this thread runs, so it works in short bursts.
BURST_SECONDS = 0.0005
REST_SECONDS = 0.0005


class State(NamedTuple):
    """The volumes and the music that the game last asked for."""

    effects_volume: int = 0
    music_volume: int = 0
    tune: str | None = None
    paused: bool = False


class Effect(NamedTuple):
    name: str
    pitch: int


# None ends the thread.
Request = State | Effect | None


def serve(requests: SimpleQueue[Request]) -> None:
    """Carry out requests until told to stop, or until the device fails."""
    early = _wait_for_need(requests)
    if None in early:
        return
    # In this thread and this late, since pygame would add 100 ms to a terminal's start.
    from tilecade.audio.device import Device, DeviceError

    with suppress(DeviceError), closing(Device()) as device:
        _Worker(device).run(early, requests)


def _wait_for_need(requests: SimpleQueue[Request]) -> list[Request]:
    """Return the requests up to the first that wants a sound or an end, or until none comes."""
    early: list[Request] = []
    with suppress(Empty):
        while True:
            early.append(request := requests.get(timeout=OPENING_DELAY_SECONDS))
            if not isinstance(request, State) or request.tune is not None:
                break
    return early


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


class _Worker:
    def __init__(self, device: "Device") -> None:
        self._device = device
        self._state = State()
        self._effects: dict[Effect, _Recording] = {}
        self._tunes: dict[str, _Recording] = {}
        # A dict as an ordered set: an effect asked for twice at once would only be louder.
        self._due: dict[Effect, None] = {}
        self._playing: str | None = None

    def run(self, early: list[Request], requests: SimpleQueue[Request]) -> None:
        batch = early
        while None not in batch:
            for request in batch:
                if isinstance(request, State):
                    self._set_state(request)
                elif request is not None:
                    self._due[request] = None
            busy = self._work()
            batch = []
            with suppress(Empty):
                batch.append(requests.get(timeout=REST_SECONDS if busy else None))
                while True:
                    batch.append(requests.get_nowait())

    def _set_state(self, state: State) -> None:
        self._state = state
        if self._playing not in (None, state.tune):
            self._device.stop_music()
            self._playing = None
        self._device.adjust_music(state.music_volume, state.paused)

    def _work(self) -> bool:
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
