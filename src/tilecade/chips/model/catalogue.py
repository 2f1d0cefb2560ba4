"""Every tile, sorted and explained for a designer."""

from typing import Final

from tilecade.chips.definitions.tiles import Tile, facings


def _each(*tiles: Tile) -> tuple[Tile, ...]:
    return tuple(Tile(facing) for tile in tiles for facing in facings(tile))


def _span(first: Tile, last: Tile) -> tuple[Tile, ...]:
    return tuple(tile for tile in Tile if first <= tile <= last)


GROUPS: Final[dict[str, tuple[Tile, ...]]] = {
    "Basics": _each(Tile.FLOOR, Tile.WALL, Tile.CHIP, Tile.SOCKET, Tile.EXIT, Tile.HINT, Tile.BLOCK)
    + _each(Tile.PLAYER_NORTH),
    "Ground": _each(Tile.WATER, Tile.FIRE, Tile.BOMB, Tile.DIRT, Tile.GRAVEL),
    "Walls": (
        *_span(Tile.THIN_WALL_NORTH, Tile.THIN_WALL_EAST),
        Tile.THIN_WALL_SOUTH_EAST,
        Tile.REAL_BLUE_WALL,
        Tile.FAKE_BLUE_WALL,
        Tile.INVISIBLE_WALL,
        Tile.APPEARING_WALL,
        Tile.RECESSED_WALL,
    ),
    "Sliding": (
        Tile.ICE,
        *_span(Tile.ICE_NORTH_WEST, Tile.ICE_SOUTH_WEST),
        Tile.FORCE_NORTH,
        Tile.FORCE_WEST,
        Tile.FORCE_SOUTH,
        Tile.FORCE_EAST,
        Tile.FORCE_RANDOM,
        Tile.TELEPORT,
    ),
    "Items": (
        *_span(Tile.BLUE_KEY, Tile.YELLOW_KEY),
        *_span(Tile.BLUE_DOOR, Tile.YELLOW_DOOR),
        *_span(Tile.FLIPPERS, Tile.SUCTION_BOOTS),
        Tile.THIEF,
    ),
    "Machines": _each(
        Tile.GREEN_BUTTON,
        Tile.TOGGLE_CLOSED,
        Tile.TOGGLE_OPEN,
        Tile.BLUE_BUTTON,
        Tile.BROWN_BUTTON,
        Tile.TRAP,
        Tile.RED_BUTTON,
        Tile.CLONE_MACHINE,
        Tile.CLONE_BLOCK_NORTH,
    ),
    "Monsters": _span(Tile.BUG_NORTH, Tile.PARAMECIUM_EAST),
    "Oddities": (*_span(Tile.DROWNED_PLAYER, Tile.SWIMMER_EAST), Tile.UNUSED_20),
}

_NAMES: Final[dict[int, str]] = {
    **{tile: tile.name.replace("_", " ").capitalize() for tile in Tile},
    **{
        tile: f"Force floor {tile.name.removeprefix('FORCE_').lower()}"
        for tile in (Tile.FORCE_NORTH, Tile.FORCE_WEST, Tile.FORCE_SOUTH, Tile.FORCE_EAST)
    },
    Tile.FORCE_RANDOM: "Random force floor",
    Tile.ICE_NORTH_WEST: "Ice corner north-west",
    Tile.ICE_NORTH_EAST: "Ice corner north-east",
    Tile.ICE_SOUTH_EAST: "Ice corner south-east",
    Tile.ICE_SOUTH_WEST: "Ice corner south-west",
    Tile.THIN_WALL_SOUTH_EAST: "Thin wall south-east",
    Tile.TOGGLE_CLOSED: "Closed toggle wall",
    Tile.TOGGLE_OPEN: "Open toggle wall",
}

