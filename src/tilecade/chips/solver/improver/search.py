"""Choosing changes to a run's legs, and trying them. The package's docstring has the design."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine import codes
from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.codes import CELLS, RUNNING, WON
from tilecade.chips.solver.improver.legs import Leg, Moves, legs_of
from tilecade.chips.solver.improver.ordering import shorter_order
from tilecade.chips.solver.improver.walking import Walker
from tilecade.chips.solver.planner.state import LevelFacts
from tilecade.chips.solver.signatures import Rng, mix

if TYPE_CHECKING:
    from mypy_extensions import i64

_IDEAS_A_TURN: Final = 200
_MOST_REORDERED: Final = 60
_TURNS_BETWEEN_ANNEALING: Final = 40
_TURNS_BETWEEN_CUTS: Final = 150
_SLACK: Final = 24  # in ticks, that a repaired leg may lose
_MOST_REPAIRS: Final = 40


class Improver:
    def __init__(
        self, start: Engine, moves: Moves, stand_ins: bytes | None, last_tick: int
    ) -> None:
        """The moves win from `start`. Those after `last_tick` change only to keep it a win."""
        self.moves = moves
        self._start = start
        self._rng = Rng(1)
        self._visited = bytearray(CELLS)
        self._walker = Walker(LevelFacts(start, stand_ins), self._visited)
        self._failures: dict[int, int] = {}
        self._turn: i64 = 0
        self._legs: list[Leg] = []
        self._free: i64 = 0  # how many of the legs may be changed
        self._end: i64 = 0
        self._kept_ticks: i64 = 0  # at the run's end
        self._cut()
        self._kept_ticks = max(0, self._end - last_tick)
        self._cut()
        self._walker.relax(start)

    def advance(self) -> None:
        """Try at most one change."""
        self._turn += 1
        if self._turn % _TURNS_BETWEEN_CUTS == 0:
            self._cut()
        if self._turn % _TURNS_BETWEEN_ANNEALING == 2:
            self._anneal()
            return
        kind = self._rng.below(8)
        for _ in range(_IDEAS_A_TURN):
            first = self._rng.below(self._free)
            if (
                self._drop(first)
                if kind < 3
                else self._trim(first)
                if kind < 4
                else self._shift(first)
            ):
                return

    def _cut(self) -> None:
        """Waypoints fall elsewhere each time, so that none stays in the way of a short cut."""
        steps, border = 6 + self._rng.below(40), self._end - self._kept_ticks
        legs = self._legs = legs_of(self._start, self.moves, self._visited, steps, border)
        self._end = legs[-1].start.tick + legs[-1].ticks
        self._free = max(1, len([leg for leg in legs if leg.start.tick < border]))

    def _span(self, most: i64) -> i64:
        """Return a number below `most`, more often small than large."""
        return self._rng.below(1 + self._rng.below(most))

    def _drop(self, first: i64) -> bool:
        """Go straight to a later leg's goal, or just find a quicker way to this one's."""
        legs = self._legs
        last = first + self._span(min(self._free - first, 4 << self._rng.below(4)))
        leg = legs[last]
        took = leg.start.tick + leg.ticks - legs[first].start.tick
        if self._walker.distance(legs[first].origin, leg.goal) >= took:
            return False
        if legs[first].start.chips_needed != leg.start.chips_needed and self._rng.below(30):
            return False  # as a rule every chip is needed
        return self._try(first, [leg], last + 1, True)

    def _trim(self, index: i64) -> bool:
        """Take a wait or some moves out of one leg, and leave its other moves as they are."""
        leg = self._legs[index]
        if not leg.moves or leg.ticks <= self._walker.distance(leg.origin, leg.goal):
            return False
        first = self._rng.below(len(leg.moves))
        last = first + 2 * self._span((len(leg.moves) - first + 1) // 2)
        since = leg.moves[first - 1][0] + 4 if first else leg.start.tick
        idle: i64 = leg.moves[last][0] - since
        if idle <= 0:
            return False
        saved = idle if last > first or self._rng.below(2) else 1 + self._rng.below(idle)
        if self._is_stale(mix(mix(mix(leg.start.tick, first), last), saved)):
            return False
        trimmed = Leg(leg.start, leg.moves[:first], leg.start, leg.errand, leg.heading)
        trimmed.moves += [(tick - saved, move) for tick, move in leg.moves[last:]]
        trimmed.goal, trimmed.ticks, trimmed.is_last = leg.goal, leg.ticks - saved, leg.is_last
        self._play(index, [trimmed], index + 1, False, 0)
        return True

    def _shift(self, first: i64) -> bool:
        """Reverse a row of legs, or swap its two parts, of which one may be reversed."""
        legs, distance = self._legs, self._walker
        if self._free - first < 3:
            return False
        last = first + 1 + self._span(self._free - first - 2)
        short = 1 + self._span(last - first)
        kind = self._rng.below(5)
        cut = first + short if self._rng.below(2) else last + 1 - short
        a, b, c, d = legs[first].goal, legs[cut - 1].goal, legs[cut].goal, legs[last].goal
        origin, after = legs[first].origin, legs[last + 1].goal
        was = legs[first].ticks + legs[last + 1].ticks + (legs[cut].ticks if kind else 0)
        if kind == 0:
            now = distance.distance(origin, d) + distance.distance(a, after)
        else:
            a, b = (b, a) if kind == 1 else (a, b)
            c, d = (d, c) if kind == 2 else (c, d)
            now = (
                distance.distance(origin, c) + distance.distance(d, a) + distance.distance(b, after)
            )
        if now >= was + (self._rng.below(20) == 0):
            return False
        one, other = legs[first:cut], legs[cut : last + 1]
        if kind in (0, 1):
            one = _reversed(one)
        if kind in (0, 2):
            other = _reversed(other)
        return bool(one and other) and self._try(
            first, [*other, *one, legs[last + 1]], last + 2, False
        )

    def _anneal(self) -> None:
        """Find a new order for a whole row of chips."""
        legs = self._legs
        first = last = self._rng.below(self._free)
        while first > 0 and last - first < _MOST_REORDERED // 2 and _is_loose(legs[first - 1]):
            first -= 1
        while last + 1 < self._free and last - first < _MOST_REORDERED and _is_loose(legs[last]):
            last += 1
        row = [leg for leg in legs[first:last] if leg.errand == codes.TOOK_CHIP]
        if len(row) < 3:
            return
        cells = [int(legs[first].origin), *[int(leg.goal) for leg in row], int(legs[last].goal)]
        distances = [[int(self._walker.distance(one, other)) for other in cells] for one in cells]
        order = shorter_order(distances, self._rng)
        length = sum([distances[order[at]][order[at + 1]] for at in range(len(order) - 1)])
        if length < legs[last].start.tick + legs[last].ticks - legs[first].start.tick:
            self._try(first, [*[row[at - 1] for at in order[1:-1]], legs[last]], last + 1, False)

    def _is_stale(self, idea: i64) -> bool:
        """What has failed is tried again ever more seldom, since the monsters may be elsewhere."""
        failures = self._failures.get(idea, 0)
        if failures and self._rng.below(1 << min(5 * failures, 20)):
            return True
        self._failures[idea] = failures + 1
        return False

    def _try(self, first: i64, changed: list[Leg], rest: i64, is_fresh: bool) -> bool:
        idea = mix(self._legs[first].origin, rest - first)
        for leg in changed:
            idea = mix(idea, leg.goal)
        if self._is_stale(idea):
            return False
        patience = 30 << (2 * min(self._failures[idea], 3))
        self._play(first, changed, rest, is_fresh, patience)
        return True

    def _play(
        self, first: i64, changed: list[Leg], rest: i64, is_fresh: bool, patience: i64
    ) -> None:
        """Put the `changed` legs in place of those from `first` to before `rest`, if that wins."""
        legs = self._legs
        by_tick: i64 = legs[rest - 1].start.tick + legs[rest - 1].ticks
        engine: Engine | None = legs[first].start
        played: Moves = []
        for leg in changed:
            if engine is not None and engine.outcome == RUNNING:
                engine = self._follow(engine, leg, played, is_fresh, by_tick, patience)
        if engine is None or engine.tick > by_tick:
            return
        repairs = 0
        for leg in legs[rest:]:
            if engine.outcome != RUNNING:
                break
            further = engine.copy()
            count = len(played)
            if engine.player_cell() != leg.origin or not leg.replay(further, played):
                del played[count:]
                repairs += 1
                by_tick = leg.start.tick + leg.ticks + _SLACK
                repaired = self._follow(engine, leg, played, True, by_tick, 60)
                if repaired is None or repairs > _MOST_REPAIRS:
                    return
                further = repaired
            engine = further
        if engine.outcome == WON and engine.tick <= self._end:
            if engine.tick < self._end:
                self._failures = {idea: 1 for idea, count in self._failures.items() if count > 1}
            self.moves = [move for leg in legs[:first] for move in leg.moves] + played
            self._end = engine.tick
            self._cut()

    def _follow(
        self, start: Engine, leg: Leg, played: Moves, is_fresh: bool, by_tick: i64, patience: i64
    ) -> Engine | None:
        if not is_fresh and start.player_cell() == leg.origin:
            engine, count = start.copy(), len(played)
            if leg.replay(engine, played):
                return engine
            del played[count:]
        run = self._walker.walk(start, leg, by_tick, patience) if patience else None
        if run is None:
            return None
        played += run.history.moves()
        return run.engine


def _is_loose(leg: Leg) -> bool:
    return leg.errand == codes.TOOK_CHIP or leg.errand < 0


def _reversed(legs: list[Leg]) -> list[Leg]:
    """Return none if there is a push, which cannot be made from the other side."""
    return [] if any(leg.errand == codes.PUSHED_BLOCK for leg in legs) else legs[::-1]
