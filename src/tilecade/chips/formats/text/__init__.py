"""The text form of a pack: TOML, with each map as a picture (docs/levels.md)."""

from typing import Final

VERSION: Final = 1
DIRECTIONS: Final = ("north", "west", "south", "east")
