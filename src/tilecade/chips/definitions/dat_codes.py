"""How the codes of a DAT stand for the classic things, where it is not one code for each."""

from typing import Final

from tilecade.chips.definitions.thing import DIRECTIONS
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.engine import codes

NAMES: Final[dict[int, str]] = {tile: tile.name.lower().replace("_", " ") for tile in Tile}

_FACING_SOUTH: Final = ("player", "swimmer")
# All that a legend can name. With its facing left out, a creature faces north, or he south.
LEGEND: Final = {name: code for code, name in NAMES.items()} | {
    bare: code + (codes.SOUTH if bare in _FACING_SOUTH else codes.NORTH)
    for code, name in NAMES.items()
    if (bare := name.removesuffix(" north")) not in (name, "thin wall", "force")
}

CLONE_BLOCKS: Final = range(codes.CLONE_BLOCK, codes.CLONE_BLOCK + len(DIRECTIONS))
SYMBOLS: Final = {"D": "clone block"}

# The codes that are no thing of their own, and what each plays as. Any other such is a wall.
PLAYED_AS: Final = {
    **dict.fromkeys(CLONE_BLOCKS, "block"),
    **dict.fromkeys((codes.UNUSED_36, codes.UNUSED_37, codes.UNUSED_38), "invisible wall"),
}

_ENDING: Final = "A picture from a level's ending, not meant to be placed; it acts as a wall."
ABOUT: Final[dict[int, str]] = {
    **dict.fromkeys(CLONE_BLOCKS, "A block that faces a way, to be put on a clone machine."),
    **dict.fromkeys((Tile.DROWNED_PLAYER, Tile.BURNED_PLAYER, Tile.CHARRED_PLAYER), _ENDING),
    **dict.fromkeys((Tile.EXIT_FRAME_1, Tile.EXIT_FRAME_2), _ENDING),
    Tile.UNUSED_20: "An unused code that acts as a wall.",
    **dict.fromkeys(
        (Tile.UNUSED_36, Tile.UNUSED_37, Tile.UNUSED_38),
        "An unused code that acts as an invisible wall.",
    ),
}
ABOUT_UNKNOWN: Final = "A code that no ruleset knows; it acts as a wall."


def code_of(classic_name: str) -> int:
    """Of a creature, when it faces north."""
    return LEGEND.get(f"{classic_name} north") or LEGEND[classic_name]
