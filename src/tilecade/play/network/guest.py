"""A guest in a browser, who joins the host that served the page and keeps coming back to it."""

from dataclasses import replace

import msgspec
from msgspec import structs

from tilecade.net.protocol.client import Stage
from tilecade.net.protocol.limits import MOST_ROOM_CHARACTERS
from tilecade.net.protocol.messages import DEFAULT_ROOM
from tilecade.net.protocol.remote import RemoteMatch
from tilecade.play.app import App
from tilecade.play.network.join_options import JoinOptions
from tilecade.play.network.room import RoomScreen
from tilecade.play.platform import Tab
from tilecade.play.settings.pages import SettingsMenu
from tilecade.play.widgets.menu import Item, Menu, action, text
from tilecade.play.widgets.text_entry import TextEntry
from tilecade.text import shortened
from tilecade.ui.views.screen import KeyHint, Page

_RETRY_SECONDS = 2.0


class Ticket(msgspec.Struct, frozen=True):
    """All that it takes to come back to a room, also after the page is loaded again."""

    url: str
    room: str = ""
    password: str = ""
    players: int = 1
    names: tuple[str, ...] = ()
    token: str = ""
    sits_out: bool = False
    bots: dict[str, int] = {}
    kept_seed: int | None = None  # of the last match whose replay was kept


class GuestMenu(Menu):
    title = "tilecade"

    def __init__(self, app: App, tab: Tab, url: str, room: str) -> None:
        super().__init__(app)
        self._tab, self._url, self.room = tab, url, room

    def come_back(self) -> None:
        """Go on to the room that this tab was in, unless its address now names another."""
        try:
            ticket = msgspec.json.decode(self._tab.recall(), type=Ticket)
        except msgspec.DecodeError:  # there is none
            return
        if ticket.url == self._url and self.room in ("", ticket.room):
            self.room = ticket.room
            self.app.push(GuestRoom(self.app, self._tab, ticket))

    def items(self) -> list[Item]:
        app = self.app
        return [
            action("Play", lambda: self._join(1), "Take a seat in the next match."),
            action("Watch", lambda: self._join(0), "You can take a seat later."),
            text(),
            action("Room", self._ask_room, "On a dedicated server.", self.room or DEFAULT_ROOM),
            action("Settings", lambda: app.push(SettingsMenu(app)), "Handling, keys and sound."),
        ]

    def page(self) -> Page:
        return replace(super().page(), logo=True)

    def hints(self) -> tuple[KeyHint, ...]:
        return tuple(hint for hint in super().hints() if hint.key != "Esc")

    def back(self) -> None:
        """There is nothing beneath."""

    def _join(self, players: int) -> None:
        self.app.push(GuestRoom(self.app, self._tab, Ticket(self._url, self.room, players=players)))

    def _ask_room(self) -> None:
        def done(room: str) -> None:
            self.room = shortened(room, MOST_ROOM_CHARACTERS).strip()

        self.app.push(TextEntry(self.app, "Room", f"Nothing means {DEFAULT_ROOM}.", "Room", done))


class GuestRoom(RoomScreen):
    """A phone sleeps whenever it is put down, so losing touch is no reason to leave."""

    def __init__(self, app: App, tab: Tab, ticket: Ticket) -> None:
        self._tab, self._ticket = tab, ticket
        self._retry_at = 0.0
        self._failures = 0  # to reach the host, since it last answered
        self._is_arriving = True
        super().__init__(app, self._ticket_options(), ticket.url, token=ticket.token)

    def items(self) -> list[Item]:
        client = self.client
        if not (self._ticket.token and (client.stage is Stage.CONNECTING or client.lost_touch)):
            return super().items()
        words = "Coming back to the room..."
        if self._failures:
            words = "The host does not answer. Check that you are on its network. Still trying..."
        return [text(words), text(), action("Leave", self.back)]

    def tick_beneath(self) -> None:
        was_gone = self.client.stage is Stage.GONE
        super().tick_beneath()
        client = self.client
        if not self.app.is_open(self) or client.stage is Stage.CONNECTING:
            return
        if client.stage is not Stage.GONE:
            self._follow_room()
        elif not was_gone:
            self._follow_farewell()
        elif client.lost_touch and self._ticket.token and self._clock() >= self._retry_at:
            self._retry_at = self._clock() + _RETRY_SECONDS
            self.app.return_to(self)
            self._token = self._ticket.token
            self._connect(self._ticket_options())

    def close(self) -> None:
        super().close()
        self._tab.remember("")

    def _ticket_options(self) -> JoinOptions:
        ticket = self._ticket
        return JoinOptions(ticket.names, ticket.players, ticket.room, ticket.password)

    def _connect(self, options: JoinOptions, former_token: str = "") -> None:
        self._is_arriving = True
        super()._connect(options, former_token)

    def _follow_farewell(self) -> None:
        client, former_token = self.client, self._ticket.token
        self._token = ""
        if client.lost_touch:
            self._failures += not client.room
        elif client.refusal == "expired":
            self.app.return_to(self)
            self._connect(self._ticket_options(), former_token)
        else:
            self._options = replace(self._options, names=self._ticket.names)
            self._ticket = structs.replace(self._ticket, token="")
            self._tab.remember("")
            if client.refusal == "password" and not self._options.password:
                self._ask_password()

    def _follow_room(self) -> None:
        client, visit, old = self.client, self._visit, self._ticket
        if self._is_arriving:
            self._is_arriving, self._failures = False, 0
            visit.bots |= old.bots
            if old.sits_out:
                client.sit_out()
        ticket = structs.replace(
            old,
            password=self._options.password,
            players=len(visit.people),
            names=tuple(seat.name for seat in visit.people if seat.name) or old.names,
            token=client.token,
            sits_out=client.role == "sitting_out",
            bots=dict(visit.bots),
        )
        if ticket != old:
            self._renew(ticket)

    def _keep(self, match: RemoteMatch) -> None:
        """Whoever comes back during a vote is told the whole match again."""
        if match.started.seed != self._ticket.kept_seed:
            super()._keep(match)
        if match.results:
            self._renew(structs.replace(self._ticket, kept_seed=match.started.seed))

    def _renew(self, ticket: Ticket) -> None:
        self._ticket = ticket
        self._tab.remember(msgspec.json.encode(ticket).decode())
