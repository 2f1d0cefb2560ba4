"""The numbers that both rulesets work in: tiles, directions, moves, outcomes and events."""

from typing import Final

SIZE: Final = 32
CELLS: Final = 1024  # a cell is SIZE * y + x, from the top left
TICKS_A_SECOND: Final = 20
LAST_TICK: Final = 8_388_607  # any game that gets here is lost

# Directions, anticlockwise: left of `d` is `d + 1 & 3`, and back is `d ^ 2`.
NORTH: Final = 0
WEST: Final = 1
SOUTH: Final = 2
EAST: Final = 3
NO_DIRECTION: Final = 4

# A move is nothing, a key (1 << direction), the sum of two keys, or a click.
NO_MOVE: Final = 0
FIRST_CLICK: Final = 16  # + CLICK_SPAN * (dy + CLICK_REACH) + dx + CLICK_REACH
CLICK_REACH: Final = 9
CLICK_SPAN: Final = 19
LAST_CLICK: Final = 376

# Tiles, by their codes in a DAT file.
FLOOR: Final = 0x00
WALL: Final = 0x01
CHIP: Final = 0x02
WATER: Final = 0x03
FIRE: Final = 0x04
INVISIBLE_WALL: Final = 0x05
THIN_WALL_NORTH: Final = 0x06
THIN_WALL_WEST: Final = 0x07
THIN_WALL_SOUTH: Final = 0x08
THIN_WALL_EAST: Final = 0x09
BLOCK: Final = 0x0A
DIRT: Final = 0x0B
ICE: Final = 0x0C
FORCE_SOUTH: Final = 0x0D
FORCE_NORTH: Final = 0x12
FORCE_EAST: Final = 0x13
FORCE_WEST: Final = 0x14
EXIT: Final = 0x15
BLUE_DOOR: Final = 0x16
RED_DOOR: Final = 0x17
GREEN_DOOR: Final = 0x18
YELLOW_DOOR: Final = 0x19
ICE_NORTH_WEST: Final = 0x1A  # a corner is named for its walls
ICE_NORTH_EAST: Final = 0x1B
ICE_SOUTH_EAST: Final = 0x1C
ICE_SOUTH_WEST: Final = 0x1D
FAKE_BLUE_WALL: Final = 0x1E
REAL_BLUE_WALL: Final = 0x1F
UNUSED_20: Final = 0x20
THIEF: Final = 0x21
SOCKET: Final = 0x22
GREEN_BUTTON: Final = 0x23
RED_BUTTON: Final = 0x24
TOGGLE_CLOSED: Final = 0x25
TOGGLE_OPEN: Final = 0x26
BROWN_BUTTON: Final = 0x27
BLUE_BUTTON: Final = 0x28
TELEPORT: Final = 0x29
BOMB: Final = 0x2A
TRAP: Final = 0x2B
APPEARING_WALL: Final = 0x2C
GRAVEL: Final = 0x2D
RECESSED_WALL: Final = 0x2E
HINT: Final = 0x2F
THIN_WALL_SOUTH_EAST: Final = 0x30
CLONE_MACHINE: Final = 0x31
FORCE_RANDOM: Final = 0x32
DROWNED_PLAYER: Final = 0x33
BURNED_PLAYER: Final = 0x34
CHARRED_PLAYER: Final = 0x35
UNUSED_36: Final = 0x36
UNUSED_37: Final = 0x37
UNUSED_38: Final = 0x38
PLAYER_IN_EXIT: Final = 0x39
EXIT_FRAME_1: Final = 0x3A
EXIT_FRAME_2: Final = 0x3B
BLUE_KEY: Final = 0x64
RED_KEY: Final = 0x65
GREEN_KEY: Final = 0x66
YELLOW_KEY: Final = 0x67
FLIPPERS: Final = 0x68
FIRE_BOOTS: Final = 0x69
SKATES: Final = 0x6A
SUCTION_BOOTS: Final = 0x6B
VOID: Final = 0x70  # in no file: it fills a layer that ends early
TILE_COUNT: Final = 0x71
FIRST_OWN_CODE: Final = 0x74  # from here to 0xFF are a pack's new things

# Each of these is four tiles: add the direction that it faces.
CLONE_BLOCK: Final = 0x0E
SWIMMER: Final = 0x3C
BUG: Final = 0x40
FIREBALL: Final = 0x44
BALL: Final = 0x48
TANK: Final = 0x4C
GLIDER: Final = 0x50
TEETH: Final = 0x54
WALKER: Final = 0x58
BLOB: Final = 0x5C
PARAMECIUM: Final = 0x60
PLAYER: Final = 0x6C

# Outcomes.
RUNNING: Final = 0
WON: Final = 1
DIED: Final = 2
TIMED_OUT: Final = 3

# Causes of death.
UNHARMED: Final = 0
COLLIDED: Final = 1
DROWNED: Final = 2
BURNED: Final = 3
BOMBED: Final = 4
SQUISHED: Final = 5

# Events, for sound and animation. None affects play.
BUMPED: Final = 0
TOOK_CHIP: Final = 1
TOOK_ITEM: Final = 2
OPENED_DOOR: Final = 3
OPENED_SOCKET: Final = 4
ROBBED: Final = 5
TELEPORTED: Final = 6
PRESSED_BUTTON: Final = 7
PUSHED_BLOCK: Final = 8
CLEARED_TILE: Final = 9  # dirt or a fake blue wall
RAISED_WALL: Final = 10
TRAPPED: Final = 11
SKATED: Final = 12
FORCED: Final = 13
SPLASHED: Final = 14
EXPLODED: Final = 15  # a bomb
PERISHED: Final = 16  # anything burned or in a collision
