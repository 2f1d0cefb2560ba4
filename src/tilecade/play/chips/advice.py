"""The solver's hint, from wherever the player is."""

from functools import partial
from itertools import groupby, pairwise

from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.codes import BLOCK, RUNNING, SIZE
from tilecade.chips.model.level import Level
from tilecade.chips.model.solution import Solution
from tilecade.chips.runs.timeline import Timeline
from tilecade.chips.runs.verify import verify
from tilecade.chips.solver import Answer, Result, solve_after
from tilecade.play.platform import LongWork, WorkError
from tilecade.ui.views.chips import Card, Tone
from tilecade.ui.views.map import Overlay, spots

_SECONDS = 8
_LEGS_TOLD = 5
_STEPS_DRAWN = 14
_WAYS = {-SIZE: "up", -1: "left", SIZE: "down", 1: "right"}
_TITLE = "Solver"
_NO_ROUTE = {
    Result.UNSOLVABLE: "The level cannot be won from here. Rewind or restart.",
    Result.GAVE_UP: "It found no way from here, but there may be one.",
}


def steps_of(level: Level, solution: Solution, from_tick: int = 0) -> list[tuple[int, int]]:
    """Return each tick before which the player is in a new cell, with the cell."""
    timeline = Timeline.of(level, solution)
    timeline.seek(from_tick)
    engine = timeline.engine
    steps = [(engine.tick, engine.player_cell())]
    while engine.outcome == RUNNING and engine.tick <= solution.last_tick:
        timeline.advance()
        if engine.player_cell() != steps[-1][1]:
            steps.append((engine.tick, engine.player_cell()))
    return steps


def route_of(level: Level, solution: Solution, from_tick: int = 0) -> list[int]:
    return [cell for _, cell in steps_of(level, solution, from_tick)]


def _known_way(timeline: Timeline, run: Solution | None) -> list[int]:
    """Return the rest of a winning run, if it ever has all the map as it is now, monsters apart."""
    if not (run and verify(timeline.level, run).won):
        return []
    now, replay, joins = timeline.engine, Timeline.of(timeline.level, run), []
    wanted = _lasting_state(now)
    while not replay.engine.outcome:
        if (
            replay.engine.player_cell() == now.player_cell()
            and _lasting_state(replay.engine) == wanted
        ):
            joins.append(replay.engine.tick)
        replay.advance()
    return route_of(timeline.level, run, joins[-1] if now.tick else 0) if joins else []


def _lasting_state(engine: Engine) -> tuple[object, ...]:
    blocks = {actor.cell for actor in engine.actors() if actor.tile == BLOCK}
    return engine.ground(), blocks, engine.items[:], engine.chips_needed


def directions(route: list[int]) -> str:
    steps = (_WAYS.get(after - before) for before, after in pairwise(route))
    legs = [f"{way} {len(list(run))}" if way else "teleport" for way, run in groupby(steps)]
    ending = "..." if len(legs) > _LEGS_TOLD else ", and out."
    return ", ".join(legs[:_LEGS_TOLD]).capitalize() + ending


class Advice:
    """It follows the player along its route, and lapses when he leaves it."""

    def __init__(self, timeline: Timeline, long_work: LongWork, known: Solution | None) -> None:
        """From the start, a `known` run is told at once. Later it stands in for a failed search."""
        self._timeline = timeline
        self._known = known
        self._asked_at = timeline.engine.tick
        self.route = [] if self._asked_at else _known_way(timeline, known)
        search = partial(
            solve_after, timeline.level, timeline.solution(), self._asked_at, seconds=_SECONDS
        )
        self._search = None if self.route else long_work.compute(search)
        self._words = "Looking for a way..."

    def follow(self) -> bool:
        """Call once a frame. Return whether it still applies."""
        engine = self._timeline.engine
        if not self.route:
            if engine.tick == self._asked_at and self._search and self._search.done():
                search, self._search = self._search, None
                try:
                    self._take(search.result())
                except WorkError:
                    self._take(Answer(Result.GAVE_UP))
            return engine.tick == self._asked_at
        if self.route[1:2] == [engine.player_cell()]:
            del self.route[0]
        return self.route[0] == engine.player_cell() and not engine.outcome

    def card(self) -> Card:
        if len(self.route) > 1:
            return Card(_TITLE, (directions(self.route), "Mind anything that moves."), Tone.HINT)
        return Card(_TITLE, (self._words,), Tone.HINT)

    def overlay(self) -> Overlay:
        return Overlay(way=spots(self.route[: _STEPS_DRAWN + 1]))

    def cancel(self) -> None:
        if self._search:
            self._search.cancel()

    def _take(self, answer: Answer) -> None:
        if answer.solution:
            self.route = route_of(self._timeline.level, answer.solution, self._asked_at)
            return
        self._words = _NO_ROUTE[answer.result]
        if answer.result is Result.GAVE_UP and self._known:
            self.route = _known_way(self._timeline, self._known)
            self._words = "It knows a way from the start: restart, and ask again."
