"""The host's copy of a match. Attacks, top-outs and results come from here, never from a claim."""

from collections import deque
from dataclasses import dataclass, field

from msgspec.structs import replace

from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import (
    FRAMES_A_SECOND,
    GARBAGE,
    GIVE_UP,
    HOLD,
    RELEASE,
    SURVIVE,
)
from tilecade.blocks.match import Match, places
from tilecade.blocks.track import Track, track_from_text, track_to_text
from tilecade.net import limits
from tilecade.net.messages import Attack, Batch, PeerError, Relay, Result, Started
from tilecade.net.ring import setup_of


@dataclass
class _Stream:
    frames: int = 0
    inputs: int = 0
    owed: deque[tuple[int, int]] = field(default_factory=deque)  # (rows, frame to take them by)


class Referee:
    def __init__(self, started: Started, now: float) -> None:
        self.started = started
        self.match = Match(setup_of(started))
        self._began = now
        self._streams = [_Stream() for _ in started.seats]
        self._history = Relay([], [])
        self._news = Relay([], [])

    def frame_at(self, now: float) -> int:
        return int((now - self._began) * FRAMES_A_SECOND)

    def take(self, batch: Batch, now: float) -> None:
        """Play a client's inputs, or raise PeerError."""
        game, stream = self.match.games[batch.place], self._streams[batch.place]
        if game.ending:
            return
        track = self._checked(batch, now)
        played: Track = {}
        while stream.frames < batch.end and not game.ending:
            if codes := track.get(stream.frames, ()):
                played[stream.frames] = codes
            for event in game.step(codes):
                if event.kind == events.SENT:
                    self._attack(batch.place, event.amount, now)
            stream.frames += 1
        self._tell(batch.place, batch.start, played)
        if not game.ending and stream.owed and stream.frames > stream.owed[0][1]:
            raise PeerError("an attack was not taken in time")

    def drop(self, place: int) -> None:
        self._impose(place, GIVE_UP)

    def judge(self, now: float) -> None:
        """End the match if it is decided. One that outlasts the limit is given up for all."""
        for place in self.match.survivors():
            self._impose(place, SURVIVE)
        if self.frame_at(now) > limits.MOST_MATCH_FRAMES:
            for place in range(len(self._streams)):
                self.drop(place)

    def welcome_back(self, place: int, now: float) -> None:
        """Attacks announced to a broken connection get their full time again."""
        stream, deadline = self._streams[place], self._deadline(now)
        stream.owed = deque((rows, deadline) for rows, _ in stream.owed)

    @property
    def has_urgent_news(self) -> bool:
        return bool(self._news.attacks) or self.match.over

    def news(self) -> Relay | None:
        news, self._news = self._news, Relay([], [])
        self._history.batches.extend(batch for batch in news.batches if batch.inputs)
        self._history.attacks.extend(news.attacks)
        return news if news.batches else None

    def story_so_far(self, now: float) -> Started:
        """For whoever comes late. Call `news` first."""
        marks = [Batch(at, each.frames, each.frames, "") for at, each in enumerate(self._streams)]
        so_far = Relay(self._history.batches + marks, self._history.attacks)
        return replace(self.started, frame=self.frame_at(now), so_far=so_far)

    def results(self) -> list[Result]:
        results = self.match.results()
        return [
            Result(seat.name, result.level, result.lines, result.score, place)
            for seat, result, place in zip(
                self.started.seats, results, places(results), strict=True
            )
        ]

    def _checked(self, batch: Batch, now: float) -> Track:
        stream, lead = self._streams[batch.place], batch.end - self.frame_at(now)
        if batch.start != stream.frames or batch.end <= batch.start:
            raise PeerError(f"inputs must go on from frame {stream.frames}")
        if not -limits.MOST_FRAMES_BEHIND <= lead <= limits.MOST_FRAMES_AHEAD:
            raise PeerError(f"its clock is far {'ahead of' if lead > 0 else 'behind'} the host's")
        try:
            track = track_from_text(batch.inputs, batch.start, batch.end)
        except ValueError as error:
            raise PeerError(str(error)) from error
        for codes in track.values():
            stream.inputs += len(codes)
            for code in codes:
                if code > GARBAGE:
                    if not stream.owed or stream.owed.popleft()[0] != code - GARBAGE:
                        raise PeerError("it took an attack that was not announced")
                elif code & ~RELEASE > HOLD:
                    raise PeerError("it sent an input that is not a key")
        if stream.inputs > limits.SPARE_INPUTS + limits.MOST_INPUTS_A_FRAME * batch.end:
            raise PeerError("it pressed too many keys")
        return track

    def _attack(self, source: int, rows: int, now: float) -> None:
        target = self.match.neighbour(source, 1)
        self._streams[target].owed.append((rows, self._deadline(now)))
        self._news.attacks.append(Attack(source, target, rows))

    def _deadline(self, now: float) -> int:
        return self.frame_at(now) + limits.FRAMES_TO_TAKE_AN_ATTACK

    def _impose(self, place: int, code: int) -> None:
        game, stream = self.match.games[place], self._streams[place]
        if not game.ending:
            game.step((code,))
            stream.frames += 1
            self._tell(place, stream.frames - 1, {stream.frames - 1: (code,)})

    def _tell(self, place: int, start: int, track: Track) -> None:
        end = self._streams[place].frames
        self._news.batches.append(Batch(place, start, end, track_to_text(track, start)))
