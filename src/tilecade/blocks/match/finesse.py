"""Finesse: whether each piece was placed with the fewest sideways and turn presses."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from tilecade.blocks.engine import events
from tilecade.blocks.engine.board import Board
from tilecade.blocks.engine.controls import DROP, HALF_TURN, HOLD, LEFT, QUARTERS, RIGHT, UNDO
from tilecade.blocks.engine.falling import FallingPiece
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import KIND
from tilecade.blocks.engine.scoring import Lock
from tilecade.blocks.rules.rule_sets import usual_rules

Outline = frozenset[tuple[int, int]]  # a piece's cells, lowered to the floor

_COUNTED = (LEFT, RIGHT, *QUARTERS)
_CAUSES = {events.HARD_DROPPED: DROP, events.HELD: HOLD, events.UNDONE: UNDO}


def fewest_presses(kind: int, cells: Iterable[tuple[int, int]], half_turns: bool = False) -> int:
    """On an empty field. A tap, a hold to the wall and a turn are one press each."""
    return _minima(kind, half_turns)[_outline(list(cells))]


class _Mark(NamedTuple):
    """How things stood when a piece appeared."""

    rows: tuple[int, ...]
    judged: int = 0
    faults: int = 0
    pieces: int = 0  # locked by then
    earlier: "_Mark | None" = None  # a chain, which copies share


class Finesse:
    """Follows a modern game that gets no grey rows."""

    def __init__(self, game: Game) -> None:
        self._mark = _Mark(tuple(game.board.rows))
        self._presses: list[int] = []
        self._had_piece = game.piece is not None

    @property
    def judged(self) -> int:
        return self._mark.judged

    @property
    def faults(self) -> int:
        return self._mark.faults

    def copy(self) -> "Finesse":
        twin = copy.copy(self)
        twin._presses = self._presses[:]
        return twin

    def note(self, game: Game, inputs: Sequence[int], happened: Sequence[events.Event]) -> None:
        """Take in a frame, in which a quick hand may have dealt with several pieces."""
        left = iter(inputs if self._had_piece else ())
        kinds = [event.kind for event in happened]
        for index, event in enumerate(happened):
            if event.kind in _CAUSES:
                self._count(takewhile(_CAUSES[event.kind].__ne__, left))
            if event.lock:
                if kinds[index - 1] != events.HARD_DROPPED:
                    self._count(left)
                self._judge(event.lock)
            elif event.kind == events.UNDONE:
                self._take_back(game.tally.pieces, kinds[index + 1 :])
            if event.kind in (events.LOCKED, events.HELD, events.UNDONE):
                self._presses = []
        self._count(left)
        self._had_piece = game.piece is not None

    def _count(self, inputs: Iterable[int]) -> None:
        self._presses += [code for code in inputs if code in _COUNTED]

    def _take_back(self, pieces_at_the_end: int, later: list[int]) -> None:
        pieces = pieces_at_the_end - later.count(events.LOCKED) + later.count(events.UNDONE)
        while self._mark.earlier and self._mark.pieces > pieces:
            self._mark = self._mark.earlier

    def _judge(self, lock: Lock) -> None:
        before, judged, faults, pieces, _ = self._mark
        cells = [(x, y) for x, y, _ in lock.cells]
        if not any(row >> x & 1 for x, y in cells for row in before[y:]):
            # A player who keeps to quarter turns is not held to what a half turn would save.
            fewest = fewest_presses(lock.cells[0][2] & KIND, cells, HALF_TURN in self._presses)
            judged, faults = judged + 1, faults + (len(self._presses) > fewest)
        rows = list(before)
        for x, y in cells:
            rows[y] |= 1 << x
        kept = (row for y, row in enumerate(rows) if y not in lock.rows)
        self._mark = _Mark((*kept, *[0] * len(lock.rows)), judged, faults, pieces + 1, self._mark)


@cache
def _minima(kind: int, half_turns: bool) -> dict[Outline, int]:
    rules = usual_rules()
    board = Board(rules.width, rules.height, rules.shapes)
    minima: dict[Outline, int] = {}
    seen = set()
    reached = [(FallingPiece(rules, board, kind, *rules.spawns[kind]), 0)]
    for piece, presses in reached:  # which grows, breadth first
        if (piece.orientation, piece.x) not in seen:
            seen.add((piece.orientation, piece.x))
            minima.setdefault(_outline([(x, y) for x, y, _ in piece.cells()]), presses)
            reached += [(moved, presses + 1) for moved in _one_press_on(piece, board, half_turns)]
    return minima


def _one_press_on(piece: FallingPiece, board: Board, half_turns: bool) -> Iterator[FallingPiece]:
    for direction in (-1, 1):
        tapped, held = piece.copy_onto(board), piece.copy_onto(board)
        tapped.shift(direction)
        while held.shift(direction):
            pass
        yield from (tapped, held)
    for key, quarters in QUARTERS.items():
        turned = piece.copy_onto(board)
        if (half_turns or key != HALF_TURN) and turned.turn(quarters):
            yield turned


def _outline(cells: Sequence[tuple[int, int]]) -> Outline:
    bottom = min(y for _, y in cells)
    return frozenset((x, y - bottom) for x, y in cells)
