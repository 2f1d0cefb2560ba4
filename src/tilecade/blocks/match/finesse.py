"""Finesse: whether each piece was placed with the fewest sideways and turn presses."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from tilecade.blocks.engine import events
from tilecade.blocks.engine.board import Board
from tilecade.blocks.engine.controls import (
    DROP,
    HALF_TURN,
    HOLD,
    LEFT,
    QUARTERS,
    REDO,
    RELEASE,
    RIGHT,
    UNDO,
)
from tilecade.blocks.engine.falling import FallingPiece
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import KIND
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.engine.scoring import Lock

Outline = frozenset[tuple[int, int]]  # a piece's cells, lowered to the floor

_SIDEWAYS = {LEFT: -1, RIGHT: 1}
_COUNTED = (*_SIDEWAYS, *QUARTERS)
_CAUSES = {events.HARD_DROPPED: (DROP,), events.HELD: (HOLD,), events.UNDONE: (UNDO, REDO)}
_LARGEST_BOX = 4


class Press(NamedTuple):
    action: int
    held: bool = False  # until the piece is at the wall


class Fault(NamedTuple):
    cells: tuple[tuple[int, int, int], ...]
    presses: int
    fewest: tuple[Press, ...]
    pieces: int  # that had locked before it


def fewest_presses(
    rules: Rules, kind: int, cells: Iterable[tuple[int, int]], half_turns: bool = False
) -> tuple[Press, ...] | None:
    """On an empty field, or None if only a stack could bring the piece there."""
    return _shortest_ways(rules, kind, half_turns).get(_outline(list(cells)))


class _Mark(NamedTuple):
    """How things stood when a piece appeared."""

    rows: tuple[int, ...]
    judged: int = 0
    faults: int = 0
    pieces: int = 0  # locked by then
    earlier: "_Mark | None" = None  # a chain, which copies share


class Finesse:
    """Follows a game that gets no grey rows."""

    def __init__(self, game: Game, keeps_faults: bool = False) -> None:
        """Unless it `keeps_faults`, one is taken back with its piece."""
        self._keeps_faults = keeps_faults
        self._mark = _Mark(tuple(game.board.rows))
        self._undone: list[_Mark] = []
        self._presses: list[int] = []
        self._had_piece = game.piece is not None
        self.fault: Fault | None = None  # of the latest piece, or the first in a frame

    @property
    def judged(self) -> int:
        return self._mark.judged

    @property
    def faults(self) -> int:
        return self._mark.faults

    def copy(self) -> "Finesse":
        twin = copy.copy(self)
        twin._presses = self._presses[:]
        twin._undone = self._undone[:]
        return twin

    def note(self, game: Game, inputs: Sequence[int], happened: Sequence[events.Event]) -> None:
        """Take in a frame, in which a quick hand may have dealt with several pieces."""
        left = iter(inputs if self._had_piece else ())
        faults = []
        for index, event in enumerate(happened):
            if causes := _CAUSES.get(event.kind):
                self._count(_until(causes, left))
            if event.lock:
                if happened[index - 1].kind != events.HARD_DROPPED:
                    self._count(left)
                faults.append(self._judge(game, event.lock))
                self.fault = next(filter(None, faults), None)
            elif event.kind == events.UNDONE:
                self._go_to(event.amount)
            if event.kind in (events.LOCKED, events.HELD, events.UNDONE):
                self._presses = []
        self._count(left)
        self._had_piece = game.piece is not None
        if inputs and game.piece:
            self._join_repeats(game, game.piece, inputs)

    def _count(self, inputs: Iterable[int]) -> None:
        self._presses += [code for code in inputs if code in _COUNTED]

    def _join_repeats(self, game: Game, piece: FallingPiece, inputs: Sequence[int]) -> None:
        """Most terminals report a held key as taps of no length. To the wall, they are one."""
        for key, direction in _SIDEWAYS.items():
            if key in inputs and key + RELEASE in inputs:
                beside = (x + direction for x, _, _ in piece.cells())
                at_wall = any(not 0 <= x < game.rules.width for x in beside)
                while at_wall and self._presses[-2:] == [key, key]:
                    self._presses.pop()

    def _go_to(self, pieces: int) -> None:
        """Follow an undo or a redo."""
        mark = self._mark
        while mark.earlier and mark.pieces > pieces:
            self._undone.append(mark)
            mark = mark.earlier
        while self._undone and mark.pieces < pieces:
            mark = self._undone.pop()
        if self._keeps_faults:
            mark = mark._replace(judged=self.judged, faults=self.faults)
        self._mark = mark

    def _judge(self, game: Game, lock: Lock) -> Fault | None:
        before, judged, faults, pieces, _ = self._mark
        cells = [(x, y) for x, y, _ in lock.cells]
        # A player who keeps to quarter turns is not held to what a half turn would save.
        half_turns = HALF_TURN in self._presses
        fewest = fewest_presses(game.rules, lock.cells[0][2] & KIND, cells, half_turns)
        is_tucked = any(row >> x & 1 for x, y in cells for row in before[y:])
        fault = None
        if fewest is not None and not is_tucked and not game.is_20g():
            judged += 1
            if len(self._presses) > len(fewest):
                fault, faults = Fault(lock.cells, len(self._presses), fewest, pieces), faults + 1
        rows = list(before)
        for x, y in cells:
            rows[y] |= 1 << x
        kept = (row for y, row in enumerate(rows) if y not in lock.rows)
        self._mark = _Mark((*kept, *[0] * len(lock.rows)), judged, faults, pieces + 1, self._mark)
        self._undone = []
        return fault


@lru_cache(maxsize=64)
def _shortest_ways(rules: Rules, kind: int, half_turns: bool) -> dict[Outline, tuple[Press, ...]]:
    # Half-way down, where neither the top nor the floor is in the way of a turn.
    board = Board(rules.width, 5 * _LARGEST_BOX, rules.shapes)
    start = FallingPiece(rules, board, kind, rules.spawns[kind][0], 2 * _LARGEST_BOX)
    keys = [key for key in _COUNTED if key in rules.actions and (half_turns or key != HALF_TURN)]
    ways: dict[Outline, tuple[Press, ...]] = {}
    seen = set()
    reached: list[tuple[FallingPiece, tuple[Press, ...]]] = [(start, ())]
    for piece, way in reached:  # which grows, breadth first
        if (piece.orientation, piece.x) not in seen:
            seen.add((piece.orientation, piece.x))
            ways.setdefault(_outline([(x, y) for x, y, _ in piece.cells()]), way)
            reached += [(moved, (*way, press)) for press, moved in _presses_on(piece, board, keys)]
    return ways


def _presses_on(
    piece: FallingPiece, board: Board, keys: Sequence[int]
) -> Iterator[tuple[Press, FallingPiece]]:
    for key in keys:
        moved = piece.copy_onto(board)
        if key in QUARTERS:
            if moved.turn(QUARTERS[key]):
                yield Press(key), moved
        elif moved.shift(_SIDEWAYS[key]):
            yield Press(key), moved.copy_onto(board)
            while moved.shift(_SIDEWAYS[key]):
                pass
            yield Press(key, held=True), moved


def _outline(cells: Sequence[tuple[int, int]]) -> Outline:
    bottom = min(y for _, y in cells)
    return frozenset((x, y - bottom) for x, y in cells)


def _until(causes: Sequence[int], inputs: Iterator[int]) -> Iterator[int]:
    return takewhile(lambda code: code not in causes, inputs)
