"""What the two rulesets have in common, and all that the rest of the program sees of them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Final

from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import NO_MOVE, RUNNING, TICKS_A_SECOND, UNHARMED

if TYPE_CHECKING:
    from mypy_extensions import i64

NOT_YET: Final = -1


@dataclass(frozen=True)
class Actor:
    """The player, a block or a monster, as it is drawn."""

    tile: int  # with its facing; BLOCK for a block, and SWIMMER for a player in water
    cell: int  # the one that it is in or is moving into
    heading: int  # the direction of the step under way, which under MS need not be its facing
    behind: int  # eighths of a cell still to go
    speed: int  # eighths that it moved in the last tick
    is_player: bool


class Setting:
    """All that a game needs of a level, and that never changes in play."""

    def __init__(
        self,
        top: bytes,
        bottom: bytes,
        time_limit: int,
        chips_needed: int,
        trap_wires: list[tuple[int, int]],
        clone_wires: list[tuple[int, int]],
        monsters: list[int],
        definitions: object = None,
    ) -> None:
        """The layers are whole and hold only known tiles. A cell off the board is CELLS or more."""
        self.top = top
        self.bottom = bottom
        self.time_limit = time_limit
        self.chips_needed = chips_needed
        self.trap_wires = trap_wires  # (button, target)
        self.clone_wires = clone_wires
        self.monsters = monsters
        self.definitions = definitions  # what the codes stand for, for whoever draws the game


class Engine:
    def __init__(self, setting: Setting, seed: int, stepping: int) -> None:
        self.setting = setting
        self.stepping = stepping
        self.random = seed & 0x7FFFFFFF
        self.tick = 0  # the next to be played
        self.time = 0  # in ticks: what the clock has counted, and what a solution stores
        self.outcome = RUNNING
        self.cause = UNHARMED
        self.decided_tick = NOT_YET
        self.over = False  # under Lynx, a little after the outcome is decided
        self.chips_needed = setting.chips_needed
        self.time_limit = setting.time_limit  # in seconds; a pack's own rules can change it
        self.items = [0] * 8  # counts of keys and boots, by tile - BLUE_KEY, and then of new items
        self.waiting = NO_MOVE  # the move that the player takes when next he can
        self.move_mattered = False  # in the last tick a waiting move was accepted or had an effect
        self.events: list[tuple[int, int]] = []  # the last tick's, each with its cell

    def step(self) -> None:
        """Play one tick of a game that is not over."""
        raise NotImplementedError

    def copy(self) -> Engine:
        """Return a game that goes on identically, and shares nothing that changes."""
        raise NotImplementedError

    def player_cell(self) -> int:
        raise NotImplementedError

    def ground(self) -> tuple[bytes, bytes]:
        """Return the upper and lower layer to draw beneath the `actors`."""
        raise NotImplementedError

    def actors(self) -> list[Actor]:
        """Return all that may be moving, in drawing order. The rest is part of `ground`."""
        raise NotImplementedError

    def shows_hint(self) -> bool:
        raise NotImplementedError

    def run(self, ticks: list[int], moves: list[int], last_tick: int) -> None:
        """Give each move on its tick, until the game is over or, undecided, passes `last_tick`."""
        index = 0
        while not self.over and (self.tick <= last_tick or self.outcome != RUNNING):
            if index < len(ticks) and ticks[index] == self.tick:
                self.waiting = moves[index]
                index += 1
            self.step()

    def has(self, item: int) -> bool:
        return self.items[item - codes.BLUE_KEY] > 0

    def held(self) -> dict[int, int]:
        """Return how many the player has of each item, if any, by its code."""
        return {codes.BLUE_KEY + index: count for index, count in enumerate(self.items) if count}

    def is_out_of_time(self) -> bool:
        return self.time_limit > 0 and self.tick >= self.time_limit * TICKS_A_SECOND

    def draw_random(self) -> int:
        state: i64 = self.random  # or the product would be a big integer, and slow
        self.random = (1103515245 * state + 12345) & 0x7FFFFFFF
        return self.random

    def report(self, event: int, cell: int) -> None:
        self.events.append((event, cell))

    def copy_common_to(self, twin: Engine) -> None:
        twin.random = self.random
        twin.tick = self.tick
        twin.time = self.time
        twin.outcome = self.outcome
        twin.cause = self.cause
        twin.decided_tick = self.decided_tick
        twin.over = self.over
        twin.chips_needed = self.chips_needed
        twin.time_limit = self.time_limit
        twin.items = self.items[:]
        twin.waiting = self.waiting
        twin.move_mattered = self.move_mattered
        twin.events = self.events[:]
