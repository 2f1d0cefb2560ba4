"""Hosting a game, and finding one to join."""

import secrets
from dataclasses import replace
from functools import partial

from tilecade.net.address import NetError, url_of
from tilecade.net.protocol.limits import DEFAULT_PORT, MOST_ROOM_CHARACTERS
from tilecade.net.protocol.messages import RulesName
from tilecade.net.protocol.room import House
from tilecade.net.transport.discovery import Finder, Found
from tilecade.net.transport.link import SocketLink
from tilecade.net.transport.server import HostedServer
from tilecade.play.app import App, Screen
from tilecade.play.blocks.series import remembered_name
from tilecade.play.network.lobby import sentence
from tilecade.play.network.plans import Plan
from tilecade.play.network.visit import Visit
from tilecade.play.widgets.menu import Item, Menu, action, choice, cycled, heading, record, text
from tilecade.play.widgets.text_entry import PasswordEntry, TextEntry
from tilecade.text import shortened

_PLAYERS = {1: "one", 2: "two", 0: "just watch"}
_FRAMES_TO_HEAR_OF_OTHERS = 60


def hosting(app: App, plan: Plan, house: House, bind: str | None, port: int) -> Screen:
    """May raise NetError."""
    token = secrets.token_hex(16)
    owner = plan.names[0] if plan.names else remembered_name(app, "name")
    server = HostedServer(replace(house, host_token=token), bind, port, f"{owner}'s game")
    plan = replace(plan, password=house.password)
    return Visit(app, plan, partial(SocketLink, server.local_url), server, token)


def joining(app: App, plan: Plan, url: str | None) -> Screen:
    if url is None:
        return JoinMenu(app, plan, joins_lone_game=True)
    return Visit(app, plan, partial(SocketLink, url))


class _PlanMenu(Menu):
    def __init__(self, app: App, plan: Plan) -> None:
        super().__init__(app)
        self.plan = plan

    def players_item(self) -> Item:
        def change(direction: int) -> None:
            players = cycled(list(_PLAYERS), self.plan.players, direction)
            self.plan = replace(self.plan, players=players)

        return choice("Players here", _PLAYERS[self.plan.players], change)


class HostMenu(_PlanMenu):
    title = "Host"

    def __init__(self, app: App, rules: RulesName) -> None:
        super().__init__(app, Plan())
        self._rules = rules

    def items(self) -> list[Item]:
        locked = "set" if self.plan.password else "none"
        return [
            action("Open the game", self._open, "Anyone on this network can then find it."),
            self.players_item(),
            action("Password", self._ask_password, detail=locked),
        ]

    def _open(self) -> None:
        house = House(self._rules, password=self.plan.password)
        try:
            try:
                visit = hosting(self.app, self.plan, house, None, DEFAULT_PORT)
            except NetError:  # discovery tells the others the port, so any will do
                visit = hosting(self.app, self.plan, house, None, 0)
        except NetError as error:
            self.app.notify(sentence(str(error)))
        else:
            self.app.push(visit)

    def _ask_password(self) -> None:
        def done(password: str) -> None:
            self.plan = replace(self.plan, password=password)

        self.app.push(PasswordEntry(self.app, "Password", "Nothing means none.", "Password", done))


class JoinMenu(_PlanMenu):
    title = "Join"

    def __init__(self, app: App, plan: Plan, joins_lone_game: bool = False) -> None:
        super().__init__(app, plan)
        self._finder = Finder()
        self._joins_lone_game = joins_lone_game
        self._frames_with_games = 0

    def items(self) -> list[Item]:
        games = self._finder.games()
        found = [heading("Game", "Rules", "Players", ""), *map(self._game_item, games)]
        return [
            *(found if games else [text(self._advice())]),
            text(),
            self.players_item(),
            action("Type an address", self._ask_address),
            action("Room", self._ask_room, "On a dedicated server.", self.plan.room or "default"),
        ]

    def tick(self) -> None:
        super().tick()
        games = self._finder.games()
        if games and not self._frames_with_games:
            self.select_first()
        self._frames_with_games = self._frames_with_games + 1 if games else 0
        if self._joins_lone_game and self._frames_with_games == _FRAMES_TO_HEAR_OF_OTHERS:
            self._joins_lone_game = False
            if len(games) == 1:
                self._join(games[0].url)

    def close(self) -> None:
        self._finder.close()

    def _advice(self) -> str:
        problem = self._finder.problem
        return f"Looking for games... {sentence(problem) if problem else ''}".strip()

    def _game_item(self, game: Found) -> Item:
        state = "locked" if game.locked else "playing" if game.playing else "open"
        cells = (shortened(game.name, 24), game.rules, str(game.players), state)
        return record(cells, partial(self._join, game.url))

    def _join(self, url: str) -> None:
        self._joins_lone_game = False
        self.app.push(joining(self.app, self.plan, url))

    def _ask_address(self) -> None:
        def done(typed: str) -> None:
            try:
                self._join(url_of(typed))
            except NetError as error:
                self.app.notify(sentence(str(error)))
            else:
                self.app.database.remember("address", typed)

        last = self.app.database.recall("address", "")
        prompt = "Such as 192.168.1.20, or wss://games.example.org."
        self.app.push(TextEntry(self.app, "Join", prompt, "Address", done, last))

    def _ask_room(self) -> None:
        def done(room: str) -> None:
            self.plan = replace(self.plan, room=shortened(room, MOST_ROOM_CHARACTERS))

        self.app.push(TextEntry(self.app, "Room", "Nothing means the default.", "Room", done))
