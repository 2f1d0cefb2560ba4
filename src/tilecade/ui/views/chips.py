"""What a face needs to draw a level. Places are in cells, x to the east and y to the south."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from tilecade.text import wrap
from tilecade.ui.views.map import MapView, Overlay, camera_corner

CURSOR = "|"


@dataclass(frozen=True, slots=True)
class Status:
    number: int
    title: str
    ruleset: str  # "MS" or "Lynx"
    seconds: int | None  # None if the level is untimed
    hurry: bool
    chips: int
    items: tuple[int, ...]  # how many of each of the eight keys and boots, by tile - BLUE_KEY
    tags: tuple[str, ...] = ()  # up to three short words, such as "REWIND" or "ASSISTED"
    own_items: tuple[tuple[int, int], ...] = ()  # the code and count of each new item that is held
    clock: str = ""  # the exact time, to show in place of the seconds


class Tone(Enum):
    PLAIN = auto()
    HINT = auto()
    BAD = auto()


@dataclass(frozen=True, slots=True)
class Card:
    """Words over or beside the map that leave the player in sight: a title, a hint, a death."""

    title: str
    paragraphs: tuple[str, ...]  # a hint may be 254 characters
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True, slots=True)
class LegendEntry:
    tile: int
    name: str
    about: str


@dataclass(frozen=True, slots=True)
class Legend:
    """What the things in a level are. It takes the panel's place."""

    entries: tuple[LegendEntry, ...]
    selected: int = 0

    @property
    def position(self) -> str:
        return f"{self.selected + 1} of {len(self.entries)}"

    def in_sight(self, heights: Sequence[int], room: int) -> range:
        """Return the page of entries that holds the selected one."""
        first, used = 0, 0
        for index, height in enumerate(heights):
            if used and used + height > room:
                if index > self.selected:
                    return range(first, index)
                first, used = index, 0
            used += height
        return range(first, len(heights))


@dataclass(frozen=True, slots=True)
class Sheet:
    """A route's moves, with how it ends."""

    verdict: str
    done: str
    ahead: str
    facts: str

    def lines(self, columns: int, most: int) -> list[tuple[str, str]]:
        """Return those around the cursor. Each is what is done, and then what is ahead."""
        room = columns * most
        done = self.done[max(0, len(self.done) - 2 * room) // room * room :]  # so it seldom reflows
        lines = wrap(f"{done}{CURSOR}{self.ahead[:room]}", columns)
        at = next(index for index, line in enumerate(lines) if CURSOR in line)
        first = max(0, min(at - most // 2, len(lines) - most))
        cuts = (
            (line, len(line) if index < at else max(0, line.find(CURSOR)))
            for index, line in enumerate(lines[first : first + most], first)
        )
        return [(line[:cut], line[cut:]) for line, cut in cuts]


@dataclass(frozen=True, slots=True)
class LevelView:
    map: MapView
    focus: tuple[float, float]  # the cell to keep in the middle: the player's, as a rule
    status: Status
    whole_map: bool = False  # show as much as fits, instead of VIEW_CELLS each way
    card: Card | None = None
    legend: Legend | None = None
    sheet: Sheet | None = None  # in the card's place
    overlay: Overlay | None = None

    def corner(self, columns: float, rows: float) -> tuple[float, float]:
        """Return the top left of a view of that size. The camera stops at the map's edges."""
        return camera_corner(self.focus, columns, rows)
