"""What the screens of one stay in a room share."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tilecade.blocks.match.modes import MOST_PLAYERS
from tilecade.net.protocol.client import Client
from tilecade.net.protocol.messages import Lobby, Seat
from tilecade.play.app import App, Screen
from tilecade.play.network.naming import Naming
from tilecade.play.platform import Server
from tilecade.play.widgets.menu import Item, Menu, action


@dataclass
class Visit:
    app: App
    client: Client
    naming: Naming
    url: str
    server: Server | None  # on the machine that hosts
    leave: Callable[[], None]  # a host with company is asked first
    show_match: Callable[[], None]  # or its results
    bots: dict[str, int] = field(default_factory=dict)  # strengths, by name

    @property
    def lobby(self) -> Lobby:
        assert self.client.lobby is not None
        return self.client.lobby

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.client.own_seats if not seat.bot]

    @property
    def capacity(self) -> int:
        return self.lobby.start_at or MOST_PLAYERS

    @property
    def prospect(self) -> str:
        """Say what the next match holds for those at this machine."""
        if not self.people:
            return "you only watch"
        if self.client.role == "sitting_out":
            return "you sit the next match out"
        if not all(seat.name for seat in self.people):
            return "you need a name to play"
        queue = [*self.lobby.seats, *self.lobby.bench]  # those who sit out are last
        named = [seat for seat in queue if seat.name]
        if all(seat in named[: self.capacity] for seat in self.people):
            return "you have a seat in the next match"
        return "you get a seat when one is free"

    def seat_item(self) -> Item:
        if self.client.role in ("player", "waiting"):
            return action("Sit out", self.client.sit_out, "You keep your name and your wins.")
        return action("Take a seat", self.client.take_seat, "You play as soon as one is free.")

    def leave_item(self) -> Item:
        return action("Close the room" if self.server else "Leave the room", self.leave)


class RoomMenu(Menu):
    def __init__(self, visit: Visit, over: Screen | None = None) -> None:
        super().__init__(visit.app, over)
        self.visit = visit
        self.client = visit.client
