"""Sharing out the time among the searches, and checking what they find."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from itertools import count, cycle

from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.codes import NO_MOVE, RUNNING, WON
from tilecade.chips.engine.lynx.state import State
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.solution import Origin, Solution
from tilecade.chips.runs.timeline import Timeline
from tilecade.chips.runs.verify import verify
from tilecade.chips.solver.actions import History, Run, first_run
from tilecade.chips.solver.clock import Clock, Progress, collector_paused
from tilecade.chips.solver.improving import improve
from tilecade.chips.solver.planner.movement import FAR
from tilecade.chips.solver.planner.search import Planner
from tilecade.chips.solver.planner.strategy import Strategy
from tilecade.chips.solver.proof import is_hopeless, is_unsolvable
from tilecade.chips.solver.random_walks import RandomWalks
from tilecade.chips.solver.signatures import Rng
from tilecade.chips.solver.stand_ins import stand_ins
from tilecade.chips.solver.state_search import Earliest, Novel, StateSearch
from tilecade.chips.solver.states import StateKeys
from tilecade.integers import integer

_Steps = Iterator[History | None]  # a search, which yields after each small piece of work

_PORTFOLIO = (
    # It prefers what is new to what looks near.
    Strategy(effort_cost=64, stale_cost=200, repeat_cost=200, noise=6, bucket_width=1000),
    # Greedy: it stays with the most promising line.
    Strategy(effort_cost=8, stale_cost=20, repeat_cost=6),
    # It backtracks early.
    Strategy(effort_cost=256, stale_cost=60, repeat_cost=60, noise=3),
    # It takes things one by one, and explores at random half of the time.
    Strategy(
        effort_cost=32,
        stale_cost=60,
        repeat_cost=30,
        noise=6,
        random_percent=50,
        bucket_width=30,
        sweeps=False,
    ),
)
# The seconds without progress after which a search is dropped, in the first round.
_PLANNING_PATIENCE = 0.1
_RANDOM_WALK_PATIENCE = 0.06
_KILOBYTES_A_GAME = 40  # with its share of all else that a search keeps
_FEWEST_GAMES = 50
_MOST_URGENT = 4
_TURN = 0.02  # in seconds
_SHORTENING = 0.25  # the share of the time that may go on looking for a faster win
_POLISHING = 0.7  # in seconds
_HALF_PACE_PERIOD = 8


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


def solve_after(level: Level, so_far: Solution, tick: int, *, seconds: float) -> Answer:
    """As `solve_from`, for another process to run. A win is then improved for a moment."""
    timeline = Timeline.of(level, so_far)
    timeline.seek(tick)
    answer = solve_from(timeline, seconds=seconds)
    if answer.solution is None:
        return answer
    polish = min(_POLISHING, seconds / 4)
    return replace(
        answer, solution=improve(level, answer.solution, seconds=polish, first_tick=tick)
    )


def solve_from(
    timeline: Timeline,
    *,
    seconds: float = 2,
    megabytes: int = 500,
    progress: Progress | None = None,
) -> Answer:
    """Search on from a game's present tick, leaving it as it is. A solution is the whole run."""
    clock, engine, level = Clock(seconds, progress), timeline.engine, timeline.level
    if engine.outcome == WON:
        return _answer(timeline, [])
    is_classic = not level.definitions.changes_in(level.top + level.bottom)
    if engine.outcome != RUNNING or (is_unsolvable(engine) if is_classic else is_hopeless(level)):
        return Answer(Result.UNSOLVABLE)
    kilobytes = integer(megabytes, "megabytes") * 1024
    with collector_paused():
        if is_classic:
            win = _first_win(_planning(engine, kilobytes, clock), clock)
        else:
            win = _short_win(engine, level, kilobytes, clock)
    return _answer(timeline, win.moves()) if win else Answer(Result.GAVE_UP)


def _first_win(steps: _Steps, clock: Clock, until: float = math.inf) -> History | None:
    for win in steps if clock.has_time() else ():
        if win or not clock.has_time() or clock.spent >= until:
            return win
    return None


