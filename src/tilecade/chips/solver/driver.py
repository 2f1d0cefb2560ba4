"""Sharing out the time among the searches, and checking what they find."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from tilecade.chips.engine.codes import RUNNING, WON
from tilecade.chips.level import Level, Ruleset
from tilecade.chips.solution import Solution
from tilecade.chips.solver.proof import is_hopeless
from tilecade.chips.solver.strides import Trail
from tilecade.chips.solver.wander import Wander
from tilecade.chips.timeline import Timeline
from tilecade.chips.verify import verify

Progress = Callable[[float], object]  # is given the share of the time that is spent, 0 to 1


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
    if engine.outcome != RUNNING or is_hopeless(engine):
        return Answer(Result.UNSOLVABLE)
    search = Wander(engine)
    while (now := time.thread_time() - started) < seconds:
        if progress:
            progress(now / seconds)
        win: Trail | None = search.advance()
        if win:
            return _answer(timeline, win.moves())
    return Answer(Result.GAVE_UP)


def _answer(timeline: Timeline, moves: list[tuple[int, int]]) -> Answer:
    run, by_tick = timeline.copy(), dict(moves)
    while run.engine.outcome == RUNNING:
        run.push(by_tick.get(run.engine.tick, 0))
    solution = run.solution()
    won = verify(timeline.level, solution).won
    return Answer(Result.SOLVED, solution) if won else Answer(Result.GAVE_UP)
