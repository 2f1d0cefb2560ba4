"""What the checks share: a remark on a level, and a way to find things on its map."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from tilecade.chips.definitions.reach import Reach
from tilecade.chips.definitions.thing import Kind, Thing
from tilecade.chips.model.level import Level
from tilecade.chips.runs.start import setting_of


class Severity(Enum):
    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True)
class Remark:
    message: str
    cell: int = -1  # may be off the map
    severity: Severity = Severity.WARNING


def error(message: str, cell: int = -1) -> Remark:
    return Remark(message, cell, Severity.ERROR)


def is_player(thing: Thing) -> bool:
    return thing.kind is Kind.PLAYER


class Survey:
    """A level's map as it is played, searched by what its things do."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.definitions = level.definitions
        self.setting = setting_of(level)
        self.top, self.bottom = self.setting.top, self.setting.bottom
        self._things = {code: self.definitions[code] for code in set(self.top + self.bottom)}

    @cached_property
    def reach(self) -> Reach:
        return Reach(self.setting, self.definitions)

    def cells(self, layer: bytes, test: Callable[[Thing], object]) -> list[int]:
        return cells_with(layer, {code for code, thing in self._things.items() if test(thing)})

    def holding(self, test: Callable[[Thing], object]) -> list[int]:
        """Return the cells with such a thing in either layer."""
        return sorted({*self.cells(self.top, test), *self.cells(self.bottom, test)})

    def ever_holding(self, test: Callable[[Thing], object]) -> list[int]:
        """Return also those whose tile can turn into such a one."""
        tiles = self.reach.prospects.tiles_that_may(test)
        return sorted({*cells_with(self.top, tiles), *cells_with(self.bottom, tiles)})


def cells_with(layer: bytes, wanted: set[int]) -> list[int]:
    marks = bytearray(256)
    for code in wanted:
        marks[code] = 1
    return [found.start() for found in re.finditer(b"\1", layer.translate(marks))]
