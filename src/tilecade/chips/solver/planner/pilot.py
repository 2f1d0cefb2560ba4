"""Playing macro moves: one, a sweep of all that is free, or the delivery of a block."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.codes import BOMB, CELLS, WATER
from tilecade.chips.engine.ms.tables import BLOCK_WAYS_IN
from tilecade.chips.solver.actions import WAIT, Run
from tilecade.chips.solver.planner.delivery import Push, is_harmless, pushes_to
from tilecade.chips.solver.planner.execution import LOOK_AHEAD, StepSearch, survives, walk_straight
from tilecade.chips.solver.planner.macros import Errands, MacroMove, free_find
from tilecade.chips.solver.planner.movement import NO_WAY
from tilecade.chips.solver.planner.pushes import PushCache
from tilecade.chips.solver.planner.state import AbstractState, LevelFacts
from tilecade.chips.solver.signatures import Rng, mix

if TYPE_CHECKING:
    from mypy_extensions import i64

# Of a search among monsters, without getting nearer. Each retry gets four times as many.
_FEWEST_ACTIONS: Final = 30
_MOST_ACTIONS: Final = 4000
_FAILURES_BELIEVED: Final = 2
_MOST_MISSES: Final = 20
_MOST_STALLS: Final = 12  # waits for a block that is still sliding


class Pilot:
    def __init__(self, level: LevelFacts, pushes: PushCache, rng: Rng, most_games: int) -> None:
        self._level = level
        self._pushes = pushes
        self._rng = rng
        self._misses = bytearray(CELLS)
        self._failures: dict[int, int] = {}  # of deliveries, wherever he began them
        self._most_actions: i64 = min(_MOST_ACTIONS, most_games)
        self.actions: i64 = 0  # spent on searching among monsters, since it was last cleared
        self.may_differ = False  # the last macro move might go another way if it is tried again

    def play(self, start: Run, macro: MacroMove) -> Run | None:
        self.may_differ = False
        if macro.wanders:
            self.may_differ = True
            return self._wander(start, 1 + self._rng.below(macro.waits))
        if macro.waits:
            return _stand_still(start, macro.waits)
        if macro.block != NO_WAY:
            return self._deliver(start, macro)
        return self._walk(start, macro, macro.tries, macro.tries == 0)

    def sweep(self, run: Run) -> Run:
        """Take all that is free. The order hardly matters, so the search is spared choosing it."""
        while not run.is_won() and (macro := free_find(AbstractState(self._level, run.engine))):
            if self._rng.below(1 + self.misses(macro)):
                break
            further = self._walk(run, macro, 0, True)
            if further is None or not (further.is_won() or _has_gained(run, further)):
                break
            run = further
        return run

    def misses(self, macro: MacroMove) -> i64:
        """Return how often in a row its goal has not been reached, from whatever state."""
        return self._misses[macro.goal]

    def _walk(self, start: Run, macro: MacroMove, tries: i64, is_straight: bool) -> Run | None:
        run = self._reach(start, macro, tries, is_straight)
        self._misses[macro.goal] = min(self.misses(macro) + 1, _MOST_MISSES) if run is None else 0
        return run

    def _reach(self, start: Run, macro: MacroMove, tries: i64, is_straight: bool) -> Run | None:
        if is_straight:
            run = walk_straight(start, macro)
            if run is not None and (run.is_won() or not self._level.has_monsters):
                return run
            if run is not None and survives(run, LOOK_AHEAD):
                self.may_differ = True
                return run
        search = StepSearch(AbstractState(self._level, start.engine), macro, self._rng)
        run = search.search(start, min(_FEWEST_ACTIONS << (2 * min(tries, 5)), self._most_actions))
        self.actions += search.actions
        self.may_differ = self.may_differ or search.was_cut_short or run is not None
        return run

    def _wander(self, start: Run, actions: i64) -> Run | None:
        """This finds what the model leaves out, and leads monsters about."""
        run, rng = start.copy(), self._rng
        direction = rng.below(4)
        for _ in range(actions):
            origin = run.engine.player_cell()
            if not run.act(WAIT if rng.below(10) == 0 else direction):
                return run if run.is_won() else None
            if run.engine.player_cell() == origin or rng.below(4) == 0:
                direction = rng.below(4)
        return run if survives(run, LOOK_AHEAD) else None

    def _deliver(self, start: Run, macro: MacroMove) -> Run | None:
        state = AbstractState(self._level, start.engine)
        tiles, distances = state.tiles, self._pushes.pushes_in(state).distances_to([macro.goal])
        task = mix(mix(state.layout_signature(), macro.block), macro.goal)
        if self._failures.get(task, 0) >= _FAILURES_BELIEVED:
            return None
        pushes = pushes_to(state, macro.block, macro.goal, distances)
        if not pushes:
            self._failures[task] = self._failures.get(task, 0) + 1
        run: Run | None = start if pushes else None
        for push in pushes:
            if run is not None and not BLOCK_WAYS_IN[tiles[push.end]]:
                run = self._go(run, push.end, NO_WAY, macro.tries) or run
        for push in pushes:
            if run is None or run.is_won():
                return run
            run = self._push(run, push, macro.tries)
        if run is not None and not run.is_won() and tiles[macro.goal] in (WATER, BOMB):
            return self._settle(run, macro.goal)
        return run

    def _push(self, run: Run, push: Push, tries: i64) -> Run | None:
        settled = self._once_there(run, push.cell)
        return None if settled is None else self._go(settled, push.cell, push.direction, tries)

    def _settle(self, run: Run, target: i64) -> Run:
        """Wait until a sliding block has arrived, since the estimate could not tell."""
        for _ in range(_MOST_STALLS):
            if AbstractState(self._level, run.engine).tiles[target] not in (WATER, BOMB):
                break
            later = _stand_still(run, 1)
            if later is None or later.is_won():
                return later or run
            run = later
        return run

    def _once_there(self, start: Run, cell: i64) -> Run | None:
        """Wait until a block is in a cell."""
        run: Run | None = start
        for _ in range(_MOST_STALLS):
            if (
                run is None
                or run.is_won()
                or AbstractState(self._level, run.engine).has_block[cell]
            ):
                return run
            run = _stand_still(run, 1)
        return None

    def _go(self, run: Run, goal: i64, heading: i64, tries: i64) -> Run | None:
        """Walk to a cell, or with a `heading` push the block there."""
        if run.is_won():
            return run
        state = AbstractState(self._level, run.engine)
        errands = Errands(state, state.player)
        while (macro := errands.next()) is not None:
            if macro.goal == goal and (macro.heading == heading or heading == NO_WAY):
                return self._walk(run, macro, tries, True)
            if is_harmless(state.tiles[macro.goal]):
                errands.cross(macro)
        return None


def _has_gained(before: Run, after: Run) -> bool:
    one, other = before.engine, after.engine
    return one.chips_needed != other.chips_needed or one.items != other.items


def _stand_still(start: Run, actions: i64) -> Run | None:
    run = start.copy()
    for _ in range(actions):
        if not run.act(WAIT):
            return run if run.is_won() else None
    return run
