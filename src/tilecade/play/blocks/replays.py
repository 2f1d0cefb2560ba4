"""The list of past games, and the viewer."""

import re
import time
from functools import partial

from tilecade.blocks.engine.controls import FRAMES_A_SECOND
from tilecade.blocks.formats import replay_file
from tilecade.blocks.match.replay import Playback, Replay
from tilecade.paths import data_dir
from tilecade.play.app import App
from tilecade.play.blocks.practice.take_over import take_over
from tilecade.play.blocks.scene import Scene
from tilecade.play.widgets import viewer
from tilecade.play.widgets.menu import Item, Menu, heading, record, text
from tilecade.store.database.games import GameRecord, Games
from tilecade.store.files import StoreError
from tilecade.store.originals import replace_file
from tilecade.text import clock, plain
from tilecade.ui.events import Event, Key
from tilecade.ui.views.screen import Button, KeyHint, View

_EXPORT_KEY = "e"
_TAKE_OVER_KEYS = ("t", "pad_y")
_BUTTONS = (*viewer.BUTTONS, Button("t", "Take over"), Button(_EXPORT_KEY, "Export"))


def watch_stored(app: App, game_id: int) -> None:
    try:
        app.push(ReplayViewer(app, replay_file.decode(Games(app.database).replay(game_id))))
    except StoreError as error:
        app.report(str(error))
    except replay_file.ReplayError as error:
        app.report(f"That replay cannot be shown: {error}.")


class ReplaysMenu(Menu):
    title = "Replays"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        games = Games(app.database).recent()
        header = heading("Played", "Rules", "Mode", "Score", "Lines", "Time")
        empty = text("Every game you play is kept here.")
        self._items = [header, *map(self._item, games)] if games else [empty]

    def items(self) -> list[Item]:
        return self._items

    def _item(self, game: GameRecord) -> Item:
        cells = (
            time.strftime("%Y-%m-%d %H:%M", time.localtime(game.played_at)),
            *(plain(str(value)) for value in (game.rules, game.mode, game.score, game.lines)),
            clock(game.frames // FRAMES_A_SECOND),
        )
        return record(cells, partial(watch_stored, self.app, game.id))


class ReplayViewer(viewer.Viewer):
    def __init__(self, app: App, replay: Replay) -> None:
        super().__init__(app, replay.frames, FRAMES_A_SECOND)
        self.playback = Playback(replay)
        self._scene = Scene(app, self.playback.match)

    @property
    def position(self) -> int:
        return self.playback.match.frame

    def advance(self, audible: bool) -> None:
        self._scene.show(self.playback.step(), audible)
        self.length = self.playback.frames

    def go_to(self, position: int) -> None:
        self.playback.seek(position)
        self.length = self.playback.frames
        self._scene = Scene(self.app, self.playback.match)

    def handle(self, event: Event) -> None:
        if isinstance(event, Key) and event.down and event.name == _EXPORT_KEY:
            self._export()
        elif isinstance(event, Key) and event.down and event.name in _TAKE_OVER_KEYS:
            self.paused = True
            if self.playback.match.over:  # the end took the piece in play away
                self.go_to(self.position - 1)
            take_over(self, self.playback.match)
        else:
            super().handle(event)

    def tick(self) -> None:
        super().tick()
        if self.playback.finished:
            self._scene.tick()

    def view(self) -> View:
        pause, *others = viewer.HINTS
        hints = (pause, KeyHint("T", "take over"), *others, KeyHint(_EXPORT_KEY.upper(), "export"))
        return View(self._scene.view(), transport=self.transport(), hints=hints, buttons=_BUTTONS)

    def _export(self) -> None:
        replay = self.playback.replay
        setup = replay.setup
        name = f"{setup.rules.name}-{setup.mode.name}-{setup.seed}-{replay.frames}.json"
        name = re.sub(r"[^\w.-]+", "-", name).lstrip(".")  # names are anyone's
        if desk := self.app.platform.file_desk:
            desk.hand_over(name, replay_file.encode(replay))
            return
        path = data_dir() / "replays" / name
        try:
            notes = replace_file(path, replay_file.encode(replay))
        except StoreError as error:
            self.app.report(str(error))
        else:
            for message in (f"Saved as {path}", *notes):
                self.app.notify(message)
