"""What a face needs to draw the editor."""

from dataclasses import dataclass
from enum import Enum, auto

from tilecade.chips.editing import Layer
from tilecade.chips.editing.cells import Spot
from tilecade.chips.editing.foresight import Passage
from tilecade.chips.model.level import Level
from tilecade.ui.views.map import MapView

Corners = tuple[Spot, Spot]  # the top left cell and the bottom right one


class Tool(Enum):
    """The value is the command that takes it up."""

    PENCIL = "pencil"
    LINE = "line"
    BOX = "box"
    FILL = "fill"
    PATH = "path"
    PICK = "pick"
    SELECT = "select"
    WIRE = "wire"
    ORDER = "order"


class NoteKind(Enum):
    PLAIN = auto()
    GOOD = auto()
    WARNING = auto()
    ERROR = auto()


@dataclass(frozen=True, slots=True)
class Note:
    text: str
    kind: NoteKind = NoteKind.PLAIN
    cell: Spot | None = None

    @property
    def sentence(self) -> str:
        return self.text if self.text.endswith("?") else f"{self.text}."


@dataclass(frozen=True, slots=True)
class Workspace:
    """The map, and the work in hand on it."""

    level: Level  # as it will be if the button is let go now
    tool: Tool
    tile: int
    layer: Layer
    cursor: Spot | None = None
    ghost: bool = False  # the tile is shown under the cursor
    selection: Corners | None = None
    loose_wire: tuple[Spot, Spot] | None = None


@dataclass(frozen=True, slots=True)
class Walk:
    """The solver's route, and how far the designer has stepped along it."""

    route: tuple[Spot, ...] = ()
    step: int = 0
    moment: MapView | None = None  # the game at that step


@dataclass(frozen=True, slots=True)
class Report:
    """What is known about the level."""

    findings: tuple[Note, ...] = ()
    runs: tuple[Note, ...] = ()  # one for each ruleset that can play it
    solver: Note = Note("")
    walk: Walk = Walk()
    monster_paths: tuple[tuple[Spot, ...], ...] = ()


@dataclass(frozen=True, slots=True)
class EditorView:
    workspace: Workspace
    report: Report
    file_name: str
    modified: bool
    position: str  # such as "Level 2 of 10"
    ruleset: str
    status: tuple[str, str]  # a heading and a sentence, about what the mouse is on
    hovered: tuple[str, int] | None = None  # the command that a click would give, and its value
    disabled: frozenset[str] = frozenset()  # commands
    spotlight: Spot | None = None  # a cell to ring, and to bring into sight
    own_page: int = 0  # of the pack's own things; past the last, they come round again
    passages: tuple[Passage, ...] = ()  # through the teleport under the mouse