_SENTENCES: Final[dict[tuple[Tile, ...], str]] = {
    (Tile.FLOOR,): "Open ground that anything can cross.",
    (Tile.WALL,): "Stops everything.",
    (Tile.CHIP,): "Counts towards opening sockets, and stops blocks and monsters until taken.",
    (Tile.SOCKET,): "Opens to the player once no more chips are needed.",
    (Tile.EXIT,): "Wins the level when the player steps in.",
    (Tile.HINT,): "Shows the level's hint; under Lynx it stops blocks and monsters.",
    (Tile.BLOCK,): "Can be pushed, turns water to dirt, and may hide a tile beneath it.",
    _each(Tile.PLAYER_NORTH): "Where the player starts; Lynx needs just one, and faces it south.",
    (Tile.WATER,): "Drowns all but gliders and a player with flippers; a block makes it dirt.",
    (Tile.FIRE,): "Burns a player without fire boots; under Lynx, monsters but fireballs avoid it.",
    (Tile.BOMB,): "Destroys the first thing to enter, and itself.",
    (Tile.DIRT,): "Stops blocks and monsters until the player treads it to floor.",
    (Tile.GRAVEL,): "Stops monsters, but not the player or blocks.",
    (*_span(Tile.THIN_WALL_NORTH, Tile.THIN_WALL_EAST), Tile.THIN_WALL_SOUTH_EAST): (
        "Floor that cannot be entered or left across a walled edge."
    ),
    (Tile.REAL_BLUE_WALL,): "Looks like a fake blue wall, but turns to wall when pushed.",
    (Tile.FAKE_BLUE_WALL,): "Looks like a real blue wall, but gives way to the player.",
    (Tile.INVISIBLE_WALL,): "A wall that always looks like floor.",
    (Tile.APPEARING_WALL,): "Looks like floor until the player pushes on it, and then is a wall.",
    (Tile.RECESSED_WALL,): "Lets the player in once, and then is a wall.",
    (Tile.ICE,): "Slides everything straight on, except a player with skates.",
    _span(Tile.ICE_NORTH_WEST, Tile.ICE_SOUTH_WEST): (
        "Turns what slides into it; it is named for its two walled sides."
    ),
    (Tile.FORCE_NORTH, Tile.FORCE_WEST, Tile.FORCE_SOUTH, Tile.FORCE_EAST): (
        "Carries everything along its arrow, except a player with suction boots."
    ),
    (Tile.FORCE_RANDOM,): "Under MS, pushes at random and stops monsters; under Lynx, goes round.",
    (Tile.TELEPORT,): "Sends things on to the previous teleport in reading order with a way out.",
    (Tile.BLUE_KEY,): "Opens one blue door; under Lynx, blocks and monsters destroy it.",
    (Tile.RED_KEY,): "Opens one red door; blocks and monsters pass over it.",
    (Tile.GREEN_KEY,): "Opens every green door; under Lynx it stops blocks and monsters.",
    (Tile.YELLOW_KEY,): "Opens one yellow door; under Lynx it stops blocks and monsters.",
    (
        Tile.BLUE_DOOR,
        Tile.RED_DOOR,
        Tile.YELLOW_DOOR,
    ): "Opens for a key of its colour, and takes it.",
    (Tile.GREEN_DOOR,): "Opens for a green key, which the player keeps.",
    (Tile.FLIPPERS,): "Let the player swim in water.",
    (Tile.FIRE_BOOTS,): "Let the player walk through fire.",
    (Tile.SKATES,): "Let the player walk on ice without sliding.",
    (Tile.SUCTION_BOOTS,): "Let the player walk on force floors without being carried.",
    (Tile.THIEF,): "Takes all the player's boots, but no keys.",
    (Tile.GREEN_BUTTON,): "Opens every closed toggle wall and closes every open one.",
    (Tile.TOGGLE_CLOSED,): "A wall until a green button is pressed.",
    (Tile.TOGGLE_OPEN,): "Floor until a green button is pressed.",
    (Tile.BLUE_BUTTON,): "Turns the tanks round; under Lynx, not those on ice or clone machines.",
    (Tile.BROWN_BUTTON,): "Releases the trap that it is wired to.",
    (Tile.TRAP,): "Holds things until its brown button is pressed; Lynx then throws them out.",
    (Tile.RED_BUTTON,): "Works the clone machine that it is wired to.",
    (Tile.CLONE_MACHINE,): "Copies the monster or clone block on it at a press of its red button.",
    _each(Tile.CLONE_BLOCK_NORTH): "A block that faces a way, to be put on a clone machine.",
    _each(Tile.BUG_NORTH): "Follows the wall on its left, and keeps out of fire.",
    _each(Tile.FIREBALL_NORTH): "Turns right when stopped, and is safe in fire.",
    _each(Tile.BALL_NORTH): "Bounces back and forth in a line.",
    _each(Tile.TANK_NORTH): "Drives straight until stopped; a blue button turns it round.",
    _each(Tile.GLIDER_NORTH): "Turns left when stopped, and is safe over water.",
    _each(Tile.TEETH_NORTH): "Chases the player at half speed.",
    _each(Tile.WALKER_NORTH): "Goes straight until stopped, and then turns at random.",
    _each(Tile.BLOB_NORTH): "Wanders at random, at half speed.",
    _each(Tile.PARAMECIUM_NORTH): "Follows the wall on its right.",
    (
        *_span(Tile.DROWNED_PLAYER, Tile.CHARRED_PLAYER),
        *_span(Tile.PLAYER_IN_EXIT, Tile.EXIT_FRAME_2),
    ): "A picture from a level's ending, not meant to be placed; it acts as a wall.",
    (Tile.UNUSED_20,): "An unused code that acts as a wall.",
    _span(Tile.UNUSED_36, Tile.UNUSED_38): "An unused code that acts as an invisible wall.",
    _each(Tile.SWIMMER_NORTH): "Not meant to be placed; under Lynx it is a monster that stays put.",
}
_DESCRIPTIONS: Final[dict[int, str]] = {
    tile: sentence for tiles, sentence in _SENTENCES.items() for tile in tiles
}


def name_of(tile: int) -> str:
    return _NAMES.get(tile) or f"Unknown tile 0x{tile:02X}"


def description_of(tile: int) -> str:
    return _DESCRIPTIONS.get(tile, "A code that no ruleset knows; it acts as a wall.")
