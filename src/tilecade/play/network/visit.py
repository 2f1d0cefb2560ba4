"""A stay in a room. It runs beneath whichever screen the room's stage calls for."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from tilecade.blocks.match.modes import VERSUS
from tilecade.net.protocol.client import Client, Link, Stage
from tilecade.net.protocol.messages import Handling, Hello
from tilecade.net.protocol.remote import RemoteMatch
from tilecade.play.app import App
from tilecade.play.blocks.controls.keymap import handling_from
from tilecade.play.blocks.series import keep_replay
from tilecade.play.network.lobby import LobbyMenu, sentence
from tilecade.play.network.online_match import NetworkGame
from tilecade.play.network.plans import Plan
from tilecade.play.widgets.menu import Item, Menu, action, text
from tilecade.play.widgets.text_entry import PasswordEntry


class Host(Protocol):
    """The server that this machine runs."""

    @property
    def addresses(self) -> list[str]: ...

    @property
    def problem(self) -> str: ...

    def stop(self) -> None: ...


class Visit(Menu):
    title = "Network game"

    def __init__(
        self,
        app: App,
        plan: Plan,
        new_link: Callable[[], Link],
        host: Host | None = None,
        token: str = "",
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(app)
        self._new_link = new_link
        self._host = host
        self._token = token
        self._clock = clock
        self._bots: dict[str, int] = {}  # strengths, by name
        self._knock(plan)

    def items(self) -> list[Item]:
        if self.client.stage is not Stage.GONE:
            return [text("Connecting..."), text(), action("Cancel", self.back)]
        ways_in = {
            "password": [action("Enter the password", self._ask_password)],
            "under_way": [action("Watch", self._watch)],
            "full": [action("Watch", self._watch)] if self._plan.players else [],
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
        if self._host:
            self._host.stop()

    def _knock(self, plan: Plan) -> None:
        hello = Hello(
            room=plan.room,
            password=plan.password,
            players=plan.players,
            handling=Handling.of(handling_from(self.app.settings, VERSUS)),
            token=self._token,
        )
        self._plan = plan
        self.client = Client(self._new_link(), hello, self._clock())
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
            app.push(LobbyMenu(self, client, self._plan.names, self._bots, self._invitation))
        elif client.stage is Stage.GONE and before is not Stage.CONNECTING:
            results_stay_up = self._game and client.results
            if before is not Stage.GONE and not results_stay_up:
                app.notify(sentence(client.farewell))
                if self._host:  # it was dropped while its window stood still; the others play on
                    app.return_to(self)
                    self._knock(self._plan)
                else:
                    app.leave(self)

    def _keep_matches(self) -> None:
        for match in self.client.take_ended_matches():
            keep_replay(self.app, match.replay(), self._plan.record_to, _people_here(match))

    def _invitation(self) -> str:
        if not self._host:
            return ""
        addresses = " or ".join(self._host.addresses[:2])
        problem = self._host.problem
        return sentence(problem) if problem else f"Others choose Join, or type {addresses}"

    def _watch(self) -> None:
        self._knock(replace(self._plan, players=0))

    def _ask_password(self) -> None:
        def done(password: str) -> None:
            if password:
                self._knock(replace(self._plan, password=password))

        self.app.push(PasswordEntry(self.app, "Password", "This game is locked.", "Password", done))


def _people_here(match: RemoteMatch) -> list[int]:
    return [place for place in match.own_places if not match.started.seats[place].bot]
