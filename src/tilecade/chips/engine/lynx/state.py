"""All that a Lynx game remembers: its terrain, and a list of slots with the player first."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.base import Engine, Setting
from tilecade.chips.engine.codes import NO_DIRECTION, NORTH, PLAYER, SOUTH
from tilecade.chips.engine.lynx.terrain import mover_of

if TYPE_CHECKING:
    from mypy_extensions import i64

WHOLE_STEP: Final = 8  # distances are in eighths of a cell
MOST_SLOTS: Final = 2048
NOWHERE: Final = -1
NOBODY: Final = -1

# `State.census` sums HEAD + slot over all in a cell, so a lone occupant needs no search.
HEAD: Final = MOST_SLOTS


class Creature:
    """What is in one slot: the player, a block, a monster, the animation one left, or nothing."""

    def __init__(self, slot: i64, kind: i64, cell: i64, facing: i64) -> None:
        self.slot: i64 = slot
        self.kind: i64 = kind  # its tile when facing north; of an animation, its event
        self.mover: i64 = mover_of(kind)
        self.cell: i64 = cell  # from the moment that a step starts, the destination
        self.facing: i64 = facing
        self.behind: i64 = 0  # the distance still to go; 0 is at rest
        self.speed: i64 = 0
        self.chosen: i64 = NO_DIRECTION  # for this tick; of a block, the way it is pushed
        self.forced: i64 = NO_DIRECTION  # for this tick, by ice, a force floor or a teleport
        self.timer: i64 = 0  # of an animation
        self.just_teleported = False
        self.turn_pending = False  # of a tank
        self.alive = True
        self.free = False  # the slot holds neither a creature nor an animation
        self.dormant = False  # its turns would change nothing, so they are skipped

    def copy(self) -> Creature:
        """Only between ticks, when no chosen or forced direction is left to act on."""
        twin = Creature(self.slot, self.kind, self.cell, self.facing)
        twin.behind = self.behind
        twin.speed = self.speed
        twin.timer = self.timer
        twin.just_teleported = self.just_teleported
        twin.turn_pending = self.turn_pending
        twin.alive = self.alive
        twin.free = self.free
        twin.dormant = self.dormant
        return twin


class Fixtures:
    """The parts of a level that stay where they are, shared by all copies of a game."""

    def __init__(
        self,
        traps: dict[int, int],
        machines: dict[int, int],
        teleports: list[int],
        toggle_walls: list[int],
    ) -> None:
        self.traps = traps  # by the cell of the button
        self.machines = machines
        self.teleports = teleports  # in reading order
        self.toggle_walls = toggle_walls


class State(Engine):
    def __init__(self, setting: Setting, seed: int, stepping: int, fixtures: Fixtures) -> None:
        super().__init__(setting, seed, stepping)
        self.fixtures = fixtures
        self.player = Creature(0, PLAYER, 0, SOUTH)
        self.creatures = [self.player]  # by slot

        # By cell. Claims and marks can disagree with where things are, and levels rely on it.
        self.terrain: list[int] = []
        self.claimed: list[bool] = []  # keeps monsters and blocks out
        self.marked: list[bool] = []  # an animation's mark keeps the player out
        self.census: list[int] = []  # of living monsters and blocks

        self.force_direction: i64 = NORTH  # shared by all random force floors
        self.walker_high: i64 = 0  # the two bytes of the walkers' random generator
        self.walker_low: i64 = 0
        self.toggle_pending = False
        self.tanks_pending = False  # some tank may have a turn pending
        self.teleports_pending = True  # something may be at rest on a teleport
        self.countdown: i64 = 0  # ticks until the game is over, once it is ending

        self.may_override = False
        self.stuck = False
        self.bump_muted = False
        self.target_cell: i64 = NOWHERE  # where the player has chosen to go in this tick
        self.leaver: i64 = NOBODY  # the slot of the last monster to leave that cell

    def occupant(self, cell: i64) -> Creature | None:
        """Return whoever is in a cell or moving into it, and has the lowest slot."""
        if self.player.cell == cell and self.player.alive:
            return self.player
        return self.other_occupant(cell)

    def other_occupant(self, cell: i64) -> Creature | None:
        """Return the occupant of a cell, not counting the player."""
        tally: i64 = self.census[cell]
        if tally == 0:
            return None
        if tally < 2 * HEAD:
            return self.creatures[tally - HEAD]
        for creature in self.creatures:
            if creature.cell == cell and creature.alive and creature.slot > 0:
                return creature
        return None

    def seat(self, creature: Creature) -> None:
        """Put a new monster or block in its slot, which is free or just past the last."""
        if creature.slot == len(self.creatures):
            self.creatures.append(creature)
        else:
            self.creatures[creature.slot] = creature
        self.census[creature.cell] += HEAD + creature.slot

    def relocate(self, creature: Creature, cell: i64) -> None:
        """Move a living monster or block, and its claim."""
        head = HEAD + creature.slot
        self.census[creature.cell] -= head
        self.census[cell] += head
        self.claimed[creature.cell] = False
        self.claimed[cell] = True
        creature.cell = cell

    def copy_state_to(self, twin: State) -> None:
        self.copy_common_to(twin)
        twin.creatures = [creature.copy() for creature in self.creatures]
        twin.player = twin.creatures[0]
        twin.terrain = self.terrain[:]
        twin.claimed = self.claimed[:]
        twin.marked = self.marked[:]
        twin.census = self.census[:]
        twin.force_direction = self.force_direction
        twin.walker_high = self.walker_high
        twin.walker_low = self.walker_low
        twin.toggle_pending = self.toggle_pending
        twin.tanks_pending = self.tanks_pending
        twin.teleports_pending = self.teleports_pending
        twin.countdown = self.countdown
        twin.may_override = self.may_override
        twin.stuck = self.stuck
        twin.bump_muted = self.bump_muted
