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
from tilecade.play.blocks.practice.drill import with_correction
from tilecade.play.blocks.practice.hint import Hint
from tilecade.play.blocks.practice.positions import position_items
from tilecade.play.blocks.practice.splits import Splits, has_splits
from tilecade.play.blocks.practice.undo import with_room_to_play
from tilecade.play.blocks.resume import ResumeCount
from tilecade.play.blocks.scene import Scene
from tilecade.play.blocks.series import Series
from tilecade.play.keys import PAUSE_BUTTON
from tilecade.play.widgets.menu import Item, action, choice
from tilecade.play.widgets.pause import PauseMenu, interrupts
from tilecade.text import capitalised
from tilecade.ui.events import Event, Key
from tilecade.ui.views.blocks import BoardView
from tilecade.ui.views.screen import View

# Long enough to see what happened, and for a hurried hand to stop pressing keys.
FRAMES_BEFORE_RESULTS = 75


class LiveGame(Screen):
    end_label = "End the game"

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
        self._buttons = (PAUSE_BUTTON, *self._keymap.buttons())
        self._ended = False
        self._stored_id: int | None = None
        self._frames_since_end = 0
        self.splits = Splits(app, setup) if has_splits(setup.mode) else None
        self._count = ResumeCount(is_ranked=setup.mode.ranking is not Ranking.NONE)
        self._switches_gravity = False  # on the next frame

    def after_the_end(self) -> None:
        raise NotImplementedError

    def handle(self, event: Event) -> None:
        if isinstance(event, Key):
            if self._count.frames_left:  # what is still held when it ends counts then
                pressed = self._keymap.action_of(event) if event.down else None
            else:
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
                self.after_the_end()
            return
        if self._count.frames_left:
            self._count.tick(self.app.speaker)
            if not self._count.frames_left:
                self._play_on()
            return
        if match.frame == COUNTDOWN_FRAMES:
            self._play_music()
        self.scene.show(self.recording.step(self._inputs()))
        self._name_the_guest()
        if self._hint:
            self._hint.tick(match.games[0])
        if self.splits:
            self.splits.follow(match.games[0])
        # In practice a top-out can be undone, so only the player ends the game.
        if not match.can_go_on:
            self._end()
            won = any(map(match.went_well, self.scene.ours))
            self.app.speaker.play("blocks.win" if won else "blocks.lose")

    def view(self) -> View:
        view, match = self.scene.view(), self.recording.match
        fault = match.finesse.fault if match.finesse else None
        if fault and match.setup.mode.retries_faults and not self._ended:
            view = with_correction(view, fault, self._keymap.key_name)
        elif match.setup.mode.has_gravity and self._floats() and not match.over:
            view = replace(view, caption=f"{capitalised(match.setup.mode.name)}: no gravity")
        view = replace(view, boards=tuple(map(self._shown, view.boards)))
        return View(view, hints=self._hints, buttons=self._buttons)

    def _shown(self, board: BoardView) -> BoardView:
        if self.splits:
            board = self.splits.shown_on(board, self.recording.match.games[0])
        if self._ended:
            return board
        if self._hint:
            board = self._hint.shown_on(board)
        if self.app.screen is not self:
            return board if self.series.mode.ranking is Ranking.NONE else board.concealed()
        return self._count.shown_on(board) if self._count.frames_left else board

    def cover(self) -> None:
        self._count.frames_left = 0
        self.app.speaker.pause_music(True)

    def uncover(self) -> None:
        self._keymap.read_settings()
        self._hints = self._keymap.hints()
        self._buttons = (PAUSE_BUTTON, *self._keymap.buttons())
        if self._ended:
            return
        match = self.recording.match
        is_calm = match.over or (self._floats() and not match.setup.mode.is_timed)
        if match.frame > COUNTDOWN_FRAMES:
            self._play_music()
        if is_calm or match.games[0].countdown:
            self._play_on()
        else:
            self._count.start(match.frame)

    def close(self) -> None:
        self._give_up()

    def restart(self) -> None:
        self._give_up(abandoned=True)
        self.app.leave(self)
        again = type(self)(self.app, self.series)
        again._switches_gravity = self._floats() and self.series.mode.has_gravity
        self.app.push(again)

    def _start_from(self, position: Position | None) -> None:
        # Only a position can have a level that the menu does not offer.
        is_offered = self.series.level in self.series.rules.start_levels
        self.series.position = position or (None if is_offered else Position())
        self.restart()

    def _end_from_pause(self) -> None:
        self.app.pop()
        self._give_up()
        self.after_the_end()

    def _inputs(self) -> list[list[int]]:
        games, inputs = self.recording.match.games, self._keymap.take()
        inputs[0] = with_room_to_play(games[0], inputs[0])
        if self._switches_gravity:
            inputs[0].insert(0, controls.FLOAT)
            self._switches_gravity = False
        return [*inputs, *([self._opponent.inputs(games[-1])] if self._opponent else [])]

    def _name_the_guest(self) -> None:
        match, guest = self.recording.match, self._opponent and self._opponent.guest
        *people, bot = match.setup.players
        if guest and guest.name and guest.name != bot.name:
            players = (*people, replace(bot, name=guest.name))
            match.setup = replace(match.setup, players=players)

    def _floats(self) -> bool:
        return self.recording.match.games[0].floating != self._switches_gravity

    def _switch_gravity(self, _direction: int) -> None:
        self._switches_gravity = not self._switches_gravity

    def _play_on(self) -> None:
        self._keymap.catch_up(self.app.keys_down, self.app.pads)

    def _play_music(self) -> None:
        self.app.speaker.music("blocks")
        self.app.speaker.pause_music(False)

    def _pause(self) -> None:
        if not self._ended:
            self.app.push(PauseMenu(self, self.restart, self._pause_items, self.series.rules))

    def _pause_items(self) -> list[Item]:
        match, end = self.recording.match, action(self.end_label, self._end_from_pause)
        gravity = choice("Gravity", "off" if self._floats() else "on", self._switch_gravity)
        aids = [gravity] if self._keymap.is_offered("gravity") else []
        if match.setup.mode.takes_positions:
            aids += position_items(self.app, match.setup, match.games[0], self._start_from)
        return [*aids, end]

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
