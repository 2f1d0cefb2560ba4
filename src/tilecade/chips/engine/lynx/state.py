"""All that a Lynx game remembers: its terrain, and a list of slots with the player first."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.base import Engine, Setting
from tilecade.chips.engine.codes import NO_DIRECTION, NORTH
from tilecade.chips.engine.lynx.tables import (
    ALL_CHIPS,
    CLONE_MACHINE,
    FIRM,
    ICE,
    TANK,
    TELEPORT,
    Species,
    Tables,
    felt,
)

if TYPE_CHECKING:
    from mypy_extensions import i64

WHOLE_STEP: Final = 8  # distances are in eighths of a cell
MOST_SLOTS: Final = 2048
NOWHERE: Final = -1
NOBODY: Final = -1
NEVER: Final = -2

# `State.census` sums HEAD + slot over all in a cell, so a lone occupant needs no search.
HEAD: Final = MOST_SLOTS


class Creature:
    """What is in one slot: the player, a block, a monster, the animation one left, or nothing."""

    def __init__(self, slot: i64, species: Species, cell: i64, facing: i64) -> None:
        self.slot: i64 = slot
        self.species = species
        self.kind: i64 = species.code  # of an animation, its event
        self.words: i64 = species.words  # the player has more, by what he holds
        self.is_block = species.is_block
        self.cell: i64 = cell  # from the moment that a step starts, the destination
        self.facing: i64 = facing
        self.heading: i64 = facing  # of its latest step; a rule can turn it on the way
        self.behind: i64 = 0  # the distance still to go; 0 is at rest
        self.speed: i64 = 0
        self.chosen: i64 = NO_DIRECTION  # for this tick; of a block, the way it is pushed
        self.forced: i64 = NO_DIRECTION  # for this tick, by ice, a force floor or a teleport
        self.timer: i64 = 0  # of an animation
        self.just_teleported = False
        self.turn_pending = False  # of a tank
        self.presses_heard: i64 = 0  # of this tick's `blue_presses`
        self.alive = True
        self.free = False  # the slot holds neither a creature nor an animation
        self.dormant = False  # its turns would change nothing, so they are skipped

    def morph(self, species: Species) -> None:
        self.species = species
        self.kind = species.code
        self.words = species.words
        self.is_block = species.is_block
        self.dormant = False

    def copy(self) -> Creature:
        """Only between ticks, when no chosen or forced direction is left to act on."""
        twin = Creature(self.slot, self.species, self.cell, self.facing)
        twin.kind = self.kind
        twin.words = self.words
        twin.heading = self.heading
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
        listeners: list[int],
    ) -> None:
        self.traps = traps  # by the cell of the button
        self.machines = machines
        # In reading order, each cell whose tile is such or can turn into one.
        self.teleports = teleports
        self.toggle_walls = toggle_walls
        self.listeners = listeners  # with a `signal` or `every` rule


class State(Engine):
    def __init__(
        self,
        setting: Setting,
        seed: int,
        stepping: int,
        tables: Tables,
        fixtures: Fixtures,
        player: Creature,
    ) -> None:
        super().__init__(setting, seed, stepping)
        self.tables = tables
        self.plain_floor: i64 = tables.plain_floor  # needs no look-up in the tables
        self.fixtures = fixtures
        self.player = player
        self.creatures = [player]  # by slot
        self.lowest_vacancy: i64 = 1  # no slot below it is free

        # By cell. Claims and marks can disagree with where things are, and levels rely on it.
        self.terrain = bytearray()
        self.claimed = bytearray()  # keeps monsters and blocks out
        self.marked = bytearray()  # an animation's mark keeps the player out
        self.census: list[int] = []  # of living monsters and blocks

        self.force_direction: i64 = NORTH  # shared by all random force floors
        self.walker_high: i64 = 0  # the two bytes of the walkers' random generator
        self.walker_low: i64 = 0
        self.signals: i64 = 0  # sent, and not yet heard
        self.toggle_pending = False
        self.blue_presses: i64 = 0  # in this tick
        self.tanks_pending = False  # some tank may have a turn pending
        self.teleports_pending = True  # something may be at rest on a teleport
        self.countdown: i64 = 0  # ticks until the game is over, once it is ending

        self.may_override = False
        self.stuck = False
        self.bump_muted = False
        self.player_stepped: i64 = NEVER  # the tick in which he last started a step
        self.target_cell: i64 = NOWHERE  # where the player has chosen to go in this tick
        self.leaver: i64 = NOBODY  # the slot of the last monster to leave that cell

    def held(self) -> dict[int, int]:
        counts = zip(self.tables.item_codes, self.items, strict=True)
        return {code: count for code, count in counts if count}

    def update_player_words(self) -> None:
        if not self.player.alive:
            return
        words: i64 = self.player.species.words
        if self.chips_needed <= 0:
            words |= ALL_CHIPS
        item_words = self.tables.item_words
        for index, count in enumerate(self.items):
            if count:
                words |= item_words[index]
        self.player.words = words

    def footing_at(self, cell: i64) -> i64:
        tile: i64 = self.terrain[cell]
        return self.tables.footings[tile]

    def footing_of(self, creature: Creature) -> i64:
        """Return the footing of its cell, as it feels it."""
        tile: i64 = self.terrain[creature.cell]
        return (
            FIRM if tile == self.plain_floor else felt(self.tables.footings[tile], creature.words)
        )

    def flip_turn(self, creature: Creature) -> None:
        if creature.words & TANK and self.footing_at(creature.cell) not in (ICE, CLONE_MACHINE):
            creature.turn_pending = not creature.turn_pending
            self.tanks_pending = True

    def hear_presses(self, creature: Creature) -> None:
        """A monster or block hears blue buttons late, but before it or its tile next changes.

        Telling every tank at each press would take time by the square of their number.
        """
        if (self.blue_presses - creature.presses_heard) & 1 and creature.slot:
            self.flip_turn(creature)
        creature.presses_heard = self.blue_presses

    def replace_tile(self, cell: i64, tile: i64) -> None:
        is_teleport = self.tables.footings[tile] == TELEPORT
        if is_teleport:
            self.teleports_pending = True
        elif self.player.cell == cell:
            self.player.just_teleported = False
        tally: i64 = self.census[cell]
        if tally >= 2 * HEAD:
            for creature in self.creatures:
                if creature.cell == cell and creature.alive:
                    self._wake(creature, is_teleport)
        elif tally:
            self._wake(self.creatures[tally - HEAD], is_teleport)
        self.terrain[cell] = tile

    def _wake(self, creature: Creature, is_on_teleport: bool) -> None:
        self.hear_presses(creature)
        creature.dormant = False
        creature.just_teleported = creature.just_teleported and is_on_teleport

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

    def first_free_slot(self) -> i64:
        """It may be just past the last, and is MOST_SLOTS if the list is full."""
        slot = self.lowest_vacancy
        while slot < len(self.creatures) and not self.creatures[slot].free:
            slot += 1
        self.lowest_vacancy = slot
        return slot

    def seat(self, creature: Creature) -> None:
        """Put a new monster or block in its slot, which is free or just past the last."""
        if creature.slot == len(self.creatures):
            self.creatures.append(creature)
        else:
            self.creatures[creature.slot] = creature
        self.census[creature.cell] += HEAD + creature.slot
        creature.presses_heard = self.blue_presses

    def unseat(self, creature: Creature) -> None:
        """Take a monster or block out of play, with no animation."""
        self.census[creature.cell] -= HEAD + creature.slot
        creature.alive = False
        self.vacate(creature)

    def vacate(self, creature: Creature) -> None:
        """The dead player's slot keeps its turns, so he goes on holding down a brown button."""
        creature.free = True
        creature.dormant = creature.slot > 0
        if 0 < creature.slot < self.lowest_vacancy:
            self.lowest_vacancy = creature.slot

    def relocate(self, creature: Creature, cell: i64) -> None:
        """Move a living monster or block, and its claim."""
        if self.blue_presses:
            self.hear_presses(creature)
        head = HEAD + creature.slot
        self.census[creature.cell] -= head
        self.census[cell] += head
        self.claimed[creature.cell] = 0
        self.claimed[cell] = 1
        creature.cell = cell

    def copy_state_to(self, twin: State) -> None:
        self.copy_common_to(twin)
        twin.creatures = [creature.copy() for creature in self.creatures]
        twin.player = twin.creatures[0]
        twin.lowest_vacancy = self.lowest_vacancy
        twin.terrain = self.terrain[:]
        twin.claimed = self.claimed[:]
        twin.marked = self.marked[:]
        twin.census = self.census[:]
        twin.force_direction = self.force_direction
        twin.walker_high = self.walker_high
        twin.walker_low = self.walker_low
        twin.signals = self.signals
        twin.toggle_pending = self.toggle_pending
        twin.tanks_pending = self.tanks_pending
        twin.teleports_pending = self.teleports_pending
        twin.countdown = self.countdown
        twin.may_override = self.may_override
        twin.stuck = self.stuck
        twin.bump_muted = self.bump_muted
        twin.player_stepped = self.player_stepped
