"""The codes of a level's layers, by name."""

from enum import IntEnum


class Tile(IntEnum):
    """The value is the tile's code in a DAT file. An ice corner is named for its walls."""

    FLOOR = 0x00
    WALL = 0x01
    CHIP = 0x02
    WATER = 0x03
    FIRE = 0x04
    INVISIBLE_WALL = 0x05
    THIN_WALL_NORTH = 0x06
    THIN_WALL_WEST = 0x07
    THIN_WALL_SOUTH = 0x08
    THIN_WALL_EAST = 0x09
    BLOCK = 0x0A
    DIRT = 0x0B
    ICE = 0x0C
    FORCE_SOUTH = 0x0D
    CLONE_BLOCK_NORTH = 0x0E
    CLONE_BLOCK_WEST = 0x0F
    CLONE_BLOCK_SOUTH = 0x10
    CLONE_BLOCK_EAST = 0x11
    FORCE_NORTH = 0x12
    FORCE_EAST = 0x13
    FORCE_WEST = 0x14
    EXIT = 0x15
    BLUE_DOOR = 0x16
    RED_DOOR = 0x17
    GREEN_DOOR = 0x18
    YELLOW_DOOR = 0x19
    ICE_NORTH_WEST = 0x1A
    ICE_NORTH_EAST = 0x1B
    ICE_SOUTH_EAST = 0x1C
    ICE_SOUTH_WEST = 0x1D
    FAKE_BLUE_WALL = 0x1E
    REAL_BLUE_WALL = 0x1F
    UNUSED_20 = 0x20
    THIEF = 0x21
    SOCKET = 0x22
    GREEN_BUTTON = 0x23
    RED_BUTTON = 0x24
    TOGGLE_CLOSED = 0x25
    TOGGLE_OPEN = 0x26
    BROWN_BUTTON = 0x27
    BLUE_BUTTON = 0x28
    TELEPORT = 0x29
    BOMB = 0x2A
    TRAP = 0x2B
    APPEARING_WALL = 0x2C
    GRAVEL = 0x2D
    RECESSED_WALL = 0x2E
    HINT = 0x2F
    THIN_WALL_SOUTH_EAST = 0x30
    CLONE_MACHINE = 0x31
    FORCE_RANDOM = 0x32
    DROWNED_PLAYER = 0x33
    BURNED_PLAYER = 0x34
    CHARRED_PLAYER = 0x35
    UNUSED_36 = 0x36
    UNUSED_37 = 0x37
    UNUSED_38 = 0x38
    PLAYER_IN_EXIT = 0x39
    EXIT_FRAME_1 = 0x3A
    EXIT_FRAME_2 = 0x3B
    SWIMMER_NORTH = 0x3C
    SWIMMER_WEST = 0x3D
    SWIMMER_SOUTH = 0x3E
    SWIMMER_EAST = 0x3F
    BUG_NORTH = 0x40
    BUG_WEST = 0x41
    BUG_SOUTH = 0x42
    BUG_EAST = 0x43
    FIREBALL_NORTH = 0x44
    FIREBALL_WEST = 0x45
    FIREBALL_SOUTH = 0x46
    FIREBALL_EAST = 0x47
    BALL_NORTH = 0x48
    BALL_WEST = 0x49
    BALL_SOUTH = 0x4A
    BALL_EAST = 0x4B
    TANK_NORTH = 0x4C
    TANK_WEST = 0x4D
    TANK_SOUTH = 0x4E
    TANK_EAST = 0x4F
    GLIDER_NORTH = 0x50
    GLIDER_WEST = 0x51
    GLIDER_SOUTH = 0x52
    GLIDER_EAST = 0x53
    TEETH_NORTH = 0x54
    TEETH_WEST = 0x55
    TEETH_SOUTH = 0x56
    TEETH_EAST = 0x57
    WALKER_NORTH = 0x58
    WALKER_WEST = 0x59
    WALKER_SOUTH = 0x5A
    WALKER_EAST = 0x5B
    BLOB_NORTH = 0x5C
    BLOB_WEST = 0x5D
    BLOB_SOUTH = 0x5E
    BLOB_EAST = 0x5F
    PARAMECIUM_NORTH = 0x60
    PARAMECIUM_WEST = 0x61
    PARAMECIUM_SOUTH = 0x62
    PARAMECIUM_EAST = 0x63
    BLUE_KEY = 0x64
    RED_KEY = 0x65
    GREEN_KEY = 0x66
    YELLOW_KEY = 0x67
    FLIPPERS = 0x68
    FIRE_BOOTS = 0x69
    SKATES = 0x6A
    SUCTION_BOOTS = 0x6B
    PLAYER_NORTH = 0x6C
    PLAYER_WEST = 0x6D
    PLAYER_SOUTH = 0x6E
    PLAYER_EAST = 0x6F


class OwnTile(int):
    """A code that stands for one of a pack's new things. Like a `Tile`, it has a `name`."""

    name: str

    def __new__(cls, code: int, name: str = "") -> "OwnTile":
        tile = super().__new__(cls, code)
        tile.name = name
        return tile

    def __repr__(self) -> str:
        return f"<OwnTile.{self.name}: {int(self)}>"
