"""Time as a route counts it: in *units*, of which the player's *turns* are those he can move in."""

from collections.abc import Callable
from typing import Final

from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.codes import FIRST_CLICK, NO_MOVE
from tilecade.chips.engine.lynx.state import State
from tilecade.chips.engine.lynx.tables import FIRM
from tilecade.chips.engine.ms.state import NO_GOAL, MsState
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.solution import Solution
from tilecade.chips.model.vocabulary import Move, click
from tilecade.chips.runs.timeline import Timeline

UNIT_TICKS: Final = {Ruleset.MS: 2, Ruleset.LYNX: 1}
STEP_TICKS: Final = 4
_STAND_STILL: Final = click(0, 0)


def is_players_turn(engine: Engine) -> bool:
    """Say whether a move that is given now would be taken now."""
    if isinstance(engine, MsState) and not engine.player.sliding:
        return not engine.has_stepped or engine.tick & 3 == 0
    if isinstance(engine, State):
        if engine.player.behind:
            return False
        if engine.footing_of(engine.player) == FIRM:
            return True
    for move in (Move.NORTH, Move.WEST):  # a force floor ignores one of them
        trial = engine.copy()
        trial.waiting = int(move)
        trial.step()
        if trial.move_mattered:
            return True
    return False


def play_unit(timeline: Timeline, move: int, watch: Callable[[], object] | None = None) -> None:
    """`watch` is called after each tick."""
    engine = timeline.engine
    for _ in range(UNIT_TICKS[timeline.ruleset]):
        if not engine.outcome:
            timeline.hold(move)
            if watch:
                watch()
        # In a route, a key ends the walk to a click.
        walks_on = isinstance(engine, MsState) and engine.goal != NO_GOAL
        move = _STAND_STILL if walks_on and NO_MOVE < move < FIRST_CLICK else NO_MOVE


def moves_by_unit(level: Level, run: Solution) -> list[int]:
    """Return the move that the player takes in each unit, which may have waited since earlier."""
    timeline, unit = Timeline.of(level, run), UNIT_TICKS[run.ruleset]
    engine, given, taken = timeline.engine, dict(run.moves), {}
    last = max(run.ticks, *given, 0)
    while not engine.outcome and engine.tick <= last:
        tick, move = engine.tick, given.get(engine.tick, engine.waiting)
        timeline.advance()
        if move and engine.move_mattered and engine.waiting == NO_MOVE:
            # A click in a step's last tick has just missed that step.
            taken[(tick + (move >= FIRST_CLICK and tick & 3 == 3)) // unit] = move
    if engine.outcome and engine.cause:  # on another seed he may live to make them
        taken |= {tick // unit: move for tick, move in run.moves if tick >= engine.tick}
    length = max((engine.tick - 1) // unit, *taken, -1) + 1
    return [taken.get(index, NO_MOVE) for index in range(length)]
