"""The solver's hint, from wherever the player is."""

from itertools import groupby, pairwise

from tilecade.chips.engine.codes import RUNNING, SIZE
from tilecade.chips.model.level import Level
from tilecade.chips.model.solution import Solution
from tilecade.chips.runs.timeline import Timeline
from tilecade.chips.solver import Result
from tilecade.play.chips.search import Search
from tilecade.play.platform import LongWork
from tilecade.ui.views.chips import Card, Tone

_SECONDS = 8
_LEGS_TOLD = 5
_WAYS = {-SIZE: "up", -1: "left", SIZE: "down", 1: "right"}
_TITLE = "Solver"
_NO_ROUTE = {
    Result.UNSOLVABLE: "The level cannot be won from here. Rewind or restart.",
    Result.GAVE_UP: "It found no way from here, but there may be one.",
}


def route_of(level: Level, solution: Solution, from_tick: int = 0) -> list[int]:
    """Return the cells that the player passes through, from where he is before `from_tick`."""
    timeline = Timeline.of(level, solution)
    timeline.seek(from_tick)
    engine = timeline.engine
    route = [engine.player_cell()]
    while engine.outcome == RUNNING and engine.tick <= solution.last_tick:
        timeline.advance()
        if engine.player_cell() != route[-1]:
            route.append(engine.player_cell())
    return route


def directions(route: list[int]) -> str:
    steps = (_WAYS.get(after - before) for before, after in pairwise(route))
    legs = [f"{way} {len(list(run))}" if way else "teleport" for way, run in groupby(steps)]
    ending = "..." if len(legs) > _LEGS_TOLD else ", and out."
    return ", ".join(legs[:_LEGS_TOLD]).capitalize() + ending


class Advice:
    """It follows the player along its route, and lapses when he leaves it."""

    def __init__(self, timeline: Timeline, long_work: LongWork) -> None:
        self._timeline = timeline
        self._asked_at = timeline.engine.tick
        self._search = Search(long_work, timeline, _SECONDS)
        self.route: list[int] = []

    def follow(self) -> bool:
        """Call once a frame. Return whether it still applies."""
        engine, answer = self._timeline.engine, self._search.answer
        if not self.route:
            if answer and answer.solution:
                self.route = route_of(self._timeline.level, answer.solution, self._asked_at)
            return engine.tick == self._asked_at
        if self.route[1:2] == [engine.player_cell()]:
            del self.route[0]
        return self.route[0] == engine.player_cell() and not engine.outcome

    def card(self) -> Card:
        if len(self.route) > 1:
            return Card(_TITLE, (directions(self.route), "Mind anything that moves."), Tone.HINT)
        answer = self._search.answer
        words = _NO_ROUTE.get(answer.result) if answer else None
        return Card(_TITLE, (words or "Looking for a way...",), Tone.HINT)

    def cancel(self) -> None:
        self._search.cancel()
