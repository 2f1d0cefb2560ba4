"""The route that is being worked on: changing it, moving through it, and keeping its states."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from tilecade.chips.engine.codes import NO_MOVE
from tilecade.chips.model.route import Start
from tilecade.chips.model.solution import Origin, Solution
from tilecade.chips.routes.draft import Draft
from tilecade.chips.routes.turns import STEP_TICKS, UNIT_TICKS
from tilecade.chips.runs.clock import seconds_left, time_left
from tilecade.play.app import App
from tilecade.play.chips.autosave import Autosave
from tilecade.play.chips.scene import Scene
from tilecade.store.level_files import SavedState, states_of

SECONDS_A_FRAME = 0.008  # for replaying, so that the keys stay alive
_LAST_VISIT = "Last visit"
_BEFORE_CUT = "Before the last cut"
_SMALLEST_CUT_KEPT = 4  # in turns


class Bench:
    def __init__(self, app: App, draft: Draft, keep: Callable[[Solution], object]) -> None:
        """An empty draft gives way to that of the last visit. `keep` is given each new win."""
        self._app = app
        self._keep = keep
        self.draft = draft
        self.scene = Scene(app, draft.timeline)
        self.keeps_rest = False  # a new move goes in before those ahead, and not in their place
        self.mark: int | None = None  # with the position, it bounds a stretch
        self.outlook = draft.copy()  # plays on to the end, a little in each frame
        self.revision = 0
        self._goal = draft.position
        self._is_changed = False
        file = states_of(draft.level, draft.start.ruleset)
        self.states = Autosave(app, file, lambda: self.state() if self.draft.turns else None)
        if (last := self.states.found) and not draft.turns:
            self.load(last)
        elif last and last.turns != tuple(draft.turns):
            self.states.put(_LAST_VISIT, last)

    @property
    def is_settled(self) -> bool:
        """Whether the outlook has come to the route's end."""
        return self.outlook.has_ended or self.outlook.position == len(self.outlook.turns)

    @property
    def stretch(self) -> slice:
        """The turns between the mark and the position, or with no mark all of them."""
        if self.mark is None:
            return slice(0, len(self.draft.turns))
        return slice(*sorted((min(self.mark, len(self.draft.turns)), self.draft.position)))

    def time_at(self, ticks: int, draft: Draft | None = None) -> str:
        limit = (draft or self.draft).timeline.engine.time_limit
        return time_left(self.draft.start.ruleset, seconds_left(limit, ticks), ticks)

    def state(self) -> SavedState:
        draft = self.draft
        return SavedState(draft.start[1:], tuple(draft.turns), draft.position, draft.clock)

    def whole_run(self) -> Solution:
        while self.outlook.forward():
            pass
        return replace(self.outlook.timeline.solution(), origin=Origin.ASSISTED)

    def tick(self) -> None:
        self.scene.pass_frame()
        self.states.tick()
        deadline = time.perf_counter() + SECONDS_A_FRAME
        self._approach_goal(deadline)
        while time.perf_counter() < deadline and self.outlook.forward():
            pass
        if self._is_changed and self.is_settled:
            self._hand_in()

    def close(self) -> None:
        if self._is_changed:
            self._hand_in()
        self.states.save_now()

    def play(self, turns: Sequence[int]) -> None:
        """Make moves from the present position."""
        draft, position = self.draft, self.draft.position
        if draft.has_ended:
            self._app.notify("The level has ended here: undo first.")
            return
        if self.keeps_rest or draft.turns[position : position + len(turns)] != list(turns):
            self.change(slice(position, position if self.keeps_rest else len(draft.turns)), turns)
        if len(turns) == 1:
            draft.forward(self.scene.played)
        self.go_to(position + len(turns))

    def wait(self, ticks: int) -> None:
        """A slide may carry him on, and then that is all."""
        until = self.draft.tick + ticks
        self.play([NO_MOVE])
        while self.draft.tick < until and not self.draft.has_ended:
            self.play([NO_MOVE])

    def undo(self) -> None:
        behind = self.draft.turns[: self.draft.position]
        self.go_to(self.draft.position - self._length_of_a_move(behind[::-1]))

    def redo(self) -> None:
        for _ in range(self._length_of_a_move(self.draft.turns[self.draft.position :])):
            self.draft.forward(self.scene.played)
        self._goal = self.draft.position

    def cut(self) -> None:
        """Take out the marked stretch, or else the next turn."""
        position = self.draft.position
        self.change(slice(position, position + 1) if self.mark is None else self.stretch, [])
        self.mark = None

    def go_to(self, position: int) -> None:
        self._goal = max(0, min(position, len(self.draft.turns)))
        if self._goal < self.draft.position:
            self.draft.back_to(self._goal)
            self.scene.jumped()
        self._approach_goal(time.perf_counter() + SECONDS_A_FRAME)

    def go_to_tick(self, tick: int) -> None:
        self.whole_run()
        positions = range(self.outlook.position + 1)
        self.go_to(
            next((at for at in positions if self.outlook.tick_at(at) >= tick), positions[-1])
        )

    def change(self, part: slice, turns: Sequence[int]) -> None:
        if len(self.draft.turns[part]) >= _SMALLEST_CUT_KEPT:
            self.states.put(_BEFORE_CUT, self.state())
        self.go_to(min(part.start, self.draft.position))
        self.draft.turns[part] = turns
        self._look_ahead(is_changed=True)

    def restart_with(self, start: Start) -> None:
        self._use(Draft(self.draft.level, start, self.draft.turns), self._goal, is_changed=True)

    def load(self, state: SavedState) -> None:
        start = Start(self.draft.start.ruleset, *state.start)
        self.take_up(Draft(self.draft.level, start, state.turns), state.position)

    def take_up(self, draft: Draft, position: int, is_changed: bool = False) -> None:
        kept = {each.turns for each in self.states.named.values()}
        if self.draft.turns and tuple(self.draft.turns) not in kept:
            self.states.put(_BEFORE_CUT, self.state())
        self.mark = None
        self._use(draft, position, is_changed)

    def _use(self, draft: Draft, position: int, is_changed: bool) -> None:
        whole_map, self.draft = self.scene.whole_map, draft
        self.scene = Scene(self._app, draft.timeline)
        self.scene.whole_map = whole_map
        self._look_ahead(is_changed)
        self.go_to(position)

    def _look_ahead(self, is_changed: bool) -> None:
        self.outlook = self.draft.copy()
        self._is_changed = is_changed
        self.revision += 1

    def _approach_goal(self, deadline: float) -> None:
        while self.draft.position < self._goal and self.draft.forward():
            self.scene.jumped()
            if time.perf_counter() > deadline:
                break

    def _hand_in(self) -> None:
        self._is_changed = False
        run = self.whole_run()
        if self.outlook.is_won:
            self._keep(run)

    def _length_of_a_move(self, turns: Sequence[int]) -> int:
        """Waits go together, up to a step's time."""
        most = turns[: STEP_TICKS // UNIT_TICKS[self.draft.start.ruleset]]
        return next((max(1, at) for at, move in enumerate(most) if move), len(most))
