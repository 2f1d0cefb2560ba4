"""A match as its setup and inputs: recording it, and playing it back."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import GARBAGE, SURVIVE
from tilecade.blocks.engine.events import Event
from tilecade.blocks.match import Match, Result, is_decided
from tilecade.blocks.modes import Setup
from tilecade.blocks.track import Track

_FRAMES_BETWEEN_CHECKPOINTS = 300


@dataclass(frozen=True)
class Replay:
    setup: Setup
    frames: int
    tracks: tuple[Track, ...]
    results: tuple[Result, ...]  # as recorded; `audit` says whether they are true

    def inputs_at(self, frame: int) -> list[tuple[int, ...]]:
        return [track.get(frame, ()) for track in self.tracks]

    def audit(self) -> tuple[tuple[Result, ...], list[str]]:
        """Return the true results, and what the inputs take that the match never gave."""
        match = Match(self.setup)
        sent: Counter[int] = Counter()
        for frame in range(self.frames):
            for seat_events in match.step(self.inputs_at(frame)):
                sent.update(event.amount for event in seat_events if event.kind == events.SENT)
        results = match.results()
        codes = Counter(code for track in self.tracks for each in track.values() for code in each)
        taken = Counter({code - GARBAGE: count for code, count in codes.items() if code > GARBAGE})
        endings = [result.ending for result in results]
        decided = is_decided(self.setup, endings, len(endings) - sum(map(_is_loss, endings)))
        faults = {
            "grey rows rise that nobody sent": taken - sent,
            "a player is called a survivor of an undecided match": codes[SURVIVE]
            and not (self.setup.networked and decided),
        }
        return results, [fault for fault, found in faults.items() if found]


def _is_loss(ending: str) -> bool:
    return ending in events.LOSSES


class Recording:
    """A match that remembers its inputs."""

    def __init__(self, setup: Setup) -> None:
        self.match = Match(setup)
        self._tracks: list[Track] = [{} for _ in setup.players]

    def step(self, inputs: Sequence[Sequence[int]]) -> list[list[Event]]:
        for track, codes in zip(self._tracks, inputs, strict=True):
            if codes:
                track[self.match.frame] = tuple(codes)
        return self.match.step(inputs)

    def replay(self) -> Replay:
        tracks = tuple(dict(track) for track in self._tracks)
        return Replay(self.match.setup, self.match.frame, tracks, self.match.results())


class Playback:
    """A replay under way, which can go to any frame."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.match = Match(replay.setup)
        self._checkpoints = [self.match.copy()]

    @property
    def finished(self) -> bool:
        return self.match.frame >= self.replay.frames

    def step(self) -> list[list[Event]]:
        happened = self.match.step(self.replay.inputs_at(self.match.frame))
        if self.match.frame == len(self._checkpoints) * _FRAMES_BETWEEN_CHECKPOINTS:
            self._checkpoints.append(self.match.copy())
        return happened

    def seek(self, frame: int) -> None:
        frame = max(0, min(frame, self.replay.frames))
        nearest = min(frame // _FRAMES_BETWEEN_CHECKPOINTS, len(self._checkpoints) - 1)
        self.match = self._checkpoints[nearest].copy()
        while self.match.frame < frame:
            self.step()
