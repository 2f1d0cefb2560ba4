"""A definition's `art`, as it was written. It has no effect on play."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Final, NamedTuple

CELL: Final = 16  # pixels each way
TRANSPARENT: Final = "."
FACING_MARK: Final = "↑"  # in a creature's characters, an arrow that points the way it faces

STANDING: Final = "standing"
STRIDES: Final = ("walking", "pushing", "sliding")  # poses that are played over one step
LOOPS: Final = ("swimming", "cheering", "drowned", "burned", "charred")  # these follow the clock

# The columns and rows of a terminal's pictures: large, usual, usual in ASCII, small, small in ASCII
TERMINAL_SIZES: Final = ((6, 3), (4, 2), (4, 2), (2, 1), (2, 1))
ASCII_SIZES: Final = (2, 4)

Grid = tuple[str, ...]  # rows of palette letters, or of a terminal's characters
Frames = tuple[Grid, ...]


class Strip(NamedTuple):
    pose: str
    facing: str  # empty if it serves them all
    frames: Frames


class TerminalArt(NamedTuple):
    text: str = ""
    ascii: str = ""
    pictures: tuple[Grid, ...] = ()  # one for each of TERMINAL_SIZES
    ink: str = ""
    paper: str = ""
    solid: bool | None = None
    drift: str = ""
    drift_ticks: int = 5
    label: str = ""


class Art(NamedTuple):
    strips: tuple[Strip, ...] = ()
    facings: str = ""
    source: str = ""  # the key `from`
    recolour: tuple[tuple[str, str], ...] = ()  # old and new material; "" is the main one
    scroll: str = ""
    turn: str = ""
    over: str = ""
    frame_ticks: int = 0
    disguise: str = ""
    terminal: TerminalArt = TerminalArt()

    @property
    def has_picture(self) -> bool:
        return bool(self.source) or any(strip.pose == STANDING for strip in self.strips)

    @property
    def names(self) -> list[str]:
        """The other things that it needs."""
        return [name for name in (self.source, self.over, self.disguise) if name]


@cache
def materials() -> Mapping[str, str]:
    """Return the palette's letters by material, from its shadow to its light."""
    return {name: "".join(fields[::2]) for name, *fields in _lines_of("palette")}


@cache
def terminal_colours() -> Mapping[str, tuple[str, str]]:
    """Return each one's RGB in hexadecimal, and what stands in for it among sixteen colours."""
    return {name: (rgb, basic) for name, rgb, basic in _lines_of("terminal-colours")}


def _lines_of(sheet: str) -> list[list[str]]:
    text = (files("tilecade") / f"assets/art/{sheet}.txt").read_text(encoding="utf-8")
    return [line.split() for line in text.splitlines() if not line.startswith(";")]
