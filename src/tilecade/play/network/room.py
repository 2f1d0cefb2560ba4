"""The connection to a room. This screen stays beneath the lobby, the match and the results."""

from dataclasses import replace

from tilecade.blocks.rules.modes import usual_versus
from tilecade.net.protocol.client import Client, Stage
from tilecade.net.protocol.messages import Handling, Hello
from tilecade.net.protocol.remote import RemoteMatch
from tilecade.play.app import App
from tilecade.play.blocks.controls.keymap import handling_from
from tilecade.play.blocks.series import keep_replay
from tilecade.play.network.join_options import JoinOptions
from tilecade.play.network.lobby import LobbyMenu, sentence
from tilecade.play.network.online_match import NetworkGame
from tilecade.play.platform import Server
from tilecade.play.widgets.menu import Item, Menu, action, text
from tilecade.play.widgets.text_entry import PasswordEntry


class RoomScreen(Menu):
    title = "Network game"

    def __init__(
        self,
        app: App,
        options: JoinOptions,
        url: str,
        server: Server | None = None,
        token: str = "",
    ) -> None:
        """`server` and `token` are given on the machine that hosts."""
        super().__init__(app)
        self._url = url
        self._server = server
        self._token = token
        self._clock = app.platform.clock
        self._bots: dict[str, int] = {}  # strengths, by name
        self._connect(options)

    def items(self) -> list[Item]:
        if self.client.stage is not Stage.GONE:
            return [text("Connecting..."), text(), action("Cancel", self.back)]
        ways_in = {
            "password": [action("Enter the password", self._ask_password)],
            "under_way": [action("Watch", self._watch)],
            "full": [action("Watch", self._watch)] if self._options.players else [],
        }.get(self.client.refusal, [])
        return [text(sentence(self.client.farewell)), text(), *ways_in, action("Back", self.back)]

    def tick(self) -> None:
        super().tick()
        self.tick_beneath()

    def tick_beneath(self) -> None:
        client, now = self.client, self._clock()
        client.listen(now)
        self._keep_matches()
        self._follow_stage()
        if self._game:
            self._game.advance(now)
        client.speak()

    def close(self) -> None:
        self.client.leave()
        self._keep_matches()
        if self._server:
            self._server.stop()

    def _connect(self, options: JoinOptions) -> None:
        hello = Hello(
            room=options.room,
            password=options.password,
            players=options.players,
            handling=Handling.of(handling_from(self.app.settings, usual_versus())),
            token=self._token,
        )
        self._options = options
        self.client = Client(self.app.platform.link_to(self._url), hello, self._clock())
        self._stage = Stage.CONNECTING
        self._game: NetworkGame | None = None

    def _follow_stage(self) -> None:
        app, client = self.app, self.client
        before, self._stage = self._stage, client.stage
        match = client.match
        if match and client.stage in (Stage.MATCH, Stage.RESULTS):
            if not self._game or self._game.match is not match:
                app.return_to(self)
                self._game = NetworkGame(self, client, match, self._bots)
                app.push(self._game)
        elif client.stage is Stage.LOBBY and before is not Stage.LOBBY:
            if self._game:
                app.notify("Not everyone wanted a rematch.")
            app.return_to(self)
            self._game = None
            app.push(LobbyMenu(self, client, self._options.names, self._bots, self._invitation))
        elif client.stage is Stage.GONE and before is not Stage.CONNECTING:
            results_stay_up = self._game and client.results
            if before is not Stage.GONE and not results_stay_up:
                app.notify(sentence(client.farewell))
                if self._server:  # our own server dropped us while the window was frozen: rejoin
                    app.return_to(self)
                    self._connect(self._options)
                else:
                    app.leave(self)

    def _keep_matches(self) -> None:
        for match in self.client.take_ended_matches():
            keep_replay(self.app, match.replay(), self._options.record_to, _people_here(match))

    def _invitation(self) -> str:
        if not self._server:
            return ""
        addresses = " or ".join(self._server.addresses[:2])
        problem = self._server.problem
        return sentence(problem) if problem else f"Others choose Join, or type {addresses}"

    def _watch(self) -> None:
        self._connect(replace(self._options, players=0))

    def _ask_password(self) -> None:
        def done(password: str) -> None:
            if password:
                self._connect(replace(self._options, password=password))

        self.app.push(PasswordEntry(self.app, "Password", "This game is locked.", "Password", done))


def _people_here(match: RemoteMatch) -> list[int]:
    return [place for place in match.own_places if not match.started.seats[place].bot]
