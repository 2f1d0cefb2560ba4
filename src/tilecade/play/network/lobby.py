"""The lobby: names, the ring, bots and the start."""

from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_uppercase

from msgspec.structs import replace

from tilecade.blocks.bot.strengths import DEFAULT_STRENGTH, STRONGEST
from tilecade.blocks.match.modes import MOST_PLAYERS
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.net.protocol import messages
from tilecade.net.protocol.client import Client
from tilecade.net.protocol.messages import Lobby, Seat
from tilecade.net.protocol.ring import options_for
from tilecade.play.app import Screen
from tilecade.play.blocks.series import remembered_name
from tilecade.play.widgets.menu import (
    Item,
    Menu,
    action,
    choice,
    cycled,
    fact,
    heading,
    record,
    text,
)
from tilecade.play.widgets.text_entry import NameEntry
from tilecade.text import fit_name
from tilecade.ui.views.screen import KeyHint, Row, RowKind

_RULES = ("modern", "hades", "butterfly", "matrix")
_ENDINGS: dict[messages.Ending, str] = {"first": "first top-out", "last": "last standing"}


def sentence(reason: str) -> str:
    return f"{reason[:1].upper()}{reason[1:].rstrip('.')}."


def _shown(seat: Seat) -> str:
    return fit_name(seat.name) or "..."


class LobbyMenu(Menu):
    def __init__(
        self,
        room_screen: Screen,
        client: Client,
        names: Sequence[str],
        bots: dict[str, int],
        invitation: Callable[[], str],
    ) -> None:
        super().__init__(room_screen.app)
        self.title = "Lobby" if client.room == messages.DEFAULT_ROOM else f"Room {client.room}"
        self._room_screen = room_screen
        self._client = client
        self._bots = bots
        self._invitation = invitation
        self._strength = DEFAULT_STRENGTH
        self._tried: dict[int, str] = {}  # the last name offered, by seat
        self._seats_seen = 0
        for seat, name in zip(self._people(), names, strict=False):
            if not seat.name:
                self._offer(seat, name)

    def items(self) -> list[Item]:
        lobby = self._lobby
        invitation = self._invitation()
        watchers = sum(each.role == "watcher" for each in lobby.members)
        return [
            *(self._leader_items() if self._client.leads else [text(self._waiting_for())]),
            text(),
            heading("#", "Name", "Rows from", "Rows to", ""),
            *map(self._seat_item, range(len(lobby.seats))),
            *([text(f"{watchers} watching")] if watchers else []),
            *([text(), text(invitation, marked=True)] if invitation else []),
        ]

    def hints(self) -> tuple[KeyHint, ...]:
        return (KeyHint("Enter", "choose"), KeyHint("Esc", "leave"), KeyHint("Up/Down", "move"))

    def back(self) -> None:
        self.app.leave(self._room_screen)

    def tick(self) -> None:
        super().tick()
        named = sum(bool(seat.name) for seat in self._lobby.seats)
        if named > self._seats_seen:
            self.app.speaker.play("menu.change")
        self._seats_seen = named
        for seat in self._people():
            refusal = self._client.refused_names.pop(seat.id, "")
            if refusal or not (seat.name or seat.id in self._tried):
                self._ask_name(seat, refusal)
                break

    @property
    def _lobby(self) -> Lobby:
        assert self._client.lobby is not None
        return self._client.lobby

    def _people(self) -> list[Seat]:
        return [seat for seat in self._client.own_seats if not seat.bot]

    def _obstacle(self) -> str:
        lobby = self._lobby
        if len(lobby.seats) < 2:
            return "A match needs two players or bots."
        return "" if all(seat.name for seat in lobby.seats) else "Someone has no name yet."

    def _waiting_for(self) -> str:
        lobby = self._lobby
        leader = next((_shown(s) for s in lobby.seats if s.member == lobby.leader), "the host")
        start = f"{lobby.start_at} players" if lobby.start_at else f"{leader} to start"
        rules, ending = lobby.options.rules, _ENDINGS[lobby.options.ending]
        return f"Rules: {rules}, to the {ending}.\nWaiting for {start}."

    def _leader_items(self) -> list[Item]:
        lobby = self._lobby
        bot = Row(RowKind.CHOICE, ("Add a bot", f"strength {self._strength}"))
        return [
            action("Start", self._start, self._obstacle(), f"{len(lobby.seats)} seated"),
            choice("Rules", lobby.options.rules, self._next_rules),
            choice("Ends at", _ENDINGS[lobby.options.ending], self._next_ending),
            Item(
                bot,
                "Left and Right set its strength, and Enter seats it.",
                self._add_bot,
                self._next_strength,
            ),
        ]

    def _seat_item(self, index: int) -> Item:
        seats = self._lobby.seats
        seat, own = seats[index], seats[index].member == self._client.member
        ring = [_shown(seats[index - 1]), _shown(seats[(index + 1) % len(seats)])]
        if len(seats) == 1:
            ring = ["", ""]
        cells = (str(index + 1), _shown(seat), *ring, "bot" if seat.bot else "you" if own else "")
        if not own:
            return fact(*cells)
        if seat.bot:
            remove = partial(self._client.send, messages.RemoveBot(seat.id))
            return record(cells, remove, "Enter removes the bot.")
        return record(cells, partial(self._ask_name, seat, ""), "Enter changes the name.")

    def _start(self) -> None:
        if obstacle := self._obstacle():
            self.app.notify(obstacle)
        else:
            self._client.send(messages.Start())

    def _next_rules(self, direction: int) -> None:
        rules = cycled(_RULES, self._lobby.options.rules, direction)
        self._client.configure(options_for(RULE_SETS.built_in(rules)))

    def _next_ending(self, direction: int) -> None:
        ending = cycled(list(_ENDINGS), self._lobby.options.ending, direction)
        self._client.configure(replace(self._lobby.options, ending=ending))

    def _next_strength(self, direction: int) -> None:
        self._strength = cycled(range(STRONGEST + 1), self._strength, direction)

    def _add_bot(self) -> None:
        seats = self._lobby.seats
        if len(seats) >= MOST_PLAYERS:
            self.app.notify(f"A match has {MOST_PLAYERS} players at most.")
            return
        # Start from a new letter each time, since the lobby may not show the last bot yet.
        start = len(self._bots) % len(ascii_uppercase)
        letters = ascii_uppercase[start:] + ascii_uppercase[:start]
        names = (f"Bot {letter} ({self._strength})" for letter in letters)
        name = next(name for name in names if all(seat.name != name for seat in seats))
        self._bots[name] = self._strength
        self._client.send(messages.AddBot(name))

    def _ask_name(self, seat: Seat, refusal: str) -> None:
        people = [each.id for each in self._people()]
        number = people.index(seat.id) + 1
        key = "name" if len(people) == 1 else f"player{number}"
        suggestion = self._tried.get(seat.id) or remembered_name(self.app, key)
        self._tried[seat.id] = suggestion

        def done(name: str) -> None:
            self.app.database.remember(key, name)
            self._offer(seat, name)

        whose = "Your name" if len(people) == 1 else f"Player {number}'s name"
        prompt = f"{sentence(refusal)} Choose another." if refusal else "The others will see it."
        self.app.push(NameEntry(self.app, whose, prompt, "Name", done, suggestion))

    def _offer(self, seat: Seat, name: str) -> None:
        self._tried[seat.id] = name
        self._client.name_seat(seat.id, name)
