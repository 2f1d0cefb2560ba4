"""Bots that join a network game with no screen."""

import itertools
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

from tilecade.blocks.engine.controls import FRAMES_A_SECOND
from tilecade.blocks.engine.game import Game
from tilecade.blocks.tbp.programs import Program
from tilecade.net.bots.opponents import BotSeat, Opponent
from tilecade.net.protocol.client import Client, Stage
from tilecade.net.protocol.messages import Lobby, Seat
from tilecade.net.protocol.remote import RemoteMatch
from tilecade.net.transport.discovery import Finder
from tilecade.text import fit_name

_SETTLING_SECONDS = 5.0  # of an unchanged ring, after which a bot that leads starts the match


class Bots:
    """Plays one seat for each name, and leaves after `matches` if that is given."""

    def __init__(
        self, client: Client, names: Sequence[str], bot: BotSeat, matches: int | None
    ) -> None:
        self.client = client
        self._names = [_numbered(name) for name in names]
        self.forfeit = ""  # why a program has lost its seat, if one has
        self.last_lines: tuple[str, ...] = ()  # of its standard error
        self._bot = bot
        self._matches = matches
        self._matches_ended = 0
        self._asked: set[int] = set()  # seats
        self._opponents: dict[int, Opponent] = {}  # by place
        self._lobby: Lobby | None = None
        self._ring: list[Seat] | None = None
        self._ring_since = 0.0

    def play(self) -> Iterator[RemoteMatch]:
        """Run in real time until the client is gone, and yield each of our matches as it ends."""
        due = time.monotonic()
        try:
            while self.client.stage is not Stage.GONE:
                yield from self.step(time.monotonic())
                due = max(due + 1 / FRAMES_A_SECOND, time.monotonic())
                time.sleep(max(0.0, due - time.monotonic()))
        finally:
            self._dismiss()
            self.client.leave()

    def step(self, now: float) -> list[RemoteMatch]:
        """Run one frame, and return the matches of ours that ended in it."""
        client = self.client
        client.listen(now)
        ended = [match for match in client.take_ended_matches() if match.own_places]
        if ended:
            self._matches_ended += len(ended)
            self._dismiss()
            if self._matches is not None and self._matches_ended >= self._matches:
                client.leave()
        self._follow_room(now)
        if client.stage is Stage.MATCH and client.match:
            client.match.advance(now, self._keys)
        client.speak()
        if self.forfeit:
            client.leave()
        return ended

    def _dismiss(self) -> None:
        while self._opponents:
            self._opponents.popitem()[1].close()

    def _follow_room(self, now: float) -> None:
        client = self.client
        if client.lobby is not self._lobby:
            self._lobby = client.lobby
            if client.role == "sitting_out":  # our link was down when the vote ended
                client.take_seat()
        self._name_seats()
        if client.may_vote:
            client.vote(True)
        self._lead(now)

    def _name_seats(self) -> None:
        for seat, names in zip(self.client.own_seats, self._names, strict=False):
            if not seat.name and (
                seat.id not in self._asked or seat.id in self.client.refused_names
            ):
                self._asked.add(seat.id)
                self.client.name_seat(seat.id, next(names))

    def _lead(self, now: float) -> None:
        """Only the leader can start a match, so without this a room that a bot opens never does."""
        lobby = self.client.lobby
        if not lobby or self.client.stage is not Stage.LOBBY:
            self._ring = None
            return
        ring = [seat for seat in lobby.seats if seat.name]
        if ring != self._ring:
            self._ring, self._ring_since = ring, now
        if now > self._ring_since + _SETTLING_SECONDS and self.client.leads and not lobby.start_at:
            self._ring_since = now
            self.client.start()

    def _keys(self, place: int, game: Game) -> Sequence[int]:
        if place not in self._opponents:
            assert self.client.match is not None
            seed = self.client.match.started.seed + place
            self._opponents[place] = Opponent(self._bot, seed, Program)
        opponent = self._opponents[place]
        codes = opponent.inputs(game)
        if opponent.guest and opponent.forfeit:
            self.forfeit, self.last_lines = opponent.forfeit, opponent.guest.last_lines
        return [] if self.forfeit else codes  # on the network, the way to give up is to leave


def find_host(has_password: bool, report: Callable[[str], None]) -> str:
    """Look until a game answers, and return its URL. Each new problem is reported."""
    reported = {""}
    with closing(Finder()) as finder:
        while not (games := finder.games()):
            if (problem := finder.problem) not in reported:
                reported.add(problem)
                report(problem)
            time.sleep(0.1)
    return min(games, key=lambda game: (game.locked != has_password, game.playing)).url


def _numbered(name: str) -> Iterator[str]:
    """Ann, Ann 2, Ann 3 and so on, with the name cut short to leave room for the number."""
    stem = fit_name(name).strip()
    yield stem
    for number in itertools.count(2):
        suffix = f" {number}"
        while stem and not fit_name(stem + suffix).endswith(suffix):
            stem = stem[:-1].rstrip()
        yield stem + suffix
