"""The connection to a room. This screen stays beneath the lobby, the match and the results."""

from collections.abc import Callable
from dataclasses import replace

from tilecade.blocks.rules.modes import usual_versus
from tilecade.net.protocol.client import Client, Stage
from tilecade.net.protocol.messages import Handling, Hello
from tilecade.net.protocol.remote import RemoteMatch
from tilecade.play.app import App
from tilecade.play.blocks.controls.keymap import handling_from
from tilecade.play.blocks.series import keep_replay
from tilecade.play.network.flow import Flow
from tilecade.play.network.join_options import JoinOptions
from tilecade.play.network.naming import Naming
from tilecade.play.network.online_match import people_here
from tilecade.play.network.visit import RoomMenu, Visit
from tilecade.play.platform import Server
from tilecade.play.widgets.menu import Item, Menu, action, text
from tilecade.play.widgets.text_entry import PasswordEntry
from tilecade.text import counted, fit_name, sentence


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
        """`server` is given on the machine that hosts, and a `token` by whoever has one."""
        super().__init__(app)
        self._url = url
        self._server = server
        self._token = token
        self._clock = app.platform.clock
        self._warning: _ClosingWarning | None = None
        self._once_closed: Callable[[], None] | None = None
        self._connect(options)

    def items(self) -> list[Item]:
        client = self.client
        if client.stage is not Stage.GONE:
            return [text("Connecting..."), text(), action("Cancel", self.back)]
        again = action("Join again", lambda: self._connect(self._options))
        ways_in = {
            "password": [action("Enter the password", self._ask_password)],
            "full": [action("Watch", self._watch)] if self._options.players else [],
        }.get(client.refusal, [])
        was_cut_off = client.match and not client.results and not client.match.replay().is_empty
        why = sentence(client.farewell) + " The replay is kept." * bool(was_cut_off)
        return [text(why), text(), *ways_in, action("Back", self.back), *[again] * (not ways_in)]

    def tick(self) -> None:
        super().tick()
        self.tick_beneath()

    def tick_beneath(self) -> None:
        client, now = self.client, self._clock()
        was_in = client.stage not in (Stage.CONNECTING, Stage.GONE)
        client.listen(now)
        self._keep_matches()
        if client.stage is Stage.GONE and was_in:
            self._lose_the_room()
        if self.app.is_open(self) and client is self.client:
            self._flow.follow(now)
            self._send_handling()
            client.speak()

    def delays_quit(self) -> bool:
        """Being told a second time is an answer, and so is a terminal that has gone."""
        is_asked = self._warning is not None and self.app.is_open(self._warning)
        if is_asked or self._once_closed or not self._guests():
            return False
        self._warn(self.app.quit)
        return True

    def close(self) -> None:
        self.client.leave()
        self._keep_matches()
        if self._server:
            self._server.stop()

    def _connect(self, options: JoinOptions, former_token: str = "") -> None:
        app = self.app
        own_name = "" if options.players else fit_name(app.database.recall("name", ""))
        hello = Hello(
            room=options.room,
            password=options.password,
            players=options.players,
            handling=self._handling(0),
            token=self._token,
            former_token=former_token,
            name=options.names[0] if options.names else own_name,
        )
        self._options = options
        self.client = client = Client(app.platform.link_to(self._url), hello, self._clock())
        naming = Naming(app, client, options.names)
        self._visit = Visit(
            app, client, naming, self._url, self._server, self._leave, self._show_match
        )
        self._flow = Flow(self._visit)
        self._handling_sent: dict[int, Handling] = {}  # by seat

    def _show_match(self) -> None:
        self._flow.show_match()

    def _lose_the_room(self) -> None:
        """Results that are up stay up, and say why. Otherwise this page does."""
        if self._once_closed:
            self._once_closed()
        elif self._server:  # our own server dropped us while the window was frozen
            self.app.notify(f"{sentence(self.client.farewell)} You have joined again.")
            self.app.return_to(self)
            names = tuple(seat.name for seat in self._visit.people if seat.name)
            self._connect(replace(self._options, names=names))
        elif not self._flow.shows_results:
            self.app.return_to(self)

    def _guests(self) -> int:
        lobby = self.client.lobby
        hosts = self._server and lobby and self.client.stage is not Stage.GONE
        return len(lobby.members) - 1 if lobby and hosts else 0

    def _leave(self) -> None:
        if self._guests():
            self._warn(lambda: self.app.leave(self))
        else:
            self.app.leave(self)

    def _warn(self, then: Callable[[], None]) -> None:
        def close() -> None:
            """Stay for the room's answer, so that our replay is the same as everyone's."""
            self._once_closed = then
            self.client.close_room() if self.client.online else then()

        self._warning = _ClosingWarning(self._visit, self._guests(), close)
        self.app.push(self._warning)

    def _handling(self, player: int) -> Handling:
        return Handling.of(handling_from(self.app.settings, usual_versus(), player))

    def _send_handling(self) -> None:
        if not self.client.online:  # the last may be lost with the link
            self._handling_sent.clear()
            return
        for player, seat in enumerate(self._visit.people):
            handling = self._handling(player)
            if handling != self._handling_sent.get(seat.id, seat.handling):
                self._handling_sent[seat.id] = handling
                self.client.set_handling(seat.id, handling)

    def _keep_matches(self) -> None:
        for match in self.client.take_ended_matches():
            self._keep(match)

    def _keep(self, match: RemoteMatch) -> None:
        keep_replay(self.app, match.replay(), self._options.record_to, people_here(match))

    def _watch(self) -> None:
        self._connect(replace(self._options, players=0))

    def _ask_password(self) -> None:
        def done(password: str) -> None:
            if password:
                self._connect(replace(self._options, password=password))

        prompt = "This game has a password."
        self.app.push(PasswordEntry(self.app, "Password", prompt, "Password", done))


class _ClosingWarning(RoomMenu):
    title = "Close the room?"

    def __init__(self, visit: Visit, guests: int, close: Callable[[], None]) -> None:
        super().__init__(visit)
        self._guests, self._close = guests, close

    def items(self) -> list[Item]:
        words = f"You are the host, so this ends the evening for {counted(self._guests, 'guest')}."
        if self.client.stage is Stage.MATCH:
            words += " The match ends now, and all get its results and replay."
        keep = action("Keep it open", self.back)
        return [text(words), text(), keep, action("Close it", self._close)]
