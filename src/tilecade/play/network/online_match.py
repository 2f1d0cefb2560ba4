"""A network match on this machine's screen."""

from collections.abc import Sequence
from dataclasses import replace

from tilecade.blocks.bot.player import BotPlayer
from tilecade.blocks.bot.strengths import DEFAULT_STRENGTH
from tilecade.blocks.engine.game import Game
from tilecade.blocks.match.match import places
from tilecade.net.protocol.remote import RemoteMatch
from tilecade.play.app import Screen
from tilecade.play.blocks.controls.keymap import PAUSE, Keymap
from tilecade.play.blocks.live_game import FRAMES_BEFORE_RESULTS
from tilecade.play.blocks.scene import Scene
from tilecade.play.network.visit import RoomMenu, Visit
from tilecade.play.widgets.menu import Item, action, text
from tilecade.ui.events import Event, Interrupted, Key
from tilecade.ui.views.screen import Button, KeyHint, View

_MENU = Button("escape", "Menu")


def people_here(match: RemoteMatch) -> list[int]:
    return [place for place in match.own_places if not match.started.seats[place].bot]


class NetworkGame(Screen):
    def __init__(self, visit: Visit, match: RemoteMatch) -> None:
        super().__init__(visit.app)
        self.visit = visit
        self.match = match
        self.people = people_here(match)
        seats, setup = match.started.seats, match.shown.setup
        self._bot_players = {
            place: BotPlayer(
                visit.bots.get(seats[place].name, DEFAULT_STRENGTH), setup.seed + place
            )
            for place in match.own_places
            if seats[place].bot
        }
        self._keymap = Keymap(self.app.settings, setup, max(1, len(self.people)))
        self._ways_to_play = self._keymap.playing_hints(), self._keymap.buttons()
        self._inputs: dict[int, list[int]] = {place: [] for place in self.people}
        self._scene = Scene(self.app, match.shown, self.people)
        self._frames_since_end = 0

    @property
    def is_played_here(self) -> bool:
        return any(not self.match.shown.games[place].ending for place in self.people)

    @property
    def has_results(self) -> bool:
        """They wait a moment, so that the end is seen."""
        return self._frames_since_end >= FRAMES_BEFORE_RESULTS

    def advance(self, now: float) -> None:
        """The match goes on whatever screen is on top, and is heard while it is in sight."""
        for place, codes in zip(self.people, self._keymap.take(), strict=False):
            self._inputs[place] += codes
        is_open = self.app.is_open(self)
        self._scene.offline = self._offline_places()
        self._scene.show(self.match.advance(now, self._keys), audible=is_open)
        self._frames_since_end += self.match.finished
        if is_open and not self.match.finished:
            self.app.speaker.music("blocks")
        elif is_open and self._frames_since_end == 1:
            results = self.match.shown.results()
            lost = self.people and all(places(results)[place] > 1 for place in self.people)
            self.app.speaker.music(None)
            self.app.speaker.play("blocks.lose" if lost else "blocks.win")

    def handle(self, event: Event) -> None:
        if isinstance(event, Interrupted):
            self._keymap.release_all()
        elif isinstance(event, Key) and self._keymap.handle(event, self.app.pads) == PAUSE:
            self.app.push(_MatchMenu(self))

    def view(self) -> View:
        scene, client = self._scene.view(), self.visit.client
        if self.match.finished:
            pass
        elif not client.online:
            scene = replace(scene, caption="Reconnecting...", urgent=True)
        elif client.may_end_match:
            scene = replace(scene, caption="Only bots are left: the menu can end this")
        elif self.visit.people and not self.people:
            scene = replace(scene, caption=f"Watching: {self.visit.prospect}")
        hints, buttons = self._ways_to_play if self.is_played_here else ((), ())
        return View(scene, hints=(KeyHint("Esc", "menu"), *hints), buttons=(_MENU, *buttons))

    def cover(self) -> None:
        self._keymap.release_all()

    def close(self) -> None:
        self._keymap.release_all()
        self.app.speaker.music(None)

    def _offline_places(self) -> list[int]:
        offline = {each.id for each in self.visit.lobby.members if each.offline}
        seats = self.match.started.seats
        return [place for place, seat in enumerate(seats) if seat.member in offline]

    def _keys(self, place: int, game: Game) -> Sequence[int]:
        if place in self._bot_players:
            return self._bot_players[place].inputs(game)
        codes, self._inputs[place] = self._inputs[place], []
        return codes


class _MatchMenu(RoomMenu):
    title = "The match goes on"

    def __init__(self, game: NetworkGame) -> None:
        super().__init__(game.visit, over=game)
        self._game = game

    def items(self) -> list[Item]:
        client = self.client
        if self._game.is_played_here:
            choices = [
                action("Play on", self.back, "A network match does not pause."),
                action("Give up", self.leaving(client.give_up), "You stay in the room, and watch."),
            ]
        else:
            end = action("End the match", self.leaving(client.end_match), "Skip to the results.")
            choices = [
                *([end] if client.may_end_match else []),
                action("Keep watching", self.back),
                action("Lobby", lambda: self.app.leave(self._game), "Seats, options and settings."),
            ]
        return [*choices, text(), self.visit.leave_item()]
