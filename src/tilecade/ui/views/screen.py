"""What a face is asked to draw. Views are values: an equal view needs no new picture."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from tilecade.ui.views.blocks import BoardView, MatchView
from tilecade.ui.views.chips import LevelView
from tilecade.ui.views.map import MapView
from tilecade.ui.views.plot import Plot

if TYPE_CHECKING:
    from tilecade.ui.views.editor import EditorView

FIELD_COLUMNS = 54  # of a FIELD that wraps


class RowKind(Enum):
    ACTION = auto()  # (label,) or (label, detail): chosen with Enter
    CHOICE = auto()  # (label, value): changed with left and right
    FIELD = auto()  # (label, text): typed into
    RECORD = auto()  # a table row that can be chosen
    FACT = auto()  # a table row that cannot
    HEADING = auto()  # a table's column titles, or (title,) above a group of rows
    TEXT = auto()  # (paragraph,), to be wrapped; ("",) leaves a gap
    PLOT = auto()  # ("",), with a `plot`


@dataclass(frozen=True, slots=True)
class Row:
    """One line of a page. Neighbouring HEADING, RECORD and FACT rows line up as a table."""

    kind: RowKind
    cells: tuple[str, ...]
    fraction: float | None = None  # how full a CHOICE's slider is, if it has one
    marked: bool = False  # stands out, like a score just made
    cursor: int | None = None  # how many of a FIELD's characters are before it; None for all
    all_selected: bool = False  # typing replaces a FIELD's text
    plot: Plot | None = None
    typed: str = ""  # all of a FIELD's text, of which its cell may show only a part, or stars
    secret: bool = False  # a FIELD is a password

    @property
    def wraps(self) -> bool:
        """A FIELD with no label takes the page's width, and as many lines as it needs."""
        return self.kind is RowKind.FIELD and not self.cells[0]


@dataclass(frozen=True, slots=True)
class KeyHint:
    key: str
    does: str


@dataclass(frozen=True, slots=True)
class Button:
    """What a finger holds in place of a key."""

    key: str
    label: str
    # The left thumb has "left", "right", "up", "down" and "corner". The right has "a" (the
    # largest), "b" and "c". With no place it is in a bar, out of their way.
    place: str = ""
    icon: str = ""  # shown instead of the label; the four ways have theirs already


@dataclass(frozen=True, slots=True)
class QrCode:
    rows: tuple[bytes, ...]  # 1 for each dark module; the quiet zone is included


@dataclass(frozen=True, slots=True)
class Page:
    """A menu, list or message. It scrolls to keep the selected row in sight."""

    title: str
    rows: tuple[Row, ...]
    selected: int | None = None
    help: str = ""  # a sentence or two about the selected row
    logo: bool = False  # the title is the program's own, and is drawn large
    aside: BoardView | MapView | QrCode | None = None  # drawn beside the rows where there is room
    copied: str = ""  # goes to the clipboard as the page appears
    takes_text: bool = False  # typing does something, though no row is a field


@dataclass(frozen=True, slots=True)
class Transport:
    """The bar under a replay."""

    fraction: float
    label: str  # such as "0:12 / 1:30  2x  paused"


@dataclass(frozen=True, slots=True)
class Display:
    """The settings that change how things are drawn."""

    colour_blind: bool = False
    full_screen: bool = False
    tileset: str = ""  # the path of the player's own, for the puzzle game


@dataclass(frozen=True, slots=True)
class View:
    """The whole screen: a game, a page, or a page over a game."""

    game: MatchView | LevelView | None = None
    page: Page | None = None
    transport: Transport | None = None
    hints: tuple[KeyHint, ...] = ()  # most useful first; the rest go where there is no room
    buttons: tuple[Button, ...] = ()  # for a screen that is touched, in place of the hints
    notice: str = ""  # a passing message of up to a few lines, such as a failed save
    display: Display = Display()
    editor: "EditorView | None" = None  # in place of a game, and only in a window

    @property
    def message(self) -> str:
        """What to show over everything else: the notice, or else an urgent caption."""
        if not self.notice and isinstance(self.game, MatchView) and self.game.urgent:
            return self.game.caption
        return self.notice
