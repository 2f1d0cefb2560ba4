"""A game being played on this machine, and its pause menu."""

from dataclasses import replace

from tilecade.blocks.engine import controls
from tilecade.blocks.match.modes import COUNTDOWN_FRAMES
from tilecade.blocks.match.position import Position
from tilecade.blocks.match.replay import Recording
from tilecade.blocks.rules.mode import Ranking
from tilecade.net.bots.opponents import Opponent
from tilecade.play.app import App, Screen
from tilecade.play.blocks.controls.keymap import HINT, PAUSE, RESTART, Keymap
from tilecade.play.blocks.practice.hint import Hint
from tilecade.play.blocks.practice.positions import position_items
from tilecade.play.blocks.practice.undo import with_room_to_play
from tilecade.play.blocks.results import Results
from tilecade.play.blocks.scene import Scene
from tilecade.play.blocks.series import Series
from tilecade.play.widgets.menu import Item, action
from tilecade.play.widgets.pause import PauseMenu, interrupts
from tilecade.ui.events import Event, Key
from tilecade.ui.views.screen import View

# Long enough to see what happened, and for a hurried hand to stop pressing keys.
FRAMES_BEFORE_RESULTS = 75


class GameScreen(Screen):
    def __init__(self, app: App, series: Series) -> None:
        super().__init__(app)
        self.series = series
        setup = series.next_setup(app)
        self.recording = Recording(setup)
        self._opponent: Opponent | None = None
        if series.bot is not None:
            self._opponent = Opponent(series.bot, setup.seed, app.platform.start_program)
        self._hint = Hint() if setup.mode.has_hints else None
        people = range(len(setup.players) - bool(self._opponent))
        self.scene = Scene(app, self.recording.match, people)
        self._keymap = Keymap(app.settings, setup, len(people))
        self._hints = self._keymap.hints()
        self._ended = False
        self._stored_id: int | None = None
        self._frames_since_end = 0

    def handle(self, event: Event) -> None:
        if isinstance(event, Key):
            pressed = self._keymap.handle(event, self.app.pads)
            if pressed == RESTART:
                self.restart()
            elif pressed == HINT and self._hint:
                self._hint.toggle()
            elif pressed == PAUSE:
                self._pause()
        elif interrupts(event, self.app):
            self._pause()

    def tick(self) -> None:
        match = self.recording.match
        if self._ended:
            self.scene.tick()
            self._frames_since_end += 1
            if self._frames_since_end == FRAMES_BEFORE_RESULTS:
                self._show_results()
            return
        if match.frame == COUNTDOWN_FRAMES:
            self._play_music()
        self.scene.show(self.recording.step(self._inputs()))
        if self._hint:
            self._hint.tick(match.games[0])
        # In practice a top-out can be undone, so only the player ends the game.
        if not match.can_go_on:
            self._end()
            won = any(map(match.went_well, self.scene.ours))
            self.app.speaker.play("blocks.win" if won else "blocks.lose")

    def view(self) -> View:
        view = self.scene.view()
        if self._hint and not self._ended:
            view = replace(view, boards=tuple(map(self._hint.shown_on, view.boards)))
        paused = self.app.screen is not self and not self._ended
        if paused and self.series.mode.ranking is not Ranking.NONE:
            view = replace(view, boards=tuple(board.concealed() for board in view.boards))
        return View(view, hints=self._hints)

    def cover(self) -> None:
        self._keymap.release_all()
        self.app.speaker.pause_music(True)

    def uncover(self) -> None:
        self._keymap.read_settings()
        self._hints = self._keymap.hints()
        if not self._ended and self.recording.match.frame > COUNTDOWN_FRAMES:
            self._play_music()

    def close(self) -> None:
        self._give_up()

    def restart(self) -> None:
        self._give_up(abandoned=True)
        self.app.leave(self)
        self.app.push(GameScreen(self.app, self.series))

    def _start_from(self, position: Position | None) -> None:
        self.series.position = position
        self.restart()

    def _end_from_pause(self) -> None:
        self.app.pop()
        self._give_up()
        self._show_results()

    def _inputs(self) -> list[list[int]]:
        games, inputs = self.recording.match.games, self._keymap.take()
        inputs[0] = with_room_to_play(games[0], inputs[0])
        return [*inputs, *([self._opponent.inputs(games[-1])] if self._opponent else [])]

    def _play_music(self) -> None:
        self.app.speaker.music("blocks")
        self.app.speaker.pause_music(False)

    def _pause(self) -> None:
        if not self._ended:
            self.app.push(PauseMenu(self, self.restart, self._pause_items, self.series.rules))

    def _pause_items(self) -> list[Item]:
        match, end = self.recording.match, action("End the game", self._end_from_pause)
        if not match.setup.mode.takes_positions:
            return [end]
        return [*position_items(self.app, match.setup, match.games[0], self._start_from), end]

    def _give_up(self, abandoned: bool = False) -> None:
        if not self._ended:
            self.recording.step([[*codes, controls.GIVE_UP] for codes in self._inputs()])
            self._end(abandoned)

    def _end(self, abandoned: bool = False) -> None:
        self._ended = True
        if self._opponent:
            self._opponent.close()
        self.app.speaker.music(None)
        self._stored_id = self.series.keep(self.app, self.recording.replay(), abandoned)

    def _show_results(self) -> None:
        replay = self.recording.replay()
        forfeit = self._opponent.forfeit if self._opponent else ""
        Results(self, self.scene, replay, self.series, self.restart, forfeit).open(self._stored_id)
