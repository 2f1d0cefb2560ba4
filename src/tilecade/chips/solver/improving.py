"""Making a winning run faster."""

from dataclasses import replace

from tilecade.chips.engine.codes import FIRST_CLICK, LAST_TICK
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.solution import Origin, Solution
from tilecade.chips.routes.draft import Draft
from tilecade.chips.routes.turns import UNIT_TICKS, moves_by_unit
from tilecade.chips.runs.timeline import Timeline
from tilecade.chips.runs.verify import verify
from tilecade.chips.solver.clock import Clock, Progress, collector_paused
from tilecade.chips.solver.improver.search import Improver
from tilecade.chips.solver.stand_ins import stand_ins


def improve(
    level: Level,
    run: Solution,
    *,
    seconds: float = 2,
    first_tick: int = 0,
    last_tick: int = LAST_TICK,
    progress: Progress | None = None,
) -> Solution:
    """Return a faster win that has been played again, or else the run itself.

    The moves before `first_tick` stay, and those after `last_tick` change only to keep it a win.
    Raise ValueError if the run does not win. May raise UnplayableError.
    """
    clock, verdict, unit = Clock(seconds, progress), verify(level, run), UNIT_TICKS[run.ruleset]
    if not verdict.won:
        raise ValueError(f"the run does not win {level.label}")
    # The searches move in a unit's last tick, in which the player sees where he stands.
    moves = [
        (index * unit + (unit - 1) * (move < FIRST_CLICK), move)
        for index, move in enumerate(moves_by_unit(level, run))
        if move
    ]
    late = replace(run, moves=tuple(moves), ticks=verdict.ticks + unit)
    timeline = Timeline.of(level, late)
    timeline.seek(first_tick + (run.ruleset is Ruleset.MS and first_tick % 2 == 0))
    start = timeline.engine
    if start.outcome or not verify(level, late).won:
        return run
    layers = level.top + level.bottom
    table = stand_ins(level.definitions, layers) if level.definitions.changes_in(layers) else None
    with collector_paused():
        rest = [move for move in moves if move[0] >= start.tick]
        search = Improver(start, rest, table, last_tick)
        while clock.has_time():
            search.advance()
    kept = [move for move in moves if move[0] < start.tick]
    faster = _tidied(level, replace(late, moves=(*kept, *search.moves)))
    verdict_now = verify(level, faster)
    is_faster = verdict_now.won and verdict_now.ticks // unit < verdict.ticks // unit
    return replace(faster, origin=Origin.SOLVER) if is_faster else run


def _tidied(level: Level, run: Solution) -> Solution:
    """Give it its true time, and each move on the tick in which it is taken."""
    return Draft.of(level, run).timeline.solution()
