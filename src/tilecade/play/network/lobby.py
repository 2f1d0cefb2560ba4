"""The lobby: the seats, bots and the start. It stays beneath a match and its results."""

from dataclasses import replace
from functools import partial
from string import ascii_uppercase

from tilecade.blocks.bot.strengths import DEFAULT_STRENGTH, STRONGEST
from tilecade.blocks.match.modes import MOST_PLAYERS
from tilecade.net.protocol.client import Stage
from tilecade.net.protocol.messages import DEFAULT_ROOM, Seat
from tilecade.play.network import invitation, match_options, people
from tilecade.play.network.visit import RoomMenu, Visit
from tilecade.play.settings.pages import SettingsMenu
from tilecade.play.widgets.menu import Item, action, choice, cycled, heading, text
from tilecade.text import counted, sentence
from tilecade.ui.views.screen import KeyHint, Page, QrCode


class LobbyMenu(RoomMenu):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        room = self.client.room
        self.title = "Lobby" if room == DEFAULT_ROOM else f"Room {room}"
        self._strength = DEFAULT_STRENGTH
        self._named_before = 0

    def items(self) -> list[Item]:
        app, visit, lobby = self.app, self.visit, self.visit.lobby
        others = people.bystanders(lobby)
        has_room = len(lobby.seats) + bool(others) < MOST_PLAYERS and not lobby.locked
        notes = [text(others), text(invitation.in_brief(visit) if has_room else "", marked=True)]
        return [
            self._first_item(),
            action(
                "Options",
                lambda: app.push(match_options.OptionsMenu(visit)),
                match_options.details(lobby.options),
                match_options.headline(lobby.options),
            ),
            *([self._bot_item()] if self.client.leads else []),
            visit.seat_item(),
            action(
                "Settings",
                lambda: app.push(SettingsMenu(app)),
                "Your keys and handling. Changes hold from the next match.",
            ),
            action(
                "The room",
                lambda: app.push(people.PeopleMenu(visit)),
                "Everyone who is here. The leader can lock the room, or remove someone.",
                f"{len(lobby.members)} here{', locked' * lobby.locked}",
            ),
            *([self._invite_item()] if len(lobby.seats) < MOST_PLAYERS else []),
            heading("#", "Name", "Wins", "Handicap", ""),
            *(self._seat_item(number, seat) for number, seat in enumerate(lobby.seats, 1)),
            *(note for note in notes if note.row.cells[0]),
        ]

    def page(self) -> Page:
        return replace(super().page(), aside=None if self.visit.lobby.locked else self._code())

    def _invite_item(self) -> Item:
        help = "The address for others to open" + ", and its QR code" * bool(self._code()) + "."
        return action("Invite", lambda: self.app.push(invitation.InvitationMenu(self.visit)), help)

    def _code(self) -> QrCode | None:
        return invitation.code_of(self.visit, invitation.links(self.visit)[0])

    def hints(self) -> tuple[KeyHint, ...]:
        use, _, move = super().hints()
        return use, KeyHint("Esc", "close the room" if self.visit.server else "leave"), move

    def back(self) -> None:
        self.visit.leave()

    def tick(self) -> None:
        super().tick()
        if self.client.stage is Stage.GONE:
            self.app.leave(self)
        elif self._named > self._named_before:
            self.app.speaker.play("menu.change")
        self._named_before = self._named

    @property
    def _named(self) -> int:
        return sum(bool(seat.name) for seat in self.visit.lobby.seats)

    def _first_item(self) -> Item:
        """There is always one, so that the cursor keeps its row as the room moves on."""
        visit, client, lobby = self.visit, self.client, self.visit.lobby
        prospect = sentence(visit.prospect)
        if nameless := next((seat for seat in visit.people if not seat.name), None):
            return action("Type a name", partial(visit.naming.ask, nameless), prospect)
        if client.stage is Stage.MATCH:
            return action("Watch the match", visit.show_match, prospect)
        if client.stage is Stage.RESULTS:
            left = "" if client.vote_seconds is None else f": {client.vote_seconds} s"
            return action("See the results", visit.show_match, prospect, f"the vote is on{left}")
        news = f"{lobby.series_winner} has won the series. " if lobby.series_winner else ""
        if client.leads:
            help = news + self._obstacle()
            return action("Start", self._start, help, f"{self._ready} ready")
        leader = client.attendee(lobby.leader)
        awaited = f"{leader.name if leader and leader.name else 'the leader'} to start"
        label = f"Waiting for {counted(lobby.start_at, 'player') if lobby.start_at else awaited}"
        return action(label, partial(self.app.notify, f"{label}."), news + prospect)

    @property
    def _ready(self) -> int:
        return sum(bool(seat.name) and not seat.offline for seat in self.visit.lobby.seats)

    def _obstacle(self) -> str:
        return "A match needs two named players or bots." if self._ready < 2 else ""

    def _start(self) -> None:
        if obstacle := self._obstacle():
            self.app.notify(obstacle)
        else:
            self.client.start()

    def _seat_item(self, number: int, seat: Seat) -> Item:
        state = "bot" if seat.bot else people.state_of(self.visit, seat.member)
        handicap = people.handicap_of(seat.handicap) if seat.handicap else "-"
        cells = (str(number), people.name_of(seat), str(seat.wins), handicap, state)
        return people.person_item(self.visit, cells, seat.member, seat.id)

    def _bot_item(self) -> Item:
        help = "Enter seats a bot of this strength."
        item = choice("Add a bot", f"strength {self._strength}", self._next_strength, help)
        return replace(item, choose=self._add_bot)

    def _next_strength(self, direction: int) -> None:
        self._strength = cycled(range(STRONGEST + 1), self._strength, direction)

    def _add_bot(self) -> None:
        seats, bots = self.visit.lobby.seats, self.visit.bots
        if self.client.stage is Stage.MATCH:
            self.app.notify("A bot can be added once this match is over.")
            return
        if len(seats) >= self.visit.capacity:
            self.app.notify(f"All {self.visit.capacity} seats are taken.")
            return
        # Start from a new letter each time, since the lobby may not show the last bot yet.
        start = len(bots) % len(ascii_uppercase)
        letters = ascii_uppercase[start:] + ascii_uppercase[:start]
        names = (f"Bot {letter} ({self._strength})" for letter in letters)
        name = next(name for name in names if all(seat.name != name for seat in seats))
        bots[name] = self._strength
        self.client.add_bot(name)
