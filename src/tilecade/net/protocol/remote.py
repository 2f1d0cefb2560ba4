"""A client's side of a match: its own boards, which never wait, and copies of the others."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import (
    CUT_OFF,
    FRAMES_A_SECOND,
    GARBAGE,
    GIVE_UP,
    HOLD,
    RELEASE,
)
from tilecade.blocks.engine.events import Event
from tilecade.blocks.engine.game import Game
from tilecade.blocks.match.match import Match, start_game, start_referee
from tilecade.blocks.match.referee import Referee
from tilecade.blocks.match.replay import Replay
from tilecade.blocks.match.track import Track, track_from_text, track_to_text
from tilecade.net.protocol import limits
from tilecade.net.protocol.messages import Batch, PeerError, Relay, Result, Started
from tilecade.net.protocol.ring import is_key, setup_of

# Others are shown this far behind what is known of them, so that they move evenly.
_CUSHION_BATCHES = 2
_MOST_FRAMES_CAUGHT_UP = 300  # at a time, for whoever comes late or has stalled
_SECONDS_OF_DRIFT = 0.5  # behind the host's clock, beyond which ours is set forward
_MOST_CHARACTERS_AN_INPUT = 8

Keys = Callable[[int, Game], Sequence[int]]  # gives a frame's inputs for a place of our own


@dataclass
class _Copy:
    """A board as the host has it."""

    game: Game
    referee: Referee
    track: Track = field(default_factory=dict)
    known: int = 0
    played: int = 0
    inputs: int = 0

    def extend(self, batch: Batch) -> None:
        """Keep what is new in a batch, or raise PeerError."""
        if batch.end <= self.known:
            return
        most = limits.most_inputs(batch.end) + 1  # the host adds the last
        if batch.start > self.known or len(batch.inputs) > most * _MOST_CHARACTERS_AN_INPUT:
            raise PeerError("inputs that do not follow on, or too many")
        try:
            track = track_from_text(batch.inputs, batch.start, batch.end)
        except ValueError as error:
            raise PeerError(f"a batch in which {error}") from error
        fresh = {frame: codes for frame, codes in track.items() if frame >= self.known}
        self.inputs += sum(map(len, fresh.values()))
        if self.inputs > most:
            raise PeerError("too many inputs")
        self.track |= fresh
        self.known = batch.end

    def play_to(self, frame: int) -> list[Event]:
        happened = []
        while self.played < frame and not self.game.ending:
            happened += _step(self, self.track.get(self.played, ()))
            self.played += 1
        return happened


@dataclass
class _Own:
    game: Game
    referee: Referee
    track: Track = field(default_factory=dict)
    played: int = 0
    sent: int = 0
    unsent: Track = field(default_factory=dict)
    attacks: deque[int] = field(default_factory=deque)
    gives_up: bool = False
    releases: tuple[int, ...] = ()  # for its next frame

    def resume(self, copy: _Copy) -> None:
        """Play what the host has of this board from before the program was started again."""
        held: set[int] = set()
        while self.played < copy.known and not self.game.ending:
            if codes := copy.track.get(self.played, ()):
                self.track[self.played] = codes
            for code in codes:
                if code <= HOLD:
                    held.add(code)
                elif is_key(code):
                    held.discard(code & ~RELEASE)
                elif code > GARBAGE and self.attacks:
                    self.attacks.popleft()
            _step(self, codes)
            self.played += 1
        self.releases = tuple(key | RELEASE for key in sorted(held))


def _step(board: _Copy | _Own, codes: Sequence[int]) -> list[Event]:
    happened = board.game.step(codes)
    board.referee.follow(board.game, happened)
    return happened


class RemoteMatch:
    def __init__(self, started: Started, member: int, now: float) -> None:
        self.started = started
        self.shown = Match(setup_of(started))  # never stepped: it holds the boards to draw
        setup = self.shown.setup
        self.copies = list(map(_Copy, self.shown.games, self.shown.referees))
        self._own = {
            place: _Own(start_game(setup, player), start_referee(setup, player))
            for place, (seat, player) in enumerate(zip(started.seats, setup.players, strict=True))
            if seat.member == member
        }
        for place, own in self._own.items():
            self.shown.games[place], self.shown.referees[place] = own.game, own.referee
        self.shown.frame = started.so_far.frame
        self.finished = False
        self.results: list[Result] | None = None  # the host's, by place; none if broken off
        self._began = now - self.shown.frame / FRAMES_A_SECOND
        self._attacks_heard = 0
        self._locked = False
        self.catch_up(started.so_far, now)
        for place, own in self._own.items():
            own.resume(self.copies[place])

    @property
    def own_places(self) -> list[int]:
        return list(self._own)

    def take(self, relay: Relay, now: float) -> None:
        """May raise PeerError."""
        places = [batch.place for batch in relay.batches]
        places += [max(attack.source, attack.target) for attack in relay.attacks]
        places += relay.targets
        if max(places, default=0) >= len(self.copies) or 0 < len(relay.targets) < len(self.copies):
            raise PeerError("news of a place that is not in the ring")
        self.shown.targets = relay.targets
        self._attacks_heard += len(relay.attacks)
        if self._attacks_heard > limits.MOST_MATCH_FRAMES:
            raise PeerError("too many attacks")
        for batch in relay.batches:
            self.copies[batch.place].extend(batch)
        # A start that was read late would otherwise leave us behind for the whole match.
        began = now - relay.frame / FRAMES_A_SECOND
        if began < self._began - _SECONDS_OF_DRIFT:
            self._began = began
        for attack in relay.attacks:
            if own := self._own.get(attack.target):
                own.attacks.append(attack.rows)

    def catch_up(self, so_far: Relay, now: float) -> None:
        """Take the whole match so far, and prepare to send again what the host has missed."""
        self.take(replace(so_far, attacks=so_far.attacks[self._attacks_heard :]), now)
        for place, own in self._own.items():
            own.sent = self.copies[place].known
            own.unsent = {frame: codes for frame, codes in own.track.items() if frame >= own.sent}

    def advance(self, now: float, keys: Keys) -> list[list[Event]]:
        """Bring the boards up to the clock, and return each one's events."""
        happened: list[list[Event]] = [[] for _ in self.copies]
        if self.finished:
            return happened
        frames = self._frames_due(now)
        self.shown.frame += frames
        for place, copy in enumerate(self.copies):
            if own := self._own.get(place):
                most = min(self.shown.frame, own.played + _MOST_FRAMES_CAUGHT_UP)
                while own.played < most and not own.game.ending:
                    happened[place] += self._play_own(own, keys(place, own.game))
            else:
                cushion = _CUSHION_BATCHES * self.started.batch_frames
                wanted = max(copy.played + frames, copy.known - cushion)
                most = min(copy.known, copy.played + _MOST_FRAMES_CAUGHT_UP)
                happened[place] = copy.play_to(min(wanted, most))
        return happened

    def give_up(self, place: int) -> None:
        """End a board of our own on its next frame."""
        self._own[place].gives_up = True

    def batches(self) -> list[Batch]:
        """Return what is due to be sent."""
        owing = {place: own for place, own in self._own.items() if own.played > own.sent}
        urgent = self._locked or any(
            own.game.ending or own.played - own.sent >= self.started.batch_frames
            for own in owing.values()
        )
        if self.finished or not urgent:
            return []
        batches = []
        for place, own in owing.items():
            batches.append(Batch(place, own.sent, own.played, track_to_text(own.unsent, own.sent)))
            own.sent, own.unsent = own.played, {}
        self._locked = False
        return batches

    def finish(self, results: list[Result] | None = None) -> None:
        """Take the host's boards as final, since our own may have run a little past the end."""
        self.finished, self.results = True, results
        for copy in self.copies:
            copy.play_to(copy.known)
        self.shown.games = [copy.game for copy in self.copies]

    def break_off(self, gave_up: bool) -> None:
        """End without the host, keeping all of our own play."""
        for copy in self.copies:
            copy.play_to(copy.known)
        if not all(copy.game.ending for copy in self.copies):  # else only the results are missing
            for place, own in self._own.items():
                self.copies[place] = _Copy(own.game, own.referee, own.track, own.played, own.played)
        for place, copy in enumerate(self.copies):
            if not copy.game.ending:
                copy.track[copy.known] = (GIVE_UP if gave_up and place in self._own else CUT_OFF,)
                copy.known += 1
        self.finish()

    def replay(self) -> Replay:
        frames = max(copy.known for copy in self.copies)
        tracks = tuple(copy.track for copy in self.copies)
        return Replay(self.shown.setup, frames, tracks, self.shown.results())

    def _frames_due(self, now: float) -> int:
        """One frame a call, as when playing alone, unless that has drifted from the clock."""
        behind = int((now - self._began) * FRAMES_A_SECOND) - self.shown.frame
        return behind if behind > limits.BATCH_FRAMES else int(behind > -limits.BATCH_FRAMES)

    def _play_own(self, own: _Own, inputs: Sequence[int]) -> list[Event]:
        codes = (*(GARBAGE + rows for rows in own.attacks), *own.releases, *filter(is_key, inputs))
        own.attacks.clear()
        own.releases = ()
        if own.gives_up:
            codes = (*codes, GIVE_UP)
        if codes:
            own.track[own.played] = own.unsent[own.played] = codes
        own.played += 1
        happened = _step(own, codes)
        self._locked |= any(event.kind == events.LOCKED for event in happened)
        return happened
