"""One try at a level in real time: when ticks are played, and rewinding."""

from dataclasses import replace

from tilecade.chips.engine import codes
from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.codes import NO_MOVE
from tilecade.chips.model.level import Ruleset
from tilecade.chips.model.solution import Origin, Solution
from tilecade.chips.routes.turns import is_players_turn
from tilecade.chips.runs.timeline import Timeline
from tilecade.play.app import App
from tilecade.play.chips.move_input import MoveInput
from tilecade.play.chips.scene import Scene
from tilecade.play.loop import FRAME_SECONDS
from tilecade.ui.animation import TICK_SECONDS

_STEP_TICKS = 4
_FRAMES_BETWEEN_TAPS = 5
_FRAMES_BEFORE_REWIND_RUNS = 12
_FRAMES_TO_DOUBLE_REWIND = 90
_TICKS_STILL_BEFORE_A_CLICK_ENDS = 6


def player_can_move(engine: Engine) -> bool:
    """MS would let him boost off the last ice square, but the slide should be seen to end."""
    return is_players_turn(engine) and not _slides_off_ice(engine)


def _slides_off_ice(engine: Engine) -> bool:
    idle = engine.copy()
    idle.step()
    return _has(idle, codes.SKATED)


def _has(engine: Engine, kind: int) -> bool:
    return any(event == kind for event, _ in engine.events)


class Attempt:
    def __init__(self, app: App, timeline: Timeline, assisted: bool = False) -> None:
        self.timeline = timeline
        self.scene = Scene(app, timeline)
        self.move_input = MoveInput(diagonals=timeline.ruleset is Ruleset.LYNX)
        self.assisted = assisted
        self.turn_based = False
        self.rewinding = False
        self.awaits_first_move = True  # time starts, and starts again after a rewind, with a move
        self.is_resumed = False  # from an earlier visit, and not yet moved in
        self._since_tick = 1.0  # in ticks
        self._rewind_frames = 0
        self._frames_since_rewind = _FRAMES_BETWEEN_TAPS
        self._free_ticks = 0  # ticks that may pass without a move, even in turn-based play
        self._follows_click = False
        self._awaits_turn = False

    @property
    def progress(self) -> float:
        """How much of the last tick's movement to show. Under MS it may go past 1."""
        return self._since_tick if self.timeline.ruleset is Ruleset.MS else min(1, self._since_tick)

    def solution(self) -> Solution:
        origin = Origin.ASSISTED if self.assisted else Origin.UNAIDED
        return replace(self.timeline.solution(), origin=origin)

    def pass_frame(self) -> None:
        self.scene.pass_frame()
        self.move_input.pass_frame()
        self._frames_since_rewind += 1
        if self.rewinding:
            self._rewind_on()
            return
        was_due = self._since_tick >= 1
        self._since_tick += FRAME_SECONDS / TICK_SECONDS[self.timeline.ruleset] + 1e-9
        if self._since_tick >= 1 and self._time_runs():
            self._since_tick = 0.0 if was_due else self._since_tick - 1
            self._play_tick()

    def wait(self) -> None:
        """Let time run for a step, or start it."""
        forced = _has(self.timeline.engine, codes.FORCED)
        self._free_ticks = _STEP_TICKS // 2 if forced else _STEP_TICKS

    def click(self, move: int) -> None:
        self.move_input.click(move)
        self._follows_click = True
        self._free_ticks = _TICKS_STILL_BEFORE_A_CLICK_ENDS

    def start_rewinding(self) -> None:
        """A tap goes back one step, from before the end if there was one."""
        engine = self.timeline.engine
        is_key_repeat = self._frames_since_rewind < _FRAMES_BETWEEN_TAPS  # in a terminal
        self.rewinding = True
        self._rewind_frames = self._frames_since_rewind = 0
        end = engine.decided_tick + 1 if engine.outcome else engine.tick
        self._go_back(end - (_STEP_TICKS // 2 if is_key_repeat else _STEP_TICKS))

    def let_go(self) -> None:
        self.move_input.clear()
        self.rewinding = False

    def _rewind_on(self) -> None:
        self._rewind_frames += 1
        if self._rewind_frames > _FRAMES_BEFORE_REWIND_RUNS:
            doublings = min(3, self._rewind_frames // _FRAMES_TO_DOUBLE_REWIND)
            if doublings or self._rewind_frames % 2:
                self._go_back(self.timeline.engine.tick - max(1, 2**doublings // 2))

    def _go_back(self, tick: int) -> None:
        if self.timeline.engine.tick:
            self.timeline.seek(max(0, tick))
            self.is_resumed = False
            self.scene.jumped()
            self.move_input.clear()
            self.assisted = self.timeline.engine.tick > 0  # back at the start, it is a fresh try
            self.awaits_first_move = True
            self._since_tick = 1.0
            self._free_ticks = 0

    def _time_runs(self) -> bool:
        engine = self.timeline.engine
        if engine.outcome:
            return not engine.over
        prompted = self.move_input.wants_to_move or self._free_ticks > 0
        return prompted or not (self.awaits_first_move or (self.turn_based and self._awaits_turn))

    def _play_tick(self) -> None:
        engine = self.timeline.engine
        move = NO_MOVE if engine.outcome else self.move_input.move()
        cell = engine.player_cell()
        self.move_input.played(move, self.timeline.hold(move))
        self.scene.played()
        self.awaits_first_move = self.is_resumed = False
        self.assisted |= self.turn_based
        self._free_ticks = max(0, self._free_ticks - 1)
        self._follows_click &= self._free_ticks > 0
        if self._follows_click and engine.player_cell() != cell:
            self._free_ticks = _TICKS_STILL_BEFORE_A_CLICK_ENDS
        self._awaits_turn = self.turn_based and not engine.over and player_can_move(engine)
