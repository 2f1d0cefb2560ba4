"""The fixed-step loop of a panel, and the signals that end it."""

import signal
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import Protocol

from tilecade.blocks.arcade.cabinet import Cabinet
from tilecade.led.buttons import Buttons
from tilecade.led.panels.panel import Panel, Picture
from tilecade.led.picture import GamePicture
from tilecade.led.players import Player
from tilecade.play.loop import paced_frames
from tilecade.ui.events import Event, Key, Quit

_SAMPLE_SECONDS = 0.001


class Source(Protocol):
    def poll(self) -> Iterable[Event]: ...


class Show(Protocol):
    def advance(self, events: Sequence[Event], steps: int) -> Picture: ...


@dataclass
class Play:
    cabinet: Cabinet
    layout: GamePicture
    player: Player

    def advance(self, events: Sequence[Event], steps: int) -> Picture:
        for event in events:
            self.player.handle(event)
        for _ in range(steps):
            self.cabinet.step(self.player.inputs(self.cabinet))
        return self.layout.picture(self.cabinet)


@dataclass
class Still:
    picture: Picture

    def advance(self, events: Sequence[Event], steps: int) -> Picture:
        return self.picture


@dataclass
class Rig:
    """All that is plugged in."""

    panels: list[Panel] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    buttons: Buttons | None = None

    def run(self, show: Show) -> None:
        for steps in paced_frames(time.perf_counter, self._wait):
            events = [event for source in self.sources for event in source.poll()]
            if any(map(_asks_to_quit, events)):
                return
            picture = show.advance(events, steps)
            for panel in self.panels:
                panel.show(picture)

    def _wait(self, seconds: float) -> None:
        """Sleep, but keep reading the buttons."""
        due = time.perf_counter() + seconds
        while self.buttons:
            self.buttons.sample()
            if due - time.perf_counter() < _SAMPLE_SECONDS:
                break
            time.sleep(_SAMPLE_SECONDS)
        time.sleep(max(0.0, due - time.perf_counter()))


def _asks_to_quit(event: Event) -> bool:
    return event == Quit() or (isinstance(event, Key) and event.down and event.name == "escape")


class Signals:
    """A `Source` that turns a signal to stop into `Quit`, so that no write is cut short."""

    def __init__(self) -> None:
        self._caught = False

    def poll(self) -> list[Event]:
        return [Quit()] if self._caught else []

    @contextmanager
    def caught(self) -> Iterator["Signals"]:
        with ExitStack() as undo:
            for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"):
                number = getattr(signal, name, None)
                if number and signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                    previous = signal.signal(number, self._note)
                    undo.callback(signal.signal, number, previous or signal.SIG_DFL)
            yield self

    def _note(self, *_: object) -> None:
        self._caught = True
