"""What the engine knows of tiles and creatures. `definitions/lynx_tables.py` fills these in."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.codes import EAST, FLOOR, NO_DIRECTION, NORTH, SOUTH, WEST

if TYPE_CHECKING:
    from mypy_extensions import i64

# A mover's words are bits. These are the engine's own, and a pack's follow.
ANYONE: Final = 1
HARMLESS: Final = 2
SKATES: Final = 4
SUCTION: Final = 8
TANK: Final = 16
ALL_CHIPS: Final = 32
MONSTER: Final = 64
FIRST_FREE_BIT: Final = 128

# Footings: what a tile does to whoever rests on it.
FIRM: Final = 0
ICE: Final = 1
FORCE: Final = 2
TRAP: Final = 3
CLONE_MACHINE: Final = 4
TELEPORT: Final = 5
BROWN_BUTTON: Final = 6

# What may keep a mover from leaving a tile in one direction.
OPEN: Final = 0
WALLED: Final = 1
HELD: Final = 2  # unless it is released
AGAINST_ARROW: Final = 3  # unless it has suction
RANDOM_ARROW: Final = 4  # the same, if the shared direction happens to be against it

# A monster's candidates. 0 to 3 are quarter turns to the left.
WANDER: Final = 4
RANDOM: Final = 5
CHASE: Final = 6
FLEE: Final = 7
MIMIC: Final = 8

# Verbs, each with the meaning of an action's numbers.
BECOME: Final = 0  # tile
SOUND: Final = 1  # event
GIVE: Final = 2  # item, and whether it is counted
TAKE: Final = 3  # item
TAKE_ALL: Final = 4  # word
SEND: Final = 5  # signal
SPAWN: Final = 6  # creature, direction
PRESS: Final = 7  # the classic button
COUNT_CHIP: Final = 8
WIN: Final = 9
CHANGE_TIME: Final = 10  # seconds
DESTROY: Final = 11  # animation, cause of death
TURN: Final = 12  # quarter turns to the left
FACE: Final = 13  # direction
MORPH: Final = 14  # creature

NO_TILE: Final = -1


class Action:
    def __init__(self, verb: i64, subject: i64 = 0, detail: i64 = 0) -> None:
        self.verb: i64 = verb
        self.subject: i64 = subject
        self.detail: i64 = detail


class Rule:
    def __init__(
        self, signal: i64, period: i64, needs: i64, lacks: i64, actions: list[Action]
    ) -> None:
        self.signal: i64 = signal  # a bit, or 0
        self.period: i64 = period  # in ticks, or 0
        self.needs: i64 = needs
        self.lacks: i64 = lacks
        self.actions = actions

    def fits(self, words: i64) -> bool:
        return (words & self.needs) == self.needs and not words & self.lacks


class Terrain:
    """A tile or an item."""

    def __init__(self, code: i64, footing: i64) -> None:
        self.code: i64 = code
        self.footing: i64 = footing
        self.arrow: i64 = NO_DIRECTION  # of a force floor that is not random
        self.shows_hint = False
        self.toggled: i64 = code
        self.admits: i64 = ANYONE
        self.walls: list[int] = []
        self.ways = [NORTH, WEST, SOUTH, EAST]
        self.bends = [NORTH, WEST, SOUTH, EAST]  # where each heading leaves; corners differ
        self.on_enter: list[Rule] = []
        self.on_leave: list[Rule] = []
        self.on_bump: list[Rule] = []
        self.on_signal: list[Rule] = []  # with the `every` rules
        # Of this tile, or any that it can turn into.
        self.may_teleport = False
        self.may_toggle = False
        self.may_listen = False

    def is_plain(self) -> bool:
        """Whether it makes no difference to anything that crosses it."""
        is_open = self.admits == ANYONE and len(self.ways) == 4 and not self.walls
        is_inert = self.footing == FIRM and self.toggled == self.code and not self.on_enter
        return is_open and is_inert

    def is_open_towards(self, direction: int) -> bool:
        return direction in self.ways and direction ^ 2 not in self.walls

    def bar_towards(self, direction: int) -> int:
        if direction in self.walls:
            return WALLED
        if self.footing in (TRAP, CLONE_MACHINE):
            return HELD
        if self.footing == FORCE and self.arrow == NO_DIRECTION:
            return RANDOM_ARROW
        return AGAINST_ARROW if self.arrow == direction ^ 2 else OPEN


class Species:
    """A creature's definition."""

    def __init__(self, code: i64, words: i64) -> None:
        self.code: i64 = code
        self.words: i64 = words
        self.is_player = False
        self.is_block = False
        self.pushers: i64 = 0
        self.moves: list[int] = []
        self.rests = False  # for four ticks in eight
        self.is_slow = False
        self.on_signal: list[Rule] = []


ANIMATION: Final = Species(0, ANYONE | MONSTER)


class Tables:
    """All that is shared by the games of one pack. The first three lists are by code."""

    def __init__(
        self,
        tiles: list[Terrain],
        species: list[Species | None],
        facings: bytes,
        item_codes: list[int],
        item_words: list[int],
    ) -> None:
        self.tiles = tiles
        self.species = species
        self.facings = facings
        self.item_codes = item_codes  # by the index of `Engine.items`
        self.item_words = item_words
        self.footings = [int(tile.footing) for tile in tiles]

        # By 4 * tile + the direction of travel.
        ways = [(tile, direction) for tile in tiles for direction in range(4)]
        self.admitted = [int(tile.admits) if tile.is_open_towards(way) else 0 for tile, way in ways]
        self.bars = [tile.bar_towards(way) for tile, way in ways]

        # For short cuts.
        creatures = [each for each in species if each is not None]
        self.plain_floor: i64 = FLOOR if tiles[FLOOR].is_plain() else NO_TILE
        self.has_leave_rules = any(len(tile.on_leave) > 0 for tile in tiles)
        self.creatures_listen = any(len(each.on_signal) > 0 for each in creatures)
        self.pushers: i64 = 0  # the words that push any block
        for each in creatures:
            self.pushers |= each.pushers
        rules = [rule for tile in tiles for rule in tile.on_signal]
        rules += [rule for each in creatures for rule in each.on_signal]
        self.periods = sorted({int(rule.period) for rule in rules if rule.period})

        # For `bytes.translate`, to read a map.
        self.as_terrain = bytes([int(tile.code) for tile in tiles])
        self.is_creature = bytes([each is not None for each in species])
        self.is_player = bytes([each is not None and each.is_player for each in species])
        self.may_teleport = bytes([tile.may_teleport for tile in tiles])
        self.may_toggle = bytes([tile.may_toggle for tile in tiles])
        self.may_listen = bytes([tile.may_listen for tile in tiles])

    def species_of(self, code: i64) -> Species:
        species = self.species[code]
        assert species is not None
        return species


def felt(footing: i64, words: i64) -> i64:
    """Skates make ice firm, and suction does the same for force floors."""
    if footing == ICE and words & SKATES:
        return FIRM
    return FIRM if footing == FORCE and words & SUCTION else footing
