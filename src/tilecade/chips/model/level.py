"""A level, exactly as its designer left it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Final, NamedTuple

from tilecade.chips.definitions.catalogue import CLASSIC, Definitions
from tilecade.chips.engine.codes import CELLS, CHIP
from tilecade.integers import integer, make_fields_plain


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


def point_at(spot: tuple[int, int]) -> Point:
    """Return any two integers as a Point of plain ones."""
    x, y = spot
    if type(spot) is Point and type(x) is int and type(y) is int:
        return spot
    return Point(integer(x, "x"), integer(y, "y"))


class Wire(NamedTuple):
    button: Point
    target: Point


class _Count(int):
    """A number of chips that was counted, not chosen.

    The type carries that through `dataclasses.replace`, while any plain number ends it.
    """


ALL_CHIPS: Final[int] = _Count()  # as `chips_needed`: as many as the map holds, after any change


@dataclass(frozen=True, kw_only=True)
class Level:
    """Change one with `dataclasses.replace`."""

    number: int = 1
    title: str = ""
    password: str = ""
    hint: str = ""
    author: str = ""
    time_limit: int = 0  # in game seconds; 0 for none
    chips_needed: int = ALL_CHIPS
    # Tile codes in reading order. In a damaged file, a layer may end early.
    top: bytes = field(default=bytes(CELLS), repr=False)
    bottom: bytes = field(default=bytes(CELLS), repr=False)
    trap_wires: tuple[Wire, ...] = field(default=(), repr=False)
    clone_wires: tuple[Wire, ...] = field(default=(), repr=False)
    # Those that move under MS, in order.
    monsters: tuple[Point, ...] = field(default=(), repr=False)
    definitions: Definitions = field(default=CLASSIC, repr=False)  # what its codes stand for
    unknown_fields: tuple[tuple[int, bytes], ...] = field(default=(), repr=False)
    damage: str = field(default="", repr=False)  # why its map could not be read from the file
    # The DAT record that it was read from, written back as long as it still means this level.
    _record: bytes = field(default=b"", repr=False, compare=False)

    def __post_init__(self) -> None:
        counts_chips = self.counts_chips
        make_fields_plain(self, "number", "time_limit", "chips_needed")
        plain = {
            "top": _layer(self.top),
            "bottom": _layer(self.bottom),
            "trap_wires": _wires(self.trap_wires),
            "clone_wires": _wires(self.clone_wires),
            "monsters": tuple(map(point_at, self.monsters)),
            "unknown_fields": tuple(
                (integer(kind, "a field's type"), data) for kind, data in self.unknown_fields
            ),
        }
        for name, value in plain.items():
            object.__setattr__(self, name, value)
        if counts_chips:
            object.__setattr__(self, "chips_needed", _Count(count_chips(self)))

    @property
    def counts_chips(self) -> bool:
        """Whether `chips_needed` follows the map. It has no bearing on play or on equality."""
        return isinstance(self.chips_needed, _Count)

    @property
    def label(self) -> str:
        """How a message names it."""
        return f"level {self.number} ({self.title})" if self.title else f"level {self.number}"

    def under(self, definitions: Definitions) -> "Level":
        """Return it with the things of the same names. Raise LookupError if one is missing."""
        table = self.definitions.translation_to(definitions, self.top + self.bottom)
        top, bottom = self.top.translate(table), self.bottom.translate(table)
        return replace(self, top=top, bottom=bottom, definitions=definitions)

    @property
    def refusal(self) -> str:
        """Why neither ruleset can play it, or nothing."""
        return self.damage or ("its number is 0" if self.number == 0 else "")


def _layer(tiles: Iterable[int]) -> bytes:
    """`bytes(array)` would give an array's memory, and not its numbers."""
    return tiles if type(tiles) is bytes else bytes(integer(tile, "a tile") for tile in tiles)


def _wires(wires: Iterable[Wire]) -> tuple[Wire, ...]:
    return tuple([Wire(point_at(button), point_at(target)) for button, target in wires])


def count_chips(level: Level) -> int:
    return level.top.count(CHIP) + level.bottom.count(CHIP)


def counting_if_all_needed(level: Level) -> Level:
    """For files that hold only the number: one that equals the count is taken to be the count."""
    needs_all = level.chips_needed == count_chips(level)
    return replace(level, chips_needed=ALL_CHIPS) if needs_all else level
