"""What all panels have in common."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple, Protocol

Colour = tuple[int, int, int]
Picture = Sequence[Colour]  # row by row from the top left, or else in the order of the wiring

DARK: Colour = (0, 0, 0)
RED: Colour = (255, 0, 0)
GREEN: Colour = (0, 255, 0)
BLUE: Colour = (0, 0, 255)
YELLOW: Colour = (255, 255, 0)
WHITE: Colour = (255, 255, 255)


class LedError(Exception):
    """The message is one line, which says what to do."""


class Colours(Enum):
    ONE = "one"
    TWO = "two"  # red and green, which make yellow
    FULL = "full"


class Size(NamedTuple):
    width: int
    height: int

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def turned(self) -> "Size":
        return Size(self.height, self.width)

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


class Panel(Protocol):
    def show(self, lamps: Picture, /) -> None: ...


def dimmed(colour: Colour, percent: int) -> Colour:
    """Round up, so that what was lit stays lit."""
    red, green, blue = (-(-channel * percent // 100) for channel in colour)
    return red, green, blue


def missing_extra(extra: str, error: ImportError) -> LedError:
    return LedError(
        f"{error.name or 'a library'} is not installed: "
        f"in tilecade's folder, run pip install '.[{extra}]'"
    )
