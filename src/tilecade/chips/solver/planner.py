"""A search over errands, which backtracks over their order.

Stages that have got equally far share a camp. Camps take turns, mostly by how little work is left,
but a camp that leads nowhere gives way to those behind it.
"""

from __future__ import annotations

from heapq import heappop, heappush
from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.codes import RUNNING
from tilecade.chips.solver.errands import Errand, Walk, errands_in
from tilecade.chips.solver.estimate import Estimate
from tilecade.chips.solver.layout import Layout, Site
from tilecade.chips.solver.novelty import Novelty
from tilecade.chips.solver.pushes import Atlas
from tilecade.chips.solver.signatures import EVERYWHERE, Dice, mix, traffic
from tilecade.chips.solver.strides import WAIT, Run, Trail, first_run
from tilecade.chips.solver.styles import Style
from tilecade.chips.solver.walker import LOOK_AHEAD, Dodger, survives, walk_straight
from tilecade.chips.solver.ways import FAR, NO_WAY

if TYPE_CHECKING:
    from mypy_extensions import i64


_STEPS_A_RANK: Final = 8
_RETRY: Final = 4
_PAUSE: Final = 8  # the rank of standing still
_PAUSES: Final = [3, 24]  # in strides
_FEWEST_STRIDES: Final = 40  # of a search among monsters; each retry gets four times as many
_MOST_STRIDES: Final = 4000
_STRIDES_AN_ERRAND: Final = 20  # as a measure of effort
_ERRANDS_A_GAME: Final = 40  # as a measure of memory


class Stage:
    """A state just after an errand. Its game may be dropped, and played again when needed."""

    def __init__(self, parent: Stage | None, run: Run, work: i64, errands: list[Errand]) -> None:
        self.parent = parent
        self.run: Run | None = run
        self.trail = run.trail
        self.work = work
        self.errands = errands  # the best last


class Camp:
    def __init__(self) -> None:
        self.effort: i64 = 0
        self.stages: list[tuple[int, int, Stage]] = []
        self.priority: i64 = -1  # of its one entry in the queue that counts


