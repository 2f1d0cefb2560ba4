"""The tick: monsters move, then whatever is sliding, then the clock, and last the player."""

from typing import Final

from tilecade.chips.engine.base import Actor, Engine, Setting
from tilecade.chips.engine.codes import (
    DIED,
    HINT,
    LAST_TICK,
    NO_DIRECTION,
    NO_MOVE,
    SOUTH,
    SQUISHED,
    TICKS_A_SECOND,
    TIMED_OUT,
    UNHARMED,
    WON,
)
from tilecade.chips.engine.ms.machines import finish_turning
from tilecade.chips.engine.ms.monsters import move_monsters
from tilecade.chips.engine.ms.player import attempt_player, slide_player
from tilecade.chips.engine.ms.set_up import set_up
from tilecade.chips.engine.ms.slide_pass import slide_all
from tilecade.chips.engine.ms.state import NO_GOAL, UNDER_BLOCK, WALKING, MsState
from tilecade.chips.engine.ms.steering import choose_direction
from tilecade.chips.engine.ms.view import View
from tilecade.chips.engine.ms.wiring import Wiring

_IDLE_LIMIT: Final = 3  # turns without a step, after which the player faces south


def start_ms(setting: Setting, seed: int, stepping: int) -> Engine:
    engine = MsEngine(setting, seed, stepping, Wiring(setting))
    set_up(engine)
    return engine


class MsEngine(MsState):
    def __init__(self, setting: Setting, seed: int, stepping: int, wiring: Wiring) -> None:
        super().__init__(setting, seed, stepping, wiring)
        self._deadline = setting.time_limit * TICKS_A_SECOND or LAST_TICK
        self._view: View | None = None

    def step(self) -> None:
        tick = self.tick
        self.move_mattered = False
        if self.events:
            self.events = []
        if tick >= LAST_TICK:
            self._end(TIMED_OUT, tick)
        elif tick & 1 == 0 and self._move_monsters_and_sliders(tick):
            self._end_in_death_or_win(tick - 1)
        elif tick >= self._deadline:
            self._end(TIMED_OUT, tick)
        else:
            self.time = tick
            if tick & 3 == 0:
                self.has_stepped = False
            if self.waiting != NO_MOVE or self.goal != NO_GOAL:
                self._move_player()
        self.tick = tick + 1

    def _move_monsters_and_sliders(self, tick: int) -> bool:
        """Play the monster and slide phases. Return whether they end the game."""
        if tick & 3 == 0:
            self._update_facings()
            if tick > 0 and self.monsters:
                move_monsters(self)
                if self.is_decided():
                    return True
        if self.player.sliding:
            slide_player(self)
            if self.is_decided():
                return True
        if self.has_dead:
            self.remove_dead()
        if self.slips:
            slide_all(self)
        if self.pending_death == UNDER_BLOCK:
            self.pending_death = SQUISHED
        return self.pending_death != UNHARMED

    def _update_facings(self) -> None:
        """Finish turning reversed tanks, and turn an idle player to face south."""
        if self.has_turning_tanks:
            self.has_turning_tanks = False
            for tank in self.monsters:
                if tank.turning and not tank.dead:
                    finish_turning(self, tank)
        if self.idle_count < _IDLE_LIMIT:
            self.idle_count += 1
            return
        if self.player.facing != NO_DIRECTION:
            self.player.facing = SOUTH
        self.draw_player()

    def _move_player(self) -> None:
        direction = choose_direction(self)
        if direction != NO_DIRECTION:
            attempt_player(self, direction, WALKING)
            self.has_stepped = True
            if self.is_decided():
                self._end_in_death_or_win(self.tick)

    def _end_in_death_or_win(self, time: int) -> None:
        """A death counts before a win."""
        if self.pending_death > UNHARMED:
            self.cause = self.pending_death
            self._end(DIED, time)
        else:
            self._end(WON, time)

    def _end(self, outcome: int, time: int) -> None:
        self.outcome = outcome
        self.time = time
        self.decided_tick = self.tick
        self.over = True

    def copy(self) -> Engine:
        twin = MsEngine(self.setting, self.random, self.stepping, self.wiring)
        self.copy_state_to(twin)
        return twin

    def player_cell(self) -> int:
        return self.player.cell

    def shows_hint(self) -> bool:
        return self.bottom[self.player.cell] == HINT

    def ground(self) -> tuple[bytes, bytes]:
        return self._current_view().ground()

    def actors(self) -> list[Actor]:
        return self._current_view().actors.copy()

    def _current_view(self) -> View:
        if self._view is None or self._view.tick != self.tick:
            self._view = View(self)
        return self._view
