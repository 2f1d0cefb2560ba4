"""The host's copy of a match. Attacks, top-outs and results come from here, never from a claim."""

from collections import deque
from dataclasses import dataclass, field

from msgspec.structs import replace

from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import FRAMES_A_SECOND, GARBAGE, GIVE_UP, STOP, SURVIVE
from tilecade.blocks.engine.rules import NO_LIMIT
from tilecade.blocks.match.match import Match
from tilecade.blocks.match.modes import RACE_CLOSING_FRAMES
from tilecade.blocks.match.track import Track, track_from_text, track_to_text
from tilecade.net.protocol import limits
from tilecade.net.protocol.attacks import Attacks
from tilecade.net.protocol.messages import Batch, PeerError, Relay, Result, Started
from tilecade.net.protocol.ring import is_key, results_of, setup_of

_OVERDUE = "an attack was not taken in time"


@dataclass
class _Stream:
    frames: int = 0
    inputs: int = 0
    owed: deque[tuple[int, int]] = field(default_factory=deque)  # (rows, frame when announced)
    returned: int = 0  # the frame at which its client last came back
    text: bytearray = field(default_factory=bytearray)  # all its inputs, in the least memory
    last_input: int = 0  # the frame from which `text` goes on

    def is_overdue(self, frame: int) -> bool:
        """An attack announced to a broken connection gets its time again, within a limit."""
        if not self.owed:
            return False
        announced = self.owed[0][1]
        renewed = max(announced, self.returned) + limits.FRAMES_TO_TAKE_AN_ATTACK
        return frame > min(renewed, announced + limits.MOST_FRAMES_BEHIND)

    def settle(self, frame: int, rows: int) -> None:
        if self.is_overdue(frame):
            raise PeerError(_OVERDUE)
        if not self.owed or self.owed.popleft()[0] != rows:
            raise PeerError("it took an attack that was not announced")


def _closing_frame(match: Match) -> int:
    """Return how far the boards of a decided match must still be played.

    Where the clock decides, a board whose inputs come late must neither gain nor lose by that.
    """
    setup, ended = match.setup, [game for game in match.games if game.ending]
    if finishes := [game.frames for game in ended if game.ending == events.GOAL]:
        return min(finishes) + (RACE_CLOSING_FRAMES if setup.is_race else 1)
    top_outs = [game.frames for game in ended if game.ending in events.TOP_OUTS]
    frame = min(top_outs) if setup.first_loss_ends and top_outs else max(it.frames for it in ended)
    is_timed = 0 < setup.sudden_death <= frame or setup.mode.time or setup.mode.rise_every
    return frame + 1 if is_timed else 0


