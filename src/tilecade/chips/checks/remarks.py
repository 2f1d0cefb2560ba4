"""What the checks share: a remark on a level, and a way to find things on its map."""

from dataclasses import dataclass
from enum import Enum

from tilecade.chips.definitions.roles import Role, cells_in, marks, marks_ever
from tilecade.chips.engine.codes import CELLS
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


class Survey:
    """A level's map as it is played, searched by what its things do."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.definitions = level.definitions
        self.setting = setting_of(level)
        self.top, self.bottom = self.setting.top, self.setting.bottom

    def cells(self, layer: bytes, role: Role) -> list[int]:
        return cells_in(layer, marks(self.definitions, role))

    def holding(self, role: Role) -> list[int]:
        """Return the cells with such a thing in either layer."""
        return self._in_either_layer(marks(self.definitions, role))

    def ever_holding(self, role: Role) -> list[int]:
        """Return also those whose tile can turn into such a one."""
        return self._in_either_layer(marks_ever(self.definitions, role))

    def _in_either_layer(self, table: bytes) -> list[int]:
        return sorted({at % CELLS for at in cells_in(self.top + self.bottom, table)})
