"""Cutting a run into legs, and playing a leg again."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine import codes
from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.codes import CELLS, NO_DIRECTION, RUNNING
from tilecade.chips.solver.actions import has_choice
from tilecade.chips.solver.planner.movement import neighbour

if TYPE_CHECKING:
    from mypy_extensions import i64

Moves = list[tuple[int, int]]  # ticks and moves

WAYPOINT: Final = -1  # as an errand
_ERRANDS: Final = (codes.TOOK_CHIP, codes.TOOK_ITEM, codes.PRESSED_BUTTON, codes.ROBBED)


class Leg:
    def __init__(self, start: Engine, moves: Moves, end: Engine, errand: i64, heading: i64) -> None:
        self.start = start
        self.moves = moves
        self.origin: i64 = start.player_cell()
        self.goal: i64 = end.player_cell()
        self.ticks: i64 = end.tick - start.tick
        self.errand = errand  # an event, or WAYPOINT
        self.heading = heading  # of a push
        self.is_last = end.outcome != RUNNING

    def replay(self, engine: Engine, played: Moves) -> bool:
        """Make its moves again, in the game and in the list. Return whether they lead there."""
        shift: i64 = engine.tick - self.start.tick
        end: i64 = engine.tick + self.ticks
        for tick, move in self.moves:
            while engine.tick < tick + shift and engine.outcome == RUNNING:
                engine.step()
            engine.waiting = move
            played.append((tick + shift, move))
        while engine.tick < end and engine.outcome == RUNNING:
            engine.step()
        if engine.outcome != RUNNING:
            return engine.outcome == codes.WON
        return not self.is_last and engine.player_cell() == self.goal and has_choice(engine, False)


def legs_of(
    start: Engine, moves: Moves, visited: bytearray, most_steps: i64, border: i64
) -> list[Leg]:
    """The moves must end the game. A leg ends at the tick `border`. Mark the cells `visited`."""
    legs: list[Leg] = []
    engine, own = start.copy(), []
    index, steps, errand, heading = 0, 0, WAYPOINT, NO_DIRECTION
    while engine.outcome == RUNNING:
        if index < len(moves) and moves[index][0] == engine.tick:
            engine.waiting = moves[index][1]
            own.append(moves[index])
            index += 1
        before = engine.player_cell()
        engine.step()
        cell = engine.player_cell()
        visited[cell % CELLS] = 1
        steps += cell != before
        for event, place in engine.events:
            if (
                event == codes.PUSHED_BLOCK
                and cell != before
                and _direction(before, cell) != NO_DIRECTION
            ):
                errand, heading = event, _direction(before, cell)
            elif event in _ERRANDS and place == cell and errand != codes.PUSHED_BLOCK:
                errand = event
        is_due = errand != WAYPOINT or steps >= most_steps or start.tick < border <= engine.tick
        if engine.outcome != RUNNING or (is_due and has_choice(engine, False)):
            legs.append(Leg(start, own, engine, errand, heading))
            start, own, steps, errand, heading = engine.copy(), [], 0, WAYPOINT, NO_DIRECTION
    return legs


def _direction(cell: i64, beside: i64) -> int:
    for direction in range(4):
        if neighbour(cell, direction) == beside:
            return direction
    return NO_DIRECTION
