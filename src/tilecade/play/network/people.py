"""Everyone in a room, and what the leader can do about each."""

from functools import partial

from tilecade.net.protocol.messages import MOST_HANDICAP, NOBODY, Attendee, Lobby, Seat
from tilecade.net.protocol.ring import burden_of
from tilecade.play.network.visit import RoomMenu, Visit
from tilecade.play.widgets.menu import Item, action, choice, fact, heading, record, text
from tilecade.text import sentence, width

_LINE_WIDTH = 45  # of the narrowest page
_BYSTANDERS = {"waiting": "waiting", "sitting_out": "sitting out", "watcher": "watching"}
_ROLES = {"player": "plays", "waiting": "waits", "sitting_out": "sits out", "watcher": "watches"}


def name_of(someone: Seat | Attendee | None) -> str:
    return (someone and someone.name) or "(no name)"


def handicap_of(handicap: int) -> str:
    return f"{burden_of(handicap)}%" if handicap else "none"


def state_of(visit: Visit, member: int) -> str:
    attendee = visit.client.attendee(member)
    if attendee and attendee.offline:
        return "no link"
    marks = ["you"] * (member == visit.client.member) + ["leader"] * (member == visit.lobby.leader)
    return ", ".join(marks)


def bystanders(lobby: Lobby) -> str:
    """Name those who have no seat in the next match, or count them if they are many."""
    groups = {
        label: names
        for role, label in _BYSTANDERS.items()
        if (names := [name_of(each) for each in lobby.members if each.role == role])
    }
    named = " ".join(sentence(f"{label}: {', '.join(names)}") for label, names in groups.items())
    if width(named) <= _LINE_WIDTH:
        return named
    return sentence(", ".join(f"{len(names)} {label}" for label, names in groups.items()))


class PeopleMenu(RoomMenu):
    title = "The room"

    def items(self) -> list[Item]:
        visit, client = self.visit, self.client
        locked = visit.lobby.locked
        lock = choice(
            "Newcomers",
            "locked out" if locked else "welcome",
            lambda _: client.lock(not locked),
            "Those who are here stay.",
        )
        return [
            lock
            if client.leads
            else text("The room is locked." if locked else "The room is open."),
            visit.leave_item(),
            text(),
            heading("Name", "Now", ""),
            *map(self._item, visit.lobby.members),
        ]

    def _item(self, attendee: Attendee) -> Item:
        cells = (name_of(attendee), _ROLES[attendee.role], state_of(self.visit, attendee.id))
        return person_item(self.visit, cells, attendee.id)


def person_item(visit: Visit, cells: tuple[str, ...], member: int, seat: int = NOBODY) -> Item:
    """A row of a table, which opens that person's page if there is anything to do on it."""
    page = PersonMenu(visit, member, seat)
    if not (choices := page.choices()):
        return fact(*cells)
    help = ", ".join(item.row.cells[0].lower() for item in choices)
    return record(cells, partial(visit.app.push, page), f"Enter: {help}.")


class PersonMenu(RoomMenu):
    def __init__(self, visit: Visit, member: int, seat: int) -> None:
        super().__init__(visit)
        self._member, self._seat_id = member, seat
        self._handicap: int | None = None  # keys may come faster than the host answers
        self.title = name_of(self._seat or self.client.attendee(member))

    def items(self) -> list[Item]:
        return [*self.choices(), action("Back", self.back)]

    def tick(self) -> None:
        super().tick()
        if not self.choices():  # they have gone, or the lead has
            self.app.leave(self)

    def choices(self) -> list[Item]:
        client, seat, member = self.client, self._seat, self._member
        if not client.attendee(member) or (self._seat_id and not seat):
            return []
        own, items = member == client.member, []
        if seat and own and not seat.bot:
            items.append(action("Rename", self.leaving(partial(self.visit.naming.ask, seat))))
        if seat and client.leads:
            handicap = seat.handicap if self._handicap is None else self._handicap
            help = "Over 100% is harder: more grey rows arrive, and a race is longer."
            change = partial(self._change_handicap, handicap)
            items.append(choice("Handicap", handicap_of(handicap), change, help))
        if client.leads and client.dedicated and not own and not (seat and seat.bot):
            items.append(action("Make leader", self.leaving(partial(client.hand_over, member))))
        if seat and seat.bot and client.leads:
            items.append(action("Remove", self.leaving(partial(client.remove_bot, seat.id))))
        elif client.leads and not own:
            help = "All at their machine leave the room, and cannot come straight back."
            items.append(action("Remove", self.leaving(partial(client.remove, member)), help))
        return items

    @property
    def _seat(self) -> Seat | None:
        lobby = self.visit.lobby
        return next((s for s in (*lobby.seats, *lobby.bench) if s.id == self._seat_id), None)

    def _change_handicap(self, handicap: int, direction: int) -> None:
        self._handicap = max(-MOST_HANDICAP, min(handicap + direction, MOST_HANDICAP))
        self.client.set_handicap(self._seat_id, self._handicap)