class Referee:
    def __init__(self, started: Started, now: float) -> None:
        self.started = started
        self.match = Match(setup_of(started))
        self._began = now
        self._streams = [_Stream() for _ in started.seats]
        self._attacks = Attacks(self.match, started.options.targeting)
        self._closing_frame = NO_LIMIT
        self._news = Relay([], [])
        self._games = self.match.games
        self._is_judged = False  # since a board last ended

    @property
    def is_over(self) -> bool:
        """As `match.over`, but compiled: a server asks after every message."""
        return all(game.ending for game in self._games)

    def frame_at(self, now: float) -> int:
        return int((now - self._began) * FRAMES_A_SECOND)

    def take(self, batch: Batch, now: float) -> None:
        """Play a client's inputs, or raise PeerError and play none of them."""
        game, stream = self._games[batch.place], self._streams[batch.place]
        if game.ending:
            return
        track = self._checked(batch, now)
        played: Track = {}
        follow = self.match.referees[batch.place].follow
        while stream.frames < batch.end and not game.ending and game.frames < self._closing_frame:
            if codes := track.get(stream.frames, ()):
                played[stream.frames] = codes
            follow(game, happened := game.step(codes))
            if happened and (sent := [it.amount for it in happened if it.kind == events.SENT]):
                self._attack(batch.place, sent, now)
            stream.frames += 1
        self._tell(batch.place, batch.start, played)
        if game.ending:
            self._note_ending()
        elif game.frames >= self._closing_frame:
            self._impose(batch.place, SURVIVE)

    def drop(self, place: int) -> None:
        self._impose(place, GIVE_UP)

    def stop(self) -> None:
        """End the match as it stands."""
        for place in range(len(self._streams)):
            self._impose(place, STOP)

    def judge(self, now: float) -> None:
        """End the match if it is decided. One that outlasts the limit is given up for all."""
        if not self._is_judged:
            self._is_judged = True
            self._close_if_decided()
        if self.frame_at(now) > limits.MOST_MATCH_FRAMES:
            for place in range(len(self._streams)):
                self.drop(place)

    def laggard(self, now: float) -> int | None:
        """Return a place whose inputs have fallen too far behind the clock."""
        oldest = self.frame_at(now) - limits.MOST_FRAMES_BEHIND
        for place, game in enumerate(self._games):
            if not game.ending and self._streams[place].frames < oldest:
                return place
        return None

    def welcome_back(self, place: int, now: float) -> None:
        self._streams[place].returned = self.frame_at(now)

    @property
    def has_urgent_news(self) -> bool:
        return bool(self._news.attacks) or self.is_over

    def news(self, now: float) -> Relay | None:
        if not self._news.batches:
            return None
        news, self._news = self._news, Relay([], [])
        return Relay(news.batches, news.attacks, self.frame_at(now), self.match.targets)

    def story_so_far(self, now: float) -> Started:
        """For a client that joins late. It includes what has not been relayed yet."""
        batches = [Batch(at, 0, it.frames, it.text.decode()) for at, it in enumerate(self._streams)]
        so_far = Relay(batches, self._attacks.announced, self.frame_at(now), self.match.targets)
        return replace(self.started, so_far=so_far)

    def results(self) -> list[Result]:
        return results_of(self.started, self.match)

    def _note_ending(self) -> None:
        self._attacks.aim()
        self._is_judged = False

    def _close_if_decided(self) -> None:
        if survivors := self.match.survivors():
            self._closing_frame = _closing_frame(self.match)
        for place in survivors:
            if self._games[place].frames >= self._closing_frame:
                self._impose(place, SURVIVE)

    def _checked(self, batch: Batch, now: float) -> Track:
        stream = self._streams[batch.place]
        if batch.start != stream.frames or batch.end <= batch.start:
            raise PeerError(f"inputs must go on from frame {stream.frames}")
        if batch.end > self.frame_at(now) + limits.MOST_FRAMES_AHEAD:
            raise PeerError("its clock is far ahead of the host's")
        try:
            track = track_from_text(batch.inputs, batch.start, batch.end)
        except ValueError as error:
            raise PeerError(str(error)) from error
        for frame, codes in track.items():
            stream.inputs += len(codes)
            for code in codes:
                if code > GARBAGE:
                    stream.settle(frame, code - GARBAGE)
                elif not (is_key(code) or code == GIVE_UP):
                    raise PeerError("it sent an input that is not a key")
        if stream.is_overdue(batch.end - 1):
            raise PeerError(_OVERDUE)
        if stream.inputs > limits.most_inputs(batch.end):
            raise PeerError("it pressed too many keys")
        return track

    def _attack(self, source: int, amounts: list[int], now: float) -> None:
        frame = self.frame_at(now)
        for attack in self._attacks.send(source, amounts, frame):
            self._streams[attack.target].owed.append((attack.rows, frame))
            self._news.attacks.append(attack)

    def _impose(self, place: int, code: int) -> None:
        game, stream = self._games[place], self._streams[place]
        if not game.ending:
            self.match.referees[place].follow(game, game.step((code,)))
            self._note_ending()
            stream.frames += 1
            self._tell(place, stream.frames - 1, {stream.frames - 1: (code,)})

    def _tell(self, place: int, start: int, track: Track) -> None:
        stream = self._streams[place]
        self._news.batches.append(Batch(place, start, stream.frames, track_to_text(track, start)))
        if track:
            stream.text += track_to_text(track, stream.last_input).encode()
            stream.last_input = max(track)
