"""A room's seats, in ring order, and the names on them."""

import itertools
import re
import unicodedata

from msgspec.structs import replace

from tilecade.net.protocol.messages import Handling, PeerError, Seat
from tilecade.text import fit_name, folded

# Unicode calls these printable, but they leave no mark: fillers, a blank, and variation selectors.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


class Seating:
    def __init__(self, capacity: int) -> None:
        self.seats: list[Seat] = []
        self._capacity = capacity
        self._ids = itertools.count(1)

    @property
    def free(self) -> int:
        return self._capacity - len(self.seats)

    @property
    def ready(self) -> bool:
        return len(self.seats) > 1 and all(seat.name for seat in self.seats)

    def of(self, member: int) -> list[Seat]:
        return [seat for seat in self.seats if seat.member == member]

    def add(self, member: int, bot: bool, handling: Handling) -> int:
        self.seats.append(Seat(next(self._ids), member, "", bot, handling))
        return self.seats[-1].id

    def add_bot(self, member: int, name: str) -> None:
        """Nobody types for a bot, so one whose name is refused gets a numbered one."""
        seat = self.add(member, True, Handling())
        numbers = itertools.count(1)
        while self.name(member, seat, name):
            name = f"Bot {next(numbers)}"

    def remove_bot(self, member: int, seat_id: int) -> None:
        unwanted = (seat_id, member, True)
        self.seats = [seat for seat in self.seats if (seat.id, seat.member, seat.bot) != unwanted]

    def vacate(self, member: int) -> None:
        self.seats = [seat for seat in self.seats if seat.member != member]

    def name(self, member: int, seat_id: int, typed: str) -> str | None:
        """Name a seat, or return why not. May raise PeerError."""
        seat = next((seat for seat in self.of(member) if seat.id == seat_id), None)
        if seat is None:
            raise PeerError("a message for someone else's seat")
        name = fit_name(" ".join(_INVISIBLE.sub("", typed).split())).strip()
        if all(unicodedata.category(character)[0] in "MZ" for character in name):
            return "a name is needed"
        if any(_look(other.name) == _look(name) for other in self.seats if other is not seat):
            return f"{name} is taken"
        self.seats[self.seats.index(seat)] = replace(seat, name=name)
        return None


def _look(name: str) -> list[str]:
    return folded(name).split()
