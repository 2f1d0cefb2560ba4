"""A room's seats: in the ring, waiting for a place in it, or sitting out."""

import itertools

from msgspec.structs import replace

from tilecade.net.protocol.messages import Handling, Role, Seat
from tilecade.net.protocol.names import clean_name, name_key


class Seating:
    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.ring: list[Seat] = []
        self.waiting: list[Seat] = []
        self.sitting_out: list[Seat] = []
        self._added_bots: set[int] = set()  # they keep their seats whatever their owner does
        self._ids = itertools.count(1)

    @property
    def all(self) -> list[Seat]:
        return [*self.ring, *self.waiting, *self.sitting_out]

    def find(self, seat_id: int) -> Seat | None:
        return next((seat for seat in self.all if seat.id == seat_id), None)

    def named(self, name: str) -> Seat | None:
        key = name_key(name)
        return next((seat for seat in self.all if name_key(seat.name) == key), None)

    def is_added_bot(self, seat: Seat) -> bool:
        return seat.id in self._added_bots

    def of(self, member: int) -> list[Seat]:
        """Return a member's own seats, without the bots that it added."""
        return [seat for seat in self.all if seat.member == member and not self.is_added_bot(seat)]

    def role_of(self, member: int) -> Role:
        own = self.of(member)
        if not own:
            return "watcher"
        if any(seat in self.ring for seat in own):
            return "player"
        return "waiting" if own[0] in self.waiting else "sitting_out"

    def add(self, member: int, bot: bool, handling: Handling) -> None:
        self.waiting.append(Seat(next(self._ids), member, "", bot, handling))

    def add_bot(self, member: int, typed: str) -> None:
        """Nobody types for a bot, so one whose name cannot be had gets a numbered one."""
        if len(self.ring) < self.capacity:
            numbered = (f"Bot {number}" for number in itertools.count(1))
            names = itertools.chain([clean_name(typed)], numbered)
            name = next(name for name in names if name and not self.named(name))
            self.ring.append(Seat(next(self._ids), member, name, bot=True))
            self._added_bots.add(self.ring[-1].id)

    def change(self, seat: Seat, **fields: object) -> None:
        for seats in (self.ring, self.waiting, self.sitting_out):
            if seat in seats:
                seats[seats.index(seat)] = replace(seat, **fields)

    def remove(self, unwanted: list[Seat]) -> None:
        for seats in (self.ring, self.waiting, self.sitting_out):
            seats[:] = [seat for seat in seats if seat not in unwanted]
        self._added_bots -= {seat.id for seat in unwanted}

    def sit_out(self, member: int) -> None:
        own = self.of(member)
        self.remove(own)
        self.sitting_out += own

    def come_back(self, member: int) -> None:
        own = [seat for seat in self.sitting_out if seat.member == member]
        self.remove(own)
        self.waiting += own

    def fill_ring(self) -> None:
        """Seat those who wait, in order, and a machine's players together.

        A seat with no name gives way to one that has a name.
        """
        for member in dict.fromkeys(seat.member for seat in self.waiting):
            coming = [seat for seat in self.waiting if seat.member == member]
            named = [seat for seat in coming if seat.name]
            nameless = [seat for seat in reversed(self.ring) if not seat.name]
            free = self.capacity - len(self.ring)
            if len(coming) > free:
                if not named or len(named) > free + len(nameless):
                    continue
                coming, giving_way = named, nameless[: max(0, len(named) - free)]
                self.remove(giving_way)
                self.waiting += giving_way
            self.remove(coming)
            self.ring += coming
