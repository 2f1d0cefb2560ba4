"""What a face needs to draw a falling-blocks game.

Cells are the engine's bytes: `cell & KIND` is 0 (empty), a piece's kind or GREY, and the LINK
bits say which neighbours belong to the same piece (see `blocks.engine.pieces`). x grows to the
right and y upward, both from 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from tilecade.blocks.engine.pieces import NORTH
from tilecade.blocks.rules.shapes import SHAPES
from tilecade.ui.looks import Look

Cell = tuple[int, int, int]  # x, y, the cell's byte

MOST_CALLOUTS = 5
STEADY = 0.5  # the age at which a callout neither slides nor fades
_USUAL_SHAPES = tuple(shapes[NORTH] for shapes in SHAPES)


class EffectKind(Enum):
    LOCK = auto()  # the cells of a piece that has just settled
    DROP = auto()  # the cells that a hard drop fell through
    CLEAR = auto()  # the cells of rows that have just gone, where they were


@dataclass(frozen=True, slots=True)
class Effect:
    kind: EffectKind
    cells: tuple[Cell, ...]
    age: float  # from 0 to 1


@dataclass(frozen=True, slots=True)
class Callout:
    """Praise for a clear, such as "T-SPIN", "DOUBLE" or "3 COMBO": 12 characters at most."""

    text: str
    kind: int  # the kind of piece whose colour it takes, or 0 for plain
    age: float  # from 0 to 1


@dataclass(frozen=True, slots=True)
class Meter:
    """A figure with a panel of its own. With no bar it is drawn large, as a grade is."""

    label: str
    value: str
    fraction: float | None = None  # how full its bar is
    limit: str = ""  # what the bar ends at
    charged: bool = False


@dataclass(frozen=True, slots=True)
class BoardView:
    look: Look
    width: int
    height: int  # of the visible field
    rows: tuple[bytes, ...]  # settled cells, bottom first; an open top shows up to two more
    piece: tuple[Cell, ...] = ()  # may reach above `rows`
    ghost: tuple[Cell, ...] = ()
    hint: tuple[Cell, ...] = ()  # where the bot would put a piece
    lock_fraction: float = 0.0  # how much of the lock delay has gone
    hold: int | None = None  # a kind; 0 if hold is empty; None if the rules have no hold
    hold_used: bool = False
    previews: tuple[int, ...] = ()  # kinds, five at most; 0 leaves a slot empty
    shapes: tuple[tuple[Cell, ...], ...] = _USUAL_SHAPES  # by kind, for hold and the previews
    garbage_ready: int = 0  # waiting rows that rise after the next piece
    garbage_young: int = 0  # waiting rows that cannot rise yet
    blinking: tuple[int, ...] = ()  # full rows, while they are in the lit half of their blink
    lamps: bytes | None = None  # all the picture of a look with lamps: `blocks.engine.lamps`
    stats: tuple[tuple[str, str], ...] = ()  # up to 7 (label, value), most important first
    meters: tuple[Meter, ...] = ()
    name: str = ""  # the player's, in a match
    attacker: str = ""  # whose grey rows this board gets
    target: str = ""  # who gets this board's
    progress: float | None = None  # towards the goal of a race, from 0 to 1
    banner: str = ""  # large, over the field: "3", "GO", "WINNER"; 9 characters at most
    callouts: tuple[Callout, ...] = ()
    effects: tuple[Effect, ...] = ()
    shake: int = 0  # how far the field is jolted downward, from 0 to 3
    danger: bool = False  # the stack is near the top
    lost: bool = False

    def stats_beside(self, meters: tuple[Meter, ...]) -> tuple[tuple[str, str], ...]:
        """Return the figures that those meters do not show already."""
        if not meters:
            return self.stats
        shown = {meter.label for meter in meters}
        return tuple(stat for stat in self.stats if stat[0] not in shown)

    def role_for(self, ours: Sequence["BoardView"]) -> str:
        """Return what this player is to us: TARGET, ATTACKER, RIVAL for both, or nothing."""
        playing = [own for own in ours if not (own.lost or self.lost)]
        attacks = any(self.target == own.name for own in playing)
        if any(own.target == self.name for own in playing):
            return "RIVAL" if attacks else "TARGET"
        return "ATTACKER" if attacks else ""

    def concealed(self) -> "BoardView":
        """Return the same case and figures, with nothing in the field, hold or queue."""
        return BoardView(
            self.look,
            self.width,
            self.height,
            rows=tuple(bytes(len(row)) for row in self.rows),
            hold=None if self.hold is None else 0,
            previews=(0,) * len(self.previews),
            lamps=None if self.lamps is None else bytes(len(self.lamps)),
            shapes=self.shapes,
            stats=self.stats,
            meters=self.meters,
            name=self.name,
            attacker=self.attacker,
            target=self.target,
        )


@dataclass(frozen=True, slots=True)
class MatchView:
    caption: str  # such as "Sprint: clear 40 rows"
    boards: tuple[BoardView, ...]  # at full size, left to right: two at most, none for a watcher
    others: tuple[BoardView, ...] = ()  # the rest of a match of up to eight, in ring order
    urgent: bool = False  # the caption must not be missed, even where there is no room for it
    takes_clicks: bool = False  # on the cells of its only board
