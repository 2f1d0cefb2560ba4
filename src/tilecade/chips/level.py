"""A level, exactly as its designer left it."""

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from tilecade.chips.engine.codes import CELLS


class Ruleset(Enum):
    MS = "ms"
    LYNX = "lynx"

    @property
    def label(self) -> str:
        """How players write it."""
        return "MS" if self is Ruleset.MS else "Lynx"


class Point(NamedTuple):
    """x grows to the east and y to the south. A file may hold points off the 32 x 32 map."""

    x: int
    y: int


class Wire(NamedTuple):
    button: Point
    target: Point


@dataclass(frozen=True, kw_only=True)
class Level:
    """Change one with `dataclasses.replace`."""

    number: int = 1
    title: str = ""
    password: str = ""
    hint: str = ""
    author: str = ""
    time_limit: int = 0  # in game seconds; 0 for none
    chips_needed: int = 0
    # Tile codes in reading order. In a damaged file, a layer may end early.
    top: bytes = field(default=bytes(CELLS), repr=False)
    bottom: bytes = field(default=bytes(CELLS), repr=False)
    trap_wires: tuple[Wire, ...] = field(default=(), repr=False)
    clone_wires: tuple[Wire, ...] = field(default=(), repr=False)
    # Those that move under MS, in order.
    monsters: tuple[Point, ...] = field(default=(), repr=False)
    unknown_fields: tuple[tuple[int, bytes], ...] = field(default=(), repr=False)
    damage: str = field(default="", repr=False)  # why its map could not be read from the file
    # The DAT record that it was read from, written back as long as it still means this level.
    _record: bytes = field(default=b"", repr=False, compare=False)

    @property
    def label(self) -> str:
        """How a message names it."""
        return f"level {self.number} ({self.title})" if self.title else f"level {self.number}"

    @property
    def refusal(self) -> str:
        """Why neither ruleset can play it, or nothing."""
        return self.damage or ("its number is 0" if self.number == 0 else "")