def _planning(engine: Engine, kilobytes: int, clock: Clock, table: bytes | None = None) -> _Steps:
    most_games = max(_FEWEST_GAMES, kilobytes // _KILOBYTES_A_GAME)
    runs: Sequence[Run] = ()
    urgent: list[int] = []
    start, rng, line = first_run(engine), Rng(1), _Line()
    for seed, strategy, patience in _schedule():
        search: Planner | RandomWalks
        if strategy is None:
            search = RandomWalks(start, seed, most_games)
        else:
            # Every third search goes on from somewhere on the best line, with a fresh mind.
            runs = line.runs[: line.cut(rng)] if seed % 3 == 1 else []
            first = [] if runs else urgent
            search = Planner(runs[-1] if runs else start, strategy, seed, most_games, table, first)
        yield None  # a search may be exhausted from the start
        least_work, improved = search.least_work, clock.spent
        while not search.is_exhausted() and clock.spent - improved <= patience:
            yield search.advance()
            if search.least_work < least_work:
                least_work, improved = search.least_work, clock.spent
        if isinstance(search, Planner) and (left := search.left_over()):
            # What was left may have been shut off on the way, so the next search goes there first.
            urgent = [left[rng.below(len(left))], *urgent[: rng.below(_MOST_URGENT + 1)]]
        if isinstance(search, Planner) and search.least_work <= line.work:
            line = _Line(search.least_work, [*runs, *search.best_line()])


@dataclass(frozen=True)
class _Line:
    """The games on the way to the least work that any search has seen."""

    work: int = FAR
    runs: Sequence[Run] = ()

    def cut(self, rng: Rng) -> int:
        """Choose how much of it to keep: more often most of it than little."""
        return max(rng.below(len(self.runs) + 1), rng.below(len(self.runs) + 1))


def _schedule() -> Iterator[tuple[int, Strategy | None, float]]:
    """Yield seeds, strategies and patiences for ever. None stands for the random walks."""
    seeds = count()
    for round_ in count(1):
        scale = round_ & -round_  # 1, 2, 1, 4, 1, 2, 1, 8: as much time for short tries as for long
        for strategy in _PORTFOLIO:
            yield next(seeds), strategy, _PLANNING_PATIENCE * scale
        yield next(seeds), None, _RANDOM_WALK_PATIENCE * scale


def _short_win(engine: Engine, level: Level, kilobytes: int, clock: Clock) -> History | None:
    """Let the searches take turns. After a win, the one that finds the fastest goes on a while."""
    keys, share = _keys_for(engine, level), max(kilobytes // 3, _FEWEST_GAMES * _KILOBYTES_A_GAME)
    earliest = _steps_of(Earliest(engine, keys, 1024 * share))
    novel = _steps_of(Novel(engine, keys, 1024 * share))
    planning = _planning(
        engine, share, clock, stand_ins(level.definitions, level.top + level.bottom)
    )
    for steps in cycle((earliest, novel, planning, novel, planning, novel)):
        win = _first_win(steps, clock, clock.spent + _TURN)
        if win and steps is not earliest:
            return _first_win(earliest, clock, clock.spent + _SHORTENING * clock.seconds) or win
        if win or not clock.has_time():
            break
    return win


def _steps_of(search: StateSearch) -> _Steps:
    while not search.is_exhausted():
        yield search.advance()


def _keys_for(engine: Engine, level: Level) -> StateKeys:
    assert isinstance(engine, State)
    things = level.definitions.used_by(level.top + level.bottom)
    periods = {rule.period for thing in things for rule in thing.rules if rule.period}
    periods |= {_HALF_PACE_PERIOD for thing in things if thing.pace == "half"}
    changing = {thing.code for thing in things if thing.toggles or thing.named_by("become")}
    return StateKeys(engine, changing, sorted(periods))


def _answer(timeline: Timeline, moves: list[tuple[int, int]]) -> Answer:
    run, by_tick = timeline.copy(), dict(moves)
    while run.engine.outcome == RUNNING:
        run.push(by_tick.get(run.engine.tick, NO_MOVE))
    solution = replace(run.solution(), origin=Origin.SOLVER)
    won = verify(timeline.level, solution).won
    return Answer(Result.SOLVED, solution) if won else Answer(Result.GAVE_UP)