class Planner:
    def __init__(self, engine: Engine, style: Style, seed: int, most_games: int) -> None:
        run = first_run(engine)
        self._site = Site(engine)
        self._atlas = Atlas(Layout(self._site, run.engine))
        self._dice = Dice(seed)
        self._style = style
        self._most_games = most_games
        self._with_games: list[Stage] = []
        self._camps: dict[int, Camp] = {}
        self._queue: list[tuple[int, int, Camp]] = []
        self._repeats: dict[int, int] = {}
        self._seen: set[int] = set()
        self._count = 0
        self._pending = 0  # stages that have errands left
        self._errand_count = 0
        self.least_work: i64 = FAR
        self._novelty = Novelty()
        self._all: list[Camp] = []
        if run.engine.outcome == RUNNING:
            self._add(None, run)

    def is_exhausted(self) -> bool:
        """Say whether it has tried everything, or filled its memory."""
        return self._pending == 0 or self._errand_count > _ERRANDS_A_GAME * self._most_games

    def advance(self) -> Trail | None:
        """Try one errand, and return the trail if it wins."""
        camp = self._next_camp()
        self._pending -= 1
        stage = heappop(camp.stages)[2]
        run = self._attempt(camp, stage, stage.errands.pop())
        if run is not None and run.is_won():
            return run.trail
        self._enqueue(camp, stage)
        if run is not None:
            self._add(stage, run)
        return None

    def _next_camp(self) -> Camp:
        if self._dice.below(100) < self._style.whims:
            camp = self._all[self._dice.below(len(self._all))]
            if camp.stages:
                return camp
        while True:
            priority, _, camp = heappop(self._queue)
            if camp.stages and priority == camp.priority:
                camp.priority = -1
                return camp

    def _attempt(self, camp: Camp, stage: Stage, errand: Errand) -> Run | None:
        start = self._run_of(stage)
        camp.effort += 1
        if errand.waits:
            return _linger(start, errand.waits)
        if errand.tries == 0:
            run = walk_straight(start, errand)
            if run is not None and (run.is_won() or not self._site.has_monsters):
                return run
            if run is not None and survives(run, LOOK_AHEAD):
                self._retry(stage, errand, self._style.repetition + _RETRY)
                return run
        dodger = Dodger(Layout(self._site, start.engine), errand, self._dice)
        limit = min(_MOST_STRIDES, self._most_games)
        most = min((_FEWEST_STRIDES + 3 * errand.walk.length) << 2 * min(errand.tries, 5), limit)
        run = dodger.search(start, most)
        camp.effort += dodger.strides // _STRIDES_AN_ERRAND
        if dodger.strides >= most or run is not None:
            self._retry(stage, errand, _RETRY + (0 if run is None else self._style.repetition))
        return run

    def _retry(self, stage: Stage, errand: Errand, penalty: i64) -> None:
        errand.tries += 1
        errand.rank += penalty * errand.tries
        place = len(stage.errands)
        while place > 0 and stage.errands[place - 1].rank <= errand.rank:
            place -= 1
        stage.errands.insert(place, errand)

    def _add(self, parent: Stage | None, run: Run) -> None:
        layout = Layout(self._site, run.engine)
        signature = layout.signature()
        exact = mix(signature, traffic(run.engine, EVERYWHERE))
        if exact in self._seen:
            return
        self._seen.add(exact)
        repeats = self._repeats.get(signature, 0)
        self._repeats[signature] = repeats + 1
        estimate = Estimate(layout, self._atlas)
        self.least_work = min(self.least_work, estimate.work)
        errands = errands_in(layout)
        for errand in errands:
            errand.rank = estimate.rank(errand) + errand.walk.length // _STEPS_A_RANK
            errand.rank += self._dice.below(self._style.noise)
        self._errand_count += len(errands)
        if traffic(run.engine, EVERYWHERE) != layout.player:
            errands += [_pause(_PAUSE + index, each) for index, each in enumerate(_PAUSES)]
        errands.sort(key=_rank)
        errands.reverse()
        work = estimate.work + self._style.repetition * repeats
        if not self._novelty.is_new(layout):
            work += self._style.staleness
        stage = Stage(parent, run, work, errands)
        if parent is not None:
            self._keep_game(stage)
        milestone = mix(layout.holdings(), estimate.work // self._style.grain)
        camp = self._camps.get(milestone)
        if camp is None:
            camp = self._camps[milestone] = Camp()
            self._all.append(camp)
        self._enqueue(camp, stage)

    def _enqueue(self, camp: Camp, stage: Stage) -> None:
        self._count += 1
        if stage.errands:
            heappush(camp.stages, (stage.work + stage.errands[-1].rank, -self._count, stage))
            self._pending += 1
        if camp.stages:
            priority = camp.stages[0][0] + camp.effort * self._style.fatigue // 16
            if priority != camp.priority:
                camp.priority = priority
                heappush(self._queue, (priority, -self._count, camp))
        else:
            camp.priority = -1  # its entry may be dropped while it is empty

    def _run_of(self, stage: Stage) -> Run:
        if stage.run is not None:
            return stage.run
        ancestor = stage
        while ancestor.run is None:
            assert ancestor.parent is not None
            ancestor = ancestor.parent
        run = ancestor.run.copy()
        run.follow(stage.trail)
        stage.run = run
        self._keep_game(stage)
        return run

    def _keep_game(self, stage: Stage) -> None:
        if len(self._with_games) < self._most_games:
            self._with_games.append(stage)
        else:
            place = self._dice.below(self._most_games)
            self._with_games[place].run = None
            self._with_games[place] = stage


def _rank(errand: Errand) -> int:
    return errand.rank


def _pause(rank: int, strides: int) -> Errand:
    errand = Errand(Walk(None, WAIT, NO_WAY), NO_WAY, WAIT, False)
    errand.waits = strides
    errand.rank = rank
    return errand


def _linger(start: Run, strides: int) -> Run | None:
    run = start.copy()
    for _ in range(strides):
        if not run.stride(WAIT):
            return run if run.is_won() else None
    return run
