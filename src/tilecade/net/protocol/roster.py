"""Who is in a room, in which seats, under which names, and who leads them."""

import itertools
import logging
from collections import deque

from msgspec.structs import replace

from tilecade.blocks.match.modes import MOST_PLAYERS
from tilecade.net.protocol import limits, messages
from tilecade.net.protocol.bans import Bans
from tilecade.net.protocol.members import Connection, Member
from tilecade.net.protocol.messages import NOBODY, Hello, NameRefused, Refused, Seat
from tilecade.net.protocol.names import clean_name
from tilecade.net.protocol.passwords import is_same_secret
from tilecade.net.protocol.seating import Seating
from tilecade.net.protocol.series import Series

log = logging.getLogger("tilecade.net")


class Roster:
    def __init__(self, room_name: str, capacity: int) -> None:
        self.members: list[Member] = []
        self.seating = Seating(capacity)
        self.series = Series()
        self.bans = Bans()
        self.locked = False
        self.leader: Member | None = None
        self._room_name = room_name
        self._led_at = 0.0  # when the leader last did something, or last had nothing to do
        self._ids = itertools.count(1)
        self._away: deque[str] = deque(maxlen=limits.MOST_AWAY)  # the tokens of those who timed out

    def find(self, member_id: int) -> Member | None:
        return next((member for member in self.members if member.id == member_id), None)

    def ready_seats(self) -> list[Seat]:
        """Return those who would play if a match began now."""
        offline = {member.id for member in self.members if member.offline}
        return [seat for seat in self.seating.ring if seat.name and seat.member not in offline]

    def names_of(self, member: Member) -> list[str]:
        names = [seat.name for seat in self.seating.of(member.id) if seat.name]
        return names or [member.name]

    def shown(self, seats: list[Seat]) -> list[Seat]:
        offline = {member.id for member in self.members if member.offline}
        return [
            replace(seat, wins=self.series.wins_of(seat.name), offline=seat.member in offline)
            for seat in seats
        ]

    def attendees(self, ballots: dict[Member, bool | None]) -> list[messages.Attendee]:
        return [
            messages.Attendee(
                *(member.id, self.seating.role_of(member.id), self.names_of(member)[0]),
                offline=member.offline,
                may_vote=member in ballots,
                vote=ballots.get(member),
            )
            for member in self.members
        ]

    # Coming and going

    def refusal(self, hello: Hello, may_wait: bool) -> Refused | None:
        tokens = [*self._away, *(member.token for member in self.members)]
        is_back = any(is_same_secret(hello.former_token, token) for token in tokens)
        may_wait |= is_back
        if self.locked and not is_back:
            return Refused("locked", "the room is locked")
        watchers = sum(not self.seating.of(member.id) for member in self.members)
        if not hello.players and watchers >= limits.MOST_WATCHERS:
            return Refused("full", "the room has all the watchers it can take")
        free = self.seating.capacity - sum(bool(seat.name) for seat in self.seating.ring)
        is_crowded = len(self.members) >= MOST_PLAYERS + limits.MOST_WATCHERS
        if is_crowded or hello.players > (self.seating.capacity if may_wait else free):
            return Refused("full", "the room is full")
        return None

    def add(
        self, connection: Connection, address: str, hello: Hello, token: str, now: float
    ) -> Member:
        member = Member(next(self._ids), token, connection, address, now, hello.bot, hello.handling)
        self.members.append(member)
        self._name_member(member, hello.name, now)
        self._add_seats(member, hello.players)
        return member

    def take_back(self, token: str) -> Member | None:
        """Use a former token up, and return the member that still has it."""
        if token in self._away:
            self._away.remove(token)
        return next((each for each in self.members if is_same_secret(token, each.token)), None)

    def remove(self, member: Member, away: bool = False) -> None:
        if away:
            self._away.append(member.token)
        self.members.remove(member)
        self.seating.remove([seat for seat in self.seating.all if seat.member == member.id])
        if member is self.leader:
            self.leader = None

    def ban(self, member: Member, now: float) -> None:
        others = [other for other in self.members if other is not member]
        self.bans.add(member, [member.name, *self.names_of(member)], others, now)

    def former_self(self, member: Member, typed: str) -> Member | None:
        """Find what a program that was killed and started again has left under its name."""
        name = clean_name(typed)
        seat = self.seating.named(name) if name else None
        holder = self.find(seat.member) if seat else None
        is_gone = holder and holder.connection is None and holder.address == member.address
        return holder if is_gone else None

    # What anyone may ask

    def grant(self, member: Member, wish: messages.SeatRequest, now: float) -> NameRefused | None:
        """A wish about a seat that the member no longer has is ignored."""
        seating = self.seating
        own = {seat.id: seat for seat in seating.all if seat.member == member.id}
        reason = None
        match wish:
            case messages.Name() if wish.seat == NOBODY:
                reason = self._name_member(member, wish.name, now)
            case messages.Name() if wish.seat in own:
                reason = self._name_seat(own[wish.seat], wish.name, now)
            case messages.SetHandling() if wish.seat in own:
                seating.change(own[wish.seat], handling=wish.handling)
            case messages.TakeSeat() if seating.of(member.id):
                seating.come_back(member.id)
            case messages.TakeSeat():
                self._add_seats(member, wish.players)
            case messages.SitOut():
                seating.sit_out(member.id)
            case messages.Watch():
                member.name = self.names_of(member)[0]
                seating.remove(seating.of(member.id))
        return (
            NameRefused(wish.seat, reason) if reason and isinstance(wish, messages.Name) else None
        )

    def _add_seats(self, member: Member, count: int) -> None:
        for _ in range(count):
            self.seating.add(member.id, member.bot, member.handling)

    def _fault_of(self, name: str, now: float) -> str | None:
        if not name:
            return "a name is needed"
        return f"{name} was removed from this room" if self.bans.covers_name(name, now) else None

    def _name_member(self, member: Member, typed: str, now: float) -> str | None:
        name = clean_name(typed)
        if not (fault := self._fault_of(name, now)):
            member.name = name
        return fault

    def _name_seat(self, seat: Seat, typed: str, now: float) -> str | None:
        name = clean_name(typed)
        if fault := self._fault_of(name, now):
            return fault
        if self.seating.named(name) not in (None, seat):
            return f"{name} is taken"
        if name != seat.name:
            self.series.rename(seat.name, name)
            self.seating.change(seat, name=name)
            log.info("%s: %s took a seat", self._room_name, name)
        return None

    # The lead

    def give_lead(self, member: Member | None, now: float) -> None:
        self.leader = member
        self.excuse_leader(now)

    def excuse_leader(self, now: float) -> None:
        self._led_at = now

    def is_leader_idle(self, now: float) -> bool:
        """Say whether a match could have been started for too long."""
        if not self.leader or len(self.ready_seats()) < 2:
            self.excuse_leader(now)
            return False
        has_name = any(self.names_of(self.leader))
        patience = limits.IDLE_LEADER_SECONDS if has_name else limits.NAMELESS_LEADER_SECONDS
        return now > self._led_at + patience

    def pass_lead(self, now: float) -> None:
        """To the next in order of arrival who could play, or failing that to any with a seat."""
        after = self.members.index(self.leader) + 1 if self.leader else 0
        order = self.members[after:] + self.members[:after]
        ready = {seat.member for seat in self.ready_seats()}
        seated = [member for member in order if self.seating.of(member.id)]
        self.give_lead(min(seated, key=lambda it: it.id not in ready, default=self.leader), now)
        if not self.leader:  # nobody could unlock it
            self.locked = False
