"""A match as its setup and inputs: recording it, and playing it back."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import GARBAGE, GIVE_UP, STOP, SURVIVE
from tilecade.blocks.engine.events import Event
from tilecade.blocks.match.match import Match, Result, is_decided
from tilecade.blocks.match.modes import EVEN, Setup
from tilecade.blocks.match.track import StoredTrack, Track

_FRAMES_BETWEEN_CHECKPOINTS = 300  # at least
_MOST_CHECKPOINTS = 3000
_STANDING = (events.PLAYING, events.SURVIVED, events.CUT_OFF)


@dataclass(frozen=True)
class Replay:
    setup: Setup
    frames: int
    tracks: tuple[Track | StoredTrack, ...]
    results: tuple[Result, ...]  # as recorded; `audit` says whether they are true

    @property
    def is_empty(self) -> bool:
        """Say whether no piece was placed, so that there is nothing to keep."""
        return not any(result.pieces for result in self.results)

    @property
    def was_stopped(self) -> bool:
        """Say whether the host ended it before it was decided."""
        has_survivors = any(result.ending == events.SURVIVED for result in self.results)
        return has_survivors and not _is_decided(self.setup, self.results)

    def inputs_at(self, frame: int) -> list[tuple[int, ...]]:
        return [track.get(frame, ()) for track in self.tracks]

    def is_finished_by(self, match: Match) -> bool:
        """Say whether its game has ended for good, which may be before the frames it claims."""
        if not match.over:
            return match.frame >= self.frames
        if not match.can_go_on or match.frame >= self.frames:
            return True
        # A top-out in practice may yet be undone.
        return match.frame > self._last_input or GIVE_UP in self.inputs_at(match.frame - 1)[0]

    @cached_property
    def _last_input(self) -> int:
        return max(next(reversed(track), -1) for track in self.tracks)

    def audit(self) -> tuple[tuple[Result, ...], list[str]]:
        """Return the true results, and what the replay has that the match never gave."""
        match = Match(self.setup)
        sent: Counter[int] = Counter()
        codes: list[Counter[int]] = [Counter() for _ in self.tracks]
        while not self.is_finished_by(match):
            inputs = self.inputs_at(match.frame)
            for seat, seat_events in enumerate(match.step(inputs)):
                for code in inputs[seat]:
                    codes[seat][code] += 1
                for event in seat_events:
                    if event.kind == events.SENT and self.setup.mode.attacks:
                        sent[event.amount] += 1
        results = match.results()
        early = f"the game ends after {match.frame} frames, not the {self.frames} that it claims"
        faults = {
            early: match.frame < self.frames,
            "grey rows rise that nobody sent": not self.setup.scripted
            and _takes_unsent_rows(self.setup, codes, sent),
            "a player is called a survivor of an undecided match": any(
                each[SURVIVE] for each in codes
            )
            and not (self.setup.networked and _is_decided(self.setup, results)),
            "a host ends a game that had none": any(each[STOP] for each in codes)
            and not self.setup.networked,
        }
        return results, [fault for fault, found in faults.items() if found]


def _is_decided(setup: Setup, results: Sequence[Result]) -> bool:
    endings = [result.ending for result in results]
    return is_decided(setup, endings, sum(ending in _STANDING for ending in endings))


def _takes_unsent_rows(setup: Setup, codes: list[Counter[int]], sent: Counter[int]) -> bool:
    """`codes` are each seat's inputs, and `sent` the attacks of all, by their rows."""
    taken = [
        Counter({code - GARBAGE: count for code, count in each.items() if code > GARBAGE})
        for each in codes
    ]
    if not setup.has_handicaps:
        return bool(sum(taken, Counter[int]()) - sent)
    # A handicap changes the size of each attack, so only the sums can be compared.
    unscaled = sum(
        Fraction(sum(attacks.elements()) * EVEN, player.burden)
        for attacks, player in zip(taken, setup.players, strict=True)
    )
    return unscaled > sum(sent.elements())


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
        self.frames = replay.frames  # fewer, once the game is seen to end sooner
        self._checkpoints = [self.match.copy()]
        self._spacing = max(_FRAMES_BETWEEN_CHECKPOINTS, replay.frames // _MOST_CHECKPOINTS)

    @property
    def finished(self) -> bool:
        return self.match.frame >= self.frames

    def step(self) -> list[list[Event]]:
        match = self.match
        happened = match.step(self.replay.inputs_at(match.frame))
        if match.frame == len(self._checkpoints) * self._spacing:
            self._checkpoints.append(match.copy())
        if self.replay.is_finished_by(match):
            self.frames = match.frame
        return happened

    def seek(self, frame: int) -> None:
        frame = max(0, min(frame, self.frames))
        nearest = self._checkpoints[min(frame // self._spacing, len(self._checkpoints) - 1)]
        if not nearest.frame <= self.match.frame <= frame:
            self.match = nearest.copy()
        while self.match.frame < frame and not self.finished:
            self.step()
