"""What a face needs to draw a level. Places are in cells, x to the east and y to the south."""

from dataclasses import dataclass
from enum import Enum, auto

from tilecade.ui.views.map import MapView, camera_corner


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
class LevelView:
    map: MapView
    focus: tuple[float, float]  # the cell to keep in the middle: the player's, as a rule
    status: Status
    whole_map: bool = False  # show as much as fits, instead of VIEW_CELLS each way
    card: Card | None = None

    def corner(self, columns: float, rows: float) -> tuple[float, float]:
        """Return the top left of a view of that size. The camera stops at the map's edges."""
        return camera_corner(self.focus, columns, rows)
