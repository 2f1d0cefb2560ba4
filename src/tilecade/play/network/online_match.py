"""A network match on this machine's screen, and its results."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tilecade.blocks.bot.player import BotPlayer
from tilecade.blocks.bot.strengths import DEFAULT_STRENGTH
from tilecade.blocks.engine import events
from tilecade.blocks.engine.game import Game
from tilecade.blocks.match.match import places
from tilecade.net.protocol.client import Client, Stage
from tilecade.net.protocol.remote import RemoteMatch
from tilecade.play.app import Screen
from tilecade.play.blocks.controls.keymap import PAUSE, Keymap
from tilecade.play.blocks.live_game import FRAMES_BEFORE_RESULTS
from tilecade.play.blocks.replays import ReplayViewer
from tilecade.play.blocks.scene import Scene
from tilecade.play.network.lobby import sentence
from tilecade.play.widgets.menu import Item, Menu, action, fact, heading, text
from tilecade.play.widgets.outcome import OutcomeMenu
from tilecade.text import fit_name
from tilecade.ui.events import Event, Interrupted, Key
from tilecade.ui.views.screen import KeyHint, View


class NetworkGame(Screen):
    def __init__(
        self, room_screen: Screen, client: Client, match: RemoteMatch, bots: Mapping[str, int]
    ) -> None:
        super().__init__(room_screen.app)
        self.room_screen = room_screen
        self.client = client
        self.match = match
        seats, setup = match.started.seats, match.shown.setup
        self.people = [place for place in match.own_places if not seats[place].bot]
        self._bot_players = {
            place: BotPlayer(bots.get(seats[place].name, DEFAULT_STRENGTH), setup.seed + place)
            for place in match.own_places
            if seats[place].bot
        }
        self._keymap = Keymap(self.app.settings, setup, max(1, len(self.people)))
        self._inputs: dict[int, list[int]] = {place: [] for place in self.people}
        self._scene = Scene(self.app, match.shown, self.people)
        self._frames_since_end = 0

    def advance(self, now: float) -> None:
        """The match goes on whatever screen is on top."""
        for place, codes in zip(self.people, self._keymap.take(), strict=False):
            self._inputs[place] += codes
        self._scene.show(self.match.advance(now, self._keys))
        if not self.match.finished:
            self.app.speaker.music("blocks")
            return
        self._frames_since_end += 1
        if self._frames_since_end == 1:
            results = self.match.shown.results()
            lost = self.people and all(places(results)[place] > 1 for place in self.people)
            self.app.speaker.music(None)
            self.app.speaker.play("blocks.lose" if lost else "blocks.win")
        elif self._frames_since_end == FRAMES_BEFORE_RESULTS:
            self.app.return_to(self)
            self.app.push(_Results(self))

    def handle(self, event: Event) -> None:
        if isinstance(event, Interrupted):
            self._keymap.release_all()
        elif isinstance(event, Key) and self._keymap.handle(event, self.app.pads) == PAUSE:
            self.app.push(_Leaving(self))

    def view(self) -> View:
        scene = self._scene.view()
        if not (self.client.online or self.match.finished):
            scene = replace(scene, caption="Reconnecting...", urgent=True)
        hints = self._keymap.playing_hints() if self.people else ()
        return View(scene, hints=(KeyHint("Esc", "leave"), *hints))

    def cover(self) -> None:
        self._keymap.release_all()

    def close(self) -> None:
        self.app.speaker.music(None)

    def _keys(self, place: int, game: Game) -> Sequence[int]:
        if place in self._bot_players:
            return self._bot_players[place].inputs(game)
        codes, self._inputs[place] = self._inputs[place], []
        return codes


class _Leaving(Menu):
    title = "Leave?"

    def __init__(self, game: NetworkGame) -> None:
        super().__init__(game.app, over=game)
        self._room_screen = game.room_screen

    def items(self) -> list[Item]:
        leave = action("Leave", lambda: self.app.leave(self._room_screen))
        return [text("A network match does not pause."), text(), action("Stay", self.back), leave]


class _Results(OutcomeMenu):
    def __init__(self, game: NetworkGame) -> None:
        super().__init__(game)
        self._game = game
        self._client = game.client
        self._voted = False
        self._results = game.match.shown.results()
        self._places = places(self._results)
        self._names = [fit_name(seat.name) for seat in game.match.started.seats]
        first = [name for name, place in zip(self._names, self._places, strict=True) if place == 1]
        self.title = f"{first[0]} wins" if len(first) == 1 else "A draw"

    def items(self) -> list[Item]:
        app, match = self.app, self._game.match
        may_vote = self._client.stage is Stage.RESULTS and match.own_places and not self._voted
        order = sorted(range(len(self._names)), key=self._places.__getitem__)
        rematch = action("Rematch", self._vote_yes, "It starts when all say yes.")
        return [
            text(self._news(), marked=True),
            heading("#", "Name", "Level", "Lines", "Score", "Again"),
            *map(self._row, order),
            text(),
            *([rematch] if may_vote else []),
            action("Watch the replay", lambda: app.push(ReplayViewer(app, match.replay()))),
            action("Leave", self.back),
        ]

    def hints(self) -> tuple[KeyHint, ...]:
        return (KeyHint("Enter", "choose"), KeyHint("Esc", "leave"), KeyHint("Up/Down", "move"))

    def back(self) -> None:
        self.app.leave(self._game.room_screen)

    def _news(self) -> str:
        if self._client.stage is Stage.GONE:
            return f"{self._losers()} {sentence(self._client.farewell)}".strip()
        return "Waiting for the others' votes." if self._voted else self._losers()

    def _losers(self) -> str:
        pairs = zip(self._names, self._results, strict=True)
        losers = [name for name, result in pairs if result.ending in events.TOP_OUTS]
        if len(losers) > 2:
            return f"{len(losers)} players topped out."
        return f"{' and '.join(losers)} lost." if losers else "The others left."

    def _row(self, place: int) -> Item:
        result = self._results[place]
        voter = self._client.attendee(self._game.match.started.seats[place].member)
        again = voter is not None and voter.vote
        return fact(
            *map(str, (self._places[place], self._names[place])),
            *map(str, (result.level, result.lines, result.score)),
            "yes" if again else "left" if result.ending == events.GAVE_UP else "",
            marked=place in self._game.people,
        )

    def _vote_yes(self) -> None:
        self._voted = True
        self._client.vote(True)
