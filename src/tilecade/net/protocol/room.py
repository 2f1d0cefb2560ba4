"""A room, which lasts from match to match. It has no sockets and no clock.

lobby --start--> match --decided--> vote --all yes--> match
  ^                                  |
  +------------ otherwise -----------+
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from msgspec.structs import replace

from tilecade.blocks.match.modes import COUNTDOWN_FRAMES, MOST_PLAYERS
from tilecade.blocks.rules.rule_sets import usual_rules
from tilecade.net.protocol import limits, messages
from tilecade.net.protocol.hosted_match import HostedMatch
from tilecade.net.protocol.members import Connection, Member, Outbox
from tilecade.net.protocol.messages import (
    Closed,
    Hello,
    MatchOptions,
    PeerError,
    Refused,
    Reply,
    Seat,
)
from tilecade.net.protocol.referee import Referee
from tilecade.net.protocol.ring import options_for, rules_of
from tilecade.net.protocol.roster import Roster
from tilecade.net.protocol.series import Series
from tilecade.net.protocol.vote import Vote

log = logging.getLogger("tilecade.net")

EXPIRED = Refused("expired", "you were away for too long, and your seats are gone")
_REMOVED = "the leader removed you from the room"
_JOINED_AGAIN = "you have joined again"


@dataclass(frozen=True)
class HostOptions:
    """How a host runs its rooms."""

    match: MatchOptions = field(default_factory=lambda: options_for(usual_rules()))
    start_at: int = 0
    dedicated: bool = False
    password: str = ""
    host_token: str = ""  # of the machine that hosts from the game, which leads

    def __post_init__(self) -> None:
        if self.start_at and not 2 <= self.start_at <= MOST_PLAYERS:
            raise ValueError(f"a match is for 2 to {MOST_PLAYERS} players, not {self.start_at}")


class Phase(Enum):
    LOBBY = auto()
    MATCH = auto()
    VOTE = auto()
    CLOSED = auto()


_PHASE_NAMES: dict[Phase, messages.Phase] = {
    Phase.LOBBY: "lobby",
    Phase.MATCH: "match",
    Phase.VOTE: "vote",
}


class Room:
    def __init__(
        self, name: str, options: HostOptions, outbox: Outbox, seeds: Callable[[], int]
    ) -> None:
        self.name = name
        self.phase = Phase.LOBBY
        self.match_options = options.match
        self._options = options
        self._roster = Roster(name, options.start_at or MOST_PLAYERS)
        self._outbox = outbox
        self._seeds = seeds
        self._matches: list[HostedMatch] = []  # the last, and the one before while that goes on
        self._vote: Vote | None = None
        self._has_changed = False  # since the members were told

    @property
    def members(self) -> list[Member]:
        return self._roster.members

    @property
    def seats(self) -> list[Seat]:
        return self._roster.seating.ring

    @property
    def referee(self) -> Referee | None:
        return self._match.referee if self._matches else None

    def refusal(self, hello: Hello, address: str, now: float) -> Refused | None:
        """For someone who is not a member, and not the host."""
        if self._roster.bans.covers(hello, address, now):
            return Refused("removed", _REMOVED)
        if hello.token:
            return EXPIRED
        return self._roster.refusal(hello, may_wait=self.phase is not Phase.LOBBY)

    def admit(
        self, connection: Connection, address: str, hello: Hello, token: str, now: float
    ) -> Member:
        old = self._roster.take_back(hello.former_token)
        member = self._roster.add(connection, address, hello, token, now)
        if token == self._options.host_token:
            self._roster.give_lead(member, now)
        self._bring_up_to_date(member, 0, now)
        if old:  # only now, or a server's room might close for being empty
            self.remove(old, _JOINED_AGAIN, now)
        return member

    def readmit(self, member: Member, connection: Connection, unfinished: int, now: float) -> None:
        self._outbox.close(member.connection)
        member.connection, member.last_heard, member.offline = connection, now, False
        if unfinished or self.phase is not Phase.LOBBY:  # telling a whole match is what costs
            member.returns += 1
        if self.phase is Phase.MATCH:
            self._match.welcome_back(member, now)
        self._bring_up_to_date(member, unfinished, now)

    def receive(self, member: Member, message: messages.Request, now: float) -> None:
        """A request that is out of turn may have crossed a change on its way, so it is ignored.

        May raise PeerError.
        """
        member.last_heard = now
        if member.offline:
            member.offline = False
            self._move_on(now)
        match message:
            case messages.Ping():
                pass
            case messages.Inputs():
                if self._is_at(Phase.MATCH, message.match):
                    self._match.take(member, message, now)
                    self._follow_match(now)
            case messages.Leave() if member.token == self._options.host_token:
                self.close("the host has left", now)  # before the others' votes can start a rematch
            case messages.Leave():
                self.remove(member, None, now)
            case Hello():
                raise PeerError("a second hello")
            case messages.Vote():
                if self._vote and message.match == self._match.number:
                    self._vote.cast(member, message.again, now)
                    self._move_on(now)
            case _ if isinstance(message, messages.SeatRequest):
                self._grant(member, message, now)
            case _ if member is self._roster.leader:
                self._obey(member, message, now)

    def lose_connection(self, member: Member, now: float) -> None:
        """Its seats are kept for GRACE_SECONDS."""
        member.connection, member.offline = None, True
        self._move_on(now)

    def remove(self, member: Member, reason: str | None, now: float, away: bool = False) -> None:
        names = ", ".join(self._roster.names_of(member))
        log.info("%s: %s left%s", self.name, names or "someone", f": {reason}" if reason else "")
        self._outbox.close(member.connection, Closed(reason, away) if reason else None)
        self._roster.remove(member, away)
        if self.phase is Phase.MATCH:
            self._match.drop(member)
            self._follow_match(now)
        self._move_on(now)
        if not self.members and self._options.dedicated:
            self.phase = Phase.CLOSED

    def tick(self, now: float) -> None:
        self._check_links(now)
        if self.phase is Phase.MATCH:
            place = self._match.referee.laggard(now)
            if place is not None and (slow := self._roster.find(self._match.seats[place].member)):
                reason = "dropped by the host: its clock is far behind the host's"
                self.remove(slow, reason, now, away=True)
            else:
                self._follow_match(now)
        elif self._vote and now >= self._vote.deadline:
            self._move_on(now)
        elif (
            self.phase is Phase.LOBBY
            and self._options.dedicated
            and self._roster.is_leader_idle(now)
        ):
            self._roster.pass_lead(now)
            self._has_changed = True
        # Once a tick, so that one member's flood of requests is no flood for the others.
        if self._has_changed and self.phase is not Phase.CLOSED:
            self._tell_lobby(now)

    def close(self, reason: str, now: float) -> None:
        """A match under way ends as it stands, and is nobody's win."""
        if self.phase is Phase.MATCH:
            self._match.referee.stop()
            self._relay(now)
            self._tell_results(closing=True)
        for member in self.members:
            self._outbox.close(member.connection, Closed(reason))
        self.members.clear()
        self.phase, self._vote = Phase.CLOSED, None

    def tell(self, message: Reply) -> None:
        self._outbox.send((member.connection for member in self.members), message)

    def lobby(self, now: float) -> messages.Lobby:
        roster, seating, vote = self._roster, self._roster.seating, self._vote
        members = roster.attendees(vote.ballots() if vote else {})
        return messages.Lobby(
            *(self.match_options, _PHASE_NAMES[self.phase], members, roster.shown(seating.ring)),
            bench=roster.shown(seating.waiting + seating.sitting_out),
            leader=roster.leader.id if roster.leader else messages.NOBODY,
            locked=roster.locked,
            start_at=self._options.start_at,
            series_winner=roster.series.winner,
            vote_seconds=vote.seconds_left(now) if vote else None,
        )

    @property
    def _match(self) -> HostedMatch:
        return self._matches[-1]

    def _is_at(self, phase: Phase, match: int) -> bool:
        return self.phase is phase and match == self._match.number

    def _tell_lobby(self, now: float) -> None:
        self._has_changed = False
        self.tell(self.lobby(now))

    def _check_links(self, now: float) -> None:
        for member in self.members[:]:
            silence = now - member.last_heard
            if silence > limits.GRACE_SECONDS:
                self.remove(member, "nothing was heard for too long", now, away=True)
            elif silence > limits.DOUBT_SECONDS and not member.offline:
                member.offline = True
                self._move_on(now)

    def _bring_up_to_date(self, member: Member, unfinished: int, now: float) -> None:
        self._seat_and_lead(now)
        if self.phase is Phase.MATCH:
            self._relay(now, but=member)
        current = [] if self.phase is Phase.LOBBY else [self._match]
        missed = [it for it in self._matches if it.number == unfinished and it not in current]
        for message in (
            messages.Welcome(member.id, member.token, self.name, self._options.dedicated),
            *(part for match in missed for part in match.story(now)),
            self.lobby(now),
            *(part for match in current for part in match.story(now)),
        ):
            self._outbox.send([member.connection], message)
        self._move_on(now)

    def _seat_and_lead(self, now: float) -> None:
        if self.phase is not Phase.MATCH:
            self._roster.seating.fill_ring()
        if self._options.dedicated and not self._roster.leader:
            self._roster.pass_lead(now)

    def _move_on(self, now: float) -> None:
        """Draw the consequences of any change."""
        self._has_changed = True
        self._seat_and_lead(now)
        if self._vote and self._vote.is_over(now):
            self._end_vote(self._vote, now)
        if self.phase is Phase.LOBBY and len(self._roster.ready_seats()) == self._options.start_at:
            self._start(now)

    # Requests

    def _grant(self, member: Member, wish: messages.SeatRequest, now: float) -> None:
        if isinstance(wish, messages.Name) and (old := self._roster.former_self(member, wish.name)):
            self.remove(old, _JOINED_AGAIN, now)
        if refusal := self._roster.grant(member, wish, now):
            self._outbox.send([member.connection], refusal)
        self._move_on(now)

    def _obey(self, leader: Member, order: messages.LeaderRequest, now: float) -> None:
        roster, seating = self._roster, self._roster.seating
        roster.excuse_leader(now)
        match order:
            case messages.Configure() if self.phase is not Phase.MATCH:
                self._configure(order.options)
            case messages.Start() if self.phase is Phase.LOBBY:
                self._start(now)
            case messages.AddBot() if self.phase is not Phase.MATCH:
                seating.add_bot(leader.id, order.name)
            case messages.RemoveBot() if (
                seat := seating.find(order.seat)
            ) and seating.is_added_bot(seat):
                seating.remove([seat])
            case messages.SetHandicap() if seat := seating.find(order.seat):
                seating.change(seat, handicap=order.handicap)
            case messages.Remove() if (other := roster.find(order.member)) and other is not leader:
                roster.ban(other, now)
                self.remove(other, _REMOVED, now)
            case messages.Lock():
                roster.locked = order.locked
            case messages.EndMatch() if (
                self._is_at(Phase.MATCH, order.match) and self._match.only_bots_play
            ):
                self._match.referee.stop()
                self._follow_match(now)
            case messages.EndVote() if self._vote and order.match == self._match.number:
                self._vote.cut_short(leader, now)
            case messages.HandOver() if self._options.dedicated:
                roster.give_lead(roster.find(order.member) or leader, now)
            case messages.Close() if not self._options.dedicated:
                self.close("the host closed the room", now)
        self._move_on(now)

    def _configure(self, options: MatchOptions) -> None:
        rules_of(options)
        if options.first_to not in (0, self.match_options.first_to):
            self._roster.series = Series()
        self.match_options = options

    # The match

    def _start(self, now: float) -> None:
        roster = self._roster
        if len(seats := roster.ready_seats()) < 2:
            return
        if roster.series.winner:
            roster.series = Series()
        started = messages.Started(
            self._match.number + 1 if self._matches else 1,
            self.match_options,
            self._seeds(),
            COUNTDOWN_FRAMES,
            roster.shown(seats),
            so_far=messages.Relay([], []),
            batch_frames=self._outbox.batch_frames,
        )
        self._matches = [*self._matches[-1:], HostedMatch(started, now)]
        self.phase = Phase.MATCH
        for member in self.members:
            member.returns = 0
        log.info("%s: a %s match of %d began", self.name, self.match_options.rules, len(seats))
        self._tell_lobby(now)
        self.tell(started)

    def _follow_match(self, now: float) -> None:
        match = self._match
        match.referee.judge(now)
        if match.has_news_due(now):
            self._relay(now)
        if match.referee.is_over:
            self._tell_results(closing=False)
            self._matches, self.phase = [match], Phase.VOTE
            self._vote = Vote(self._roster, match.seats, now)
            self._move_on(now)
            self._tell_lobby(now)

    def _relay(self, now: float, but: Member | None = None) -> None:
        if news := self._match.news(now):
            self._outbox.send((each.connection for each in self.members if each is not but), news)

    def _tell_results(self, closing: bool) -> None:
        match, series = self._match, self._roster.series
        results = match.referee.results()
        # A seat may have been renamed during the match, and its wins with it.
        names = [(self._roster.seating.find(seat.id) or seat).name for seat in match.seats]
        first = [name for name, result in zip(names, results, strict=True) if result.place == 1]
        if len(first) == 1 and not closing:
            series.count_win(first[0], self.match_options.first_to)
        results = [
            replace(result, wins=series.wins_of(name))
            for name, result in zip(names, results, strict=True)
        ]
        match.results = messages.Results(match.number, results, closing)
        ranked = sorted(results, key=lambda result: result.place)
        log.info("%s: results: %s", self.name, ", ".join(each.name for each in ranked))
        self.tell(match.results)

    def _end_vote(self, vote: Vote, now: float) -> None:
        roster, again = self._roster, vote.is_for_rematch()
        self.phase, self._vote = Phase.LOBBY, None
        roster.excuse_leader(now)
        # A room that starts by itself would otherwise start again with those who did not want to.
        if again or self._options.start_at:
            for member in vote.unwilling():
                roster.seating.sit_out(member)
            roster.seating.fill_ring()
        if again:
            self._start(now)
