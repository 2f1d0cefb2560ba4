"""The state of a game: two layers of tiles, and a record of each thing that moves.

Nearly every rule looks at the tiles. In unusual levels the records come to disagree with them,
which causes glitches that solutions rely on, so neither is ever derived from the other.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.base import Engine, Setting
from tilecade.chips.engine.codes import (
    BLOCK,
    BUG,
    BURNED,
    BURNED_PLAYER,
    CLONE_BLOCK,
    DROWNED,
    DROWNED_PLAYER,
    FLOOR,
    NO_DIRECTION,
    PLAYER,
    SOUTH,
    SWIMMER,
    UNHARMED,
    WALKER,
    WATER,
)
from tilecade.chips.engine.ms.tables import (
    BLOCK_WAYS_IN,
    BUG_AND_WALKER_WAYS_IN,
    IS_CLONE_BLOCK,
    IS_SEEN_THROUGH,
    MONSTER_WAYS_IN,
)
from tilecade.chips.engine.ms.wiring import Wiring

if TYPE_CHECKING:
    from mypy_extensions import i64

NO_GOAL: Final = -1
UNDER_BLOCK: Final = -1  # a cloned block is on the player, and SQUISHED will follow

# How fast a step is shown, in eighths of a cell a tick. In the rules it takes no time.
AT_ONCE: Final = 0
WALKING: Final = 2
SLIDING: Final = 4


class Record:
    """The player, a block or a monster."""

    def __init__(self, kind: i64, cell: i64, facing: i64) -> None:
        self.kind = kind  # its tile when facing north
        self.cell = cell
        self.facing = facing
        self.ways_in = BUG_AND_WALKER_WAYS_IN if kind in (BUG, WALKER) else MONSTER_WAYS_IN
        if kind == BLOCK:
            self.ways_in = BLOCK_WAYS_IN
        self.dead = False
        self.freed = False  # may leave a trap, until its next step
        self.sliding = False
        self.slide: i64 = NO_DIRECTION  # the way that it slides, which need not be its facing
        self.mutant = False  # a block that is drawn as the player
        self.stalled = False  # a tank that waits for a blue button
        self.turning = False  # a tank that was reversed a moment ago
        self.has_slid = False  # its latest slide step succeeded
        # Its last step, which matters only to the view.
        self.stepped_at: i64 = 0
        self.heading: i64 = SOUTH
        self.speed: i64 = AT_ONCE

    def copy(self) -> Record:
        twin = Record(self.kind, self.cell, self.facing)
        twin.freed = self.freed
        twin.sliding = self.sliding
        twin.slide = self.slide
        twin.mutant = self.mutant
        twin.stalled = self.stalled
        twin.turning = self.turning
        twin.has_slid = self.has_slid
        twin.stepped_at = self.stepped_at
        twin.heading = self.heading
        twin.speed = self.speed
        return twin

    def note_step(self, tick: i64, heading: i64, speed: i64) -> None:
        self.stepped_at = tick
        self.heading = heading
        self.speed = speed

    def tile(self) -> i64:
        """Return the tile that a block or monster is drawn as."""
        if self.kind == BLOCK:
            return PLAYER if self.mutant else BLOCK
        if self.turning:
            return self.kind + (self.facing + 3 & 3)
        return self.kind + self.facing


class MsState(Engine):
    def __init__(self, setting: Setting, seed: int, stepping: int, wiring: Wiring) -> None:
        super().__init__(setting, seed, stepping)
        self.wiring = wiring
        self.top = bytearray()
        self.bottom = bytearray()
        self.pending: list[int] = []  # cells that may hold a pending button

        self.monsters: list[Record] = []  # in the order of their turns
        self.blocks: list[Record] = []  # a block has no record until `block_at` needs one
        self.slips: list[Record] = []  # sliding blocks and monsters, in the order that they slide
        self.has_dead = False  # one of those three lists holds a dead record
        self.has_turning_tanks = False
        self.controller: i64 = NO_DIRECTION  # the way that a monster last tried
        self.facing_before_slide: i64 = NO_DIRECTION  # of the slider whose turn it is

        self.player = Record(PLAYER, 0, SOUTH)
        self.pending_death: i64 = UNHARMED  # takes effect when `is_decided` is next asked
        self.reached_exit = False
        self.has_stepped = False  # he may step once in four ticks, and again after sliding
        self.cannot_steer = False  # he is sliding on ice or out of a teleport
        self.last_slide = NO_DIRECTION  # the way that he last tried to slide
        self.idle_count = 0  # turns since he last tried to step
        self.goal = NO_GOAL  # the cell that he walks to after a mouse click
        self.goal_was_cancelled = False  # by a move that is still waiting

    def copy_state_to(self, twin: MsState) -> None:
        self.copy_common_to(twin)
        twin.top = self.top[:]
        twin.bottom = self.bottom[:]
        twin.pending = self.pending.copy()
        sliders: dict[Record, Record] = {}
        twin.monsters = _copy_living(self.monsters, sliders)
        twin.blocks = _copy_living(self.blocks, sliders)
        twin.slips = [sliders[slider] for slider in self.slips if not slider.dead]
        twin.has_turning_tanks = self.has_turning_tanks
        twin.player = self.player.copy()
        twin.pending_death = self.pending_death
        twin.reached_exit = self.reached_exit
        twin.has_stepped = self.has_stepped
        twin.cannot_steer = self.cannot_steer
        twin.last_slide = self.last_slide
        twin.idle_count = self.idle_count
        twin.goal = self.goal
        twin.goal_was_cancelled = self.goal_was_cancelled

    def terrain(self, cell: i64) -> i64:
        """Return the first tile from the top that is neither an item nor a creature."""
        tile = self.top[cell]
        if IS_SEEN_THROUGH[tile]:
            tile = self.bottom[cell]
            if IS_SEEN_THROUGH[tile]:
                return FLOOR
        return tile

    def remove_top(self, cell: i64) -> None:
        """Discard the upper tile, so that the lower comes up."""
        self.top[cell] = self.bottom[cell]
        self.bottom[cell] = FLOOR

    def put_on_top(self, cell: i64, tile: i64) -> None:
        """The upper tile becomes the lower, and the lower is lost for good."""
        self.bottom[cell] = self.top[cell]
        self.top[cell] = tile

    def draw(self, record: Record) -> None:
        """Overwrite the upper tile of a block's or monster's cell, whatever it is."""
        self.top[record.cell] = record.tile()

    def draw_player(self) -> None:
        self.top[self.player.cell] = self.player_tile(self.bottom[self.player.cell])

    def player_tile(self, beneath: i64) -> i64:
        if self.pending_death == DROWNED:
            return DROWNED_PLAYER
        if self.pending_death == BURNED:
            return BURNED_PLAYER
        swims = beneath == WATER and self.pending_death == UNHARMED
        return (SWIMMER if swims else PLAYER) + (self.player.facing & 3)  # no facing shows north

    def block_at(self, cell: i64) -> Record:
        """Return the earliest living block record in a cell, made now if there is none."""
        for block in self.blocks:
            if block.cell == cell and not block.dead:
                return block
        tile = self.top[cell]
        block = Record(BLOCK, cell, tile - CLONE_BLOCK if IS_CLONE_BLOCK[tile] else NO_DIRECTION)
        self.blocks.append(block)
        return block

    def monster_at(self, cell: i64) -> Record | None:
        for monster in self.monsters:
            if monster.cell == cell and not monster.dead:
                return monster
        return None

    def destroy(self, record: Record) -> None:
        """It stays listed until `remove_dead`: shortening `slips` now would change who slides."""
        record.dead = True
        record.sliding = False
        self.has_dead = True

    def remove_dead(self) -> None:
        self.monsters = [monster for monster in self.monsters if not monster.dead]
        self.blocks = [block for block in self.blocks if not block.dead]
        self.slips = [slider for slider in self.slips if not slider.dead]
        self.has_dead = False

    def is_decided(self) -> bool:
        """Return whether the player has died or reached the exit."""
        return self.pending_death > UNHARMED or self.reached_exit


def _copy_living(records: list[Record], sliders: dict[Record, Record]) -> list[Record]:
    """Also note the twin of each that is sliding, in `sliders`."""
    twins = []
    for record in records:
        if not record.dead:
            twin = record.copy()
            twins.append(twin)
            if record.sliding:
                sliders[record] = twin
    return twins
