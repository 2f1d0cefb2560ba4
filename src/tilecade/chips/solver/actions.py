"""Playing one *action*: a step or a wait, and every tick until the player can choose again."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.codes import NO_DIRECTION, NO_MOVE, RUNNING, WON
from tilecade.chips.engine.lynx.state import State
from tilecade.chips.engine.lynx.tables import FORCE, ICE
from tilecade.chips.engine.ms.state import MsState

if TYPE_CHECKING:
    from mypy_extensions import i64

WAIT: Final = NO_DIRECTION
_LONGEST_SLIDE: Final = 2000  # in ticks; any longer is taken to be a loop


class History:
    """A run's latest move, and all before it. Runs that begin alike share their beginning."""

    def __init__(self, before: History | None, tick: i64, direction: i64, move: i64) -> None:
        self.before = before
        self.tick = tick
        self.direction = direction
        self.move = move

    def moves(self) -> list[tuple[int, int]]:
        """Return them as a solution holds them."""
        moves: list[tuple[int, int]] = []
        link: History | None = self
        while link is not None:
            if link.move != NO_MOVE:
                moves.append((link.tick, link.move))
            link = link.before
        return moves[::-1]


class Run:
    """A game, and the moves that led to it."""

    def __init__(self, engine: Engine, history: History) -> None:
        self.engine = engine
        self.history = history

    def copy(self) -> Run:
        return Run(self.engine.copy(), self.history)

    def is_won(self) -> bool:
        return self.engine.outcome == WON

    def act(self, direction: i64) -> bool:
        """Step or wait, and ride out any slide. Return whether the game goes on."""
        engine = self.engine
        move: i64 = NO_MOVE
        if direction not in (WAIT, _slide_direction(engine)):
            move = engine.waiting = 1 << direction
        self.history = History(self.history, engine.tick, direction, move)
        for _ in range(_LONGEST_SLIDE):
            engine.step()
            if engine.outcome != RUNNING:
                return False
            if has_choice(engine, direction == WAIT):
                return True
        return False

    def follow(self, history: History) -> None:
        """Play on to the end of a history that goes on from this run's."""
        directions: list[int] = []
        link: History | None = history
        while link is not None and link is not self.history:
            directions.append(link.direction)
            link = link.before
        for direction in reversed(directions):
            self.act(direction)
        self.history = history


def first_run(engine: Engine) -> Run:
    """Return a copy of a game, played on until the player has a choice."""
    run = Run(engine.copy(), History(None, engine.tick, WAIT, NO_MOVE))
    if not has_choice(engine, False):
        run.act(WAIT)
    return run


def _slide_direction(engine: Engine) -> i64:
    """Return where the player is being carried. Pressing that key would waste his override."""
    if isinstance(engine, MsState):
        return engine.player.slide if engine.player.sliding else NO_DIRECTION
    assert isinstance(engine, State)
    if engine.tick == 0 or engine.footing_of(engine.player) != FORCE:
        return NO_DIRECTION
    return engine.tables.tiles[engine.terrain[engine.player.cell]].arrow


def has_choice(engine: Engine, is_waiting: bool) -> bool:
    """A wait lasts until something else may have moved."""
    if isinstance(engine, MsState):
        # All else moves on even ticks, so on an odd one he sees where he stands.
        if engine.tick & 1 == 0 or engine.has_stepped or engine.waiting != NO_MOVE:
            return False
        if engine.player.sliding:
            return not engine.cannot_steer
        return not is_waiting or engine.tick & 3 == 1 or len(engine.slips) > 0
    assert isinstance(engine, State)
    player = engine.player
    if player.behind or player.just_teleported:
        return False
    footing = engine.footing_of(player)
    if footing in (ICE, FORCE):
        return engine.tick == 0 or (footing == FORCE and engine.may_override)
    return not is_waiting or engine.tick & 1 == 0
