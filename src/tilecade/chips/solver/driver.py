"""Sharing out the time among the searches, and checking what they find."""

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import Enum
from itertools import count

from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.codes import NO_MOVE, RUNNING, WON
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.solution import Origin, Solution
from tilecade.chips.runs.timeline import Timeline
from tilecade.chips.runs.verify import verify
from tilecade.chips.solver.planner.search import Planner
from tilecade.chips.solver.planner.strategy import Strategy
from tilecade.chips.solver.proof import is_unsolvable
from tilecade.chips.solver.random_walks import RandomWalks
from tilecade.integers import integer

Progress = Callable[[float], object]  # is given the share of the time that is spent, 0 to 1

_PORTFOLIO = (
    # Greedy: it stays with the most promising line.
    Strategy(effort_cost=8, stale_cost=10, repeat_cost=6),
    # It backtracks early.
    Strategy(effort_cost=256, stale_cost=30, repeat_cost=60, noise=3),
    # It seldom tries the same state again with the monsters elsewhere.
    Strategy(effort_cost=32, stale_cost=60, repeat_cost=1000, noise=3),
    # It explores at random half of the time.
    Strategy(
        effort_cost=32, stale_cost=10, repeat_cost=10, noise=6, random_percent=50, bucket_width=30
    ),
)
# The seconds without progress after which a search is dropped, in the first round.
_PLANNING_PATIENCE = 0.3
_RANDOM_WALK_PATIENCE = 0.1
_KILOBYTES_A_GAME = 100  # with its share of all else that a search keeps
_FEWEST_GAMES = 50


class Result(Enum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"  # proved, for every seed, stepping and input
    GAVE_UP = "gave_up"


@dataclass(frozen=True)
class Answer:
    result: Result
    solution: Solution | None = None  # a verified win, if it is solved


def solve(
    level: Level,
    ruleset: Ruleset,
    *,
    seconds: float = 2,
    megabytes: int = 500,
    progress: Progress | None = None,
) -> Answer:
    """Search for `seconds` of CPU time, with seed 0 and even step. May raise UnplayableError."""
    start = Timeline(level, ruleset)
    return solve_from(start, seconds=seconds, megabytes=megabytes, progress=progress)


def solve_from(
    timeline: Timeline,
    *,
    seconds: float = 2,
    megabytes: int = 500,
    progress: Progress | None = None,
) -> Answer:
    """Search on from a game's present tick, leaving it as it is. A solution is the whole run."""
    started, engine = time.thread_time(), timeline.engine
    if engine.outcome == WON:
        return _answer(timeline, [])
    if engine.outcome != RUNNING or is_unsolvable(engine):
        return Answer(Result.UNSOLVABLE)
    most_games = max(_FEWEST_GAMES, integer(megabytes, "megabytes") * 1024 // _KILOBYTES_A_GAME)
    with _collector_paused():
        for search, patience in _searches(engine, most_games):
            least_work, improved = search.least_work, time.thread_time() - started
            while (spent := time.thread_time() - started) < seconds:
                if search.least_work < least_work:
                    least_work, improved = search.least_work, spent
                if search.is_exhausted() or spent - improved > patience:
                    break
                if progress:
                    progress(spent / seconds)
                if win := search.advance():
                    return _answer(timeline, win.moves())
            else:
                break
    return Answer(Result.GAVE_UP)


def _searches(engine: Engine, most_games: int) -> Iterator[tuple[Planner | RandomWalks, float]]:
    """Yield fresh searches for ever, each with its patience, which doubles in every round."""
    seeds, scale = count(), 1.0
    while True:
        for strategy in _PORTFOLIO:
            yield Planner(engine, strategy, next(seeds), most_games), _PLANNING_PATIENCE * scale
        yield RandomWalks(engine, most_games), _RANDOM_WALK_PATIENCE * scale
        scale *= 2


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A search makes no reference cycles, so collecting would only scan its many lists in vain."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _answer(timeline: Timeline, moves: list[tuple[int, int]]) -> Answer:
    run, by_tick = timeline.copy(), dict(moves)
    while run.engine.outcome == RUNNING:
        run.push(by_tick.get(run.engine.tick, NO_MOVE))
    solution = replace(run.solution(), origin=Origin.SOLVER)
    won = verify(timeline.level, solution).won
    return Answer(Result.SOLVED, solution) if won else Answer(Result.GAVE_UP)
