"""Hosting a game, and finding one to join."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.rules.library import DefinitionError
from tilecade.net.address import NetError, room_in, url_of
from tilecade.net.protocol.announcements import FoundGame
from tilecade.net.protocol.limits import DEFAULT_PORT, MOST_ROOM_CHARACTERS
from tilecade.net.protocol.ring import options_for
from tilecade.net.protocol.room import HostOptions
from tilecade.play.app import App, Screen
from tilecade.play.blocks.series import remembered_name
from tilecade.play.network.join_options import JoinOptions
from tilecade.play.network.room import RoomScreen
from tilecade.play.widgets.menu import Item, Menu, action, choice, cycled, heading, record, text
from tilecade.play.widgets.text_entry import PasswordEntry, TextEntry
from tilecade.text import sentence, shortened

_PLAYERS = {1: "one", 2: "two", 0: "just watch"}
_FRAMES_TO_HEAR_OF_OTHERS = 60


def hosting(
    app: App, options: JoinOptions, host_options: HostOptions, bind: str | None, port: int
) -> Screen:
    """May raise NetError."""
    if not app.platform.start_server:
        raise NetError("a game cannot be hosted from here")
    token = secrets.token_hex(16)
    owner = options.names[0] if options.names else remembered_name(app, "name")
    host_options = replace(host_options, host_token=token)
    server = app.platform.start_server(host_options, bind, port, f"{owner}'s game")
    options = replace(options, password=host_options.password)
    return RoomScreen(app, options, server.local_url, server, token)


def joining(app: App, options: JoinOptions, url: str | None) -> Screen:
    if url is None:
        return JoinMenu(app, options, joins_lone_game=True)
    return RoomScreen(app, options, url)


class _OptionsMenu(Menu):
    def __init__(self, app: App, options: JoinOptions) -> None:
        super().__init__(app)
        self.options = options

    def players_item(self) -> Item:
        def change(direction: int) -> None:
            players = cycled(list(_PLAYERS), self.options.players, direction)
            self.options = replace(self.options, players=players)

        return choice("Players here", _PLAYERS[self.options.players], change)


class HostMenu(_OptionsMenu):
    title = "Host"

    def __init__(self, app: App, rules: Rules) -> None:
        super().__init__(app, JoinOptions())
        self._rules = rules

    def items(self) -> list[Item]:
        locked = "set" if self.options.password else "none"
        return [
            action("Open the game", self._open, "Anyone on this network can then find it."),
            self.players_item(),
            action("Password", self._ask_password, detail=locked),
        ]

    def _open(self) -> None:
        try:
            host_options = HostOptions(options_for(self._rules), password=self.options.password)
            try:
                room_screen = hosting(self.app, self.options, host_options, None, DEFAULT_PORT)
            except NetError:  # discovery tells the others the port, so any will do
                room_screen = hosting(self.app, self.options, host_options, None, 0)
        except (NetError, DefinitionError) as error:
            self.app.notify(sentence(str(error)))
        else:
            self.app.push(room_screen)

    def _ask_password(self) -> None:
        def done(password: str) -> None:
            self.options = replace(self.options, password=password)

        self.app.push(PasswordEntry(self.app, "Password", "Nothing means none.", "Password", done))


class JoinMenu(_OptionsMenu):
    title = "Join"

    def __init__(self, app: App, options: JoinOptions, joins_lone_game: bool = False) -> None:
        super().__init__(app, options)
        self._finder = app.platform.find_games() if app.platform.find_games else None
        self._joins_lone_game = joins_lone_game
        self._frames_with_games = 0

    def items(self) -> list[Item]:
        games = self._games()
        found = [heading("Game", "Rules", "Players", ""), *map(self._game_item, games)]
        return [
            *(found if games else [text(self._advice())]),
            text(),
            self.players_item(),
            action("Type an address", self._ask_address),
            action(
                "Room", self._ask_room, "On a dedicated server.", self.options.room or "default"
            ),
        ]

    def tick(self) -> None:
        super().tick()
        games = self._games()
        if games and not self._frames_with_games:
            self.select_first()
        self._frames_with_games = self._frames_with_games + 1 if games else 0
        if self._joins_lone_game and self._frames_with_games == _FRAMES_TO_HEAR_OF_OTHERS:
            self._joins_lone_game = False
            if len(games) == 1:
                self._join(games[0].url)

    def close(self) -> None:
        if self._finder:
            self._finder.close()

    def _games(self) -> Sequence[FoundGame]:
        return self._finder.games() if self._finder else ()

    def _advice(self) -> str:
        if not self._finder:
            return "Type the address that the host shows."
        problem = self._finder.problem
        return f"Looking for games... {sentence(problem) if problem else ''}".strip()

    def _game_item(self, game: FoundGame) -> Item:
        state = "locked" if game.locked else "playing" if game.playing else "open"
        cells = (shortened(game.name, 24), game.rules, str(game.players), state)
        return record(cells, partial(self._join, game.url))

    def _join(self, url: str, room: str = "") -> None:
        self._joins_lone_game = False
        options = replace(self.options, room=room or self.options.room)
        self.app.push(joining(self.app, options, url))

    def _ask_address(self) -> None:
        def done(typed: str) -> None:
            try:
                self._join(url_of(typed), room_in(typed))
            except NetError as error:
                self.app.notify(sentence(str(error)))
            else:
                self.app.database.remember("address", typed)

        last = self.app.database.recall("address", "")
        prompt = "Such as 192.168.1.20, or https://games.example.org."
        self.app.push(TextEntry(self.app, "Join", prompt, "Address", done, last))

    def _ask_room(self) -> None:
        def done(room: str) -> None:
            self.options = replace(self.options, room=shortened(room, MOST_ROOM_CHARACTERS))

        self.app.push(TextEntry(self.app, "Room", "Nothing means the default.", "Room", done))
