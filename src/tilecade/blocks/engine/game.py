"""One player's game: the order in which things happen, frame by frame."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from . import controls, events
from .board import Board
from .chance import HOLE_STREAM, PIECE_STREAM, stream
from .controls import Handling, Keys, frames_in
from .events import Event
from .falling import FallingPiece
from .garbage import Garbage
from .pieces import NORTH
from .queue import Queue
from .rules import AT_ONCE, Rules
from .scoring import Lock, Tally

if TYPE_CHECKING:
    from collections.abc import Sequence

    from .pieces import Cells

# Gravity is timed in thirds of a microsecond, in which a frame is a whole number too.
_MICROSECOND: Final = 3
_FRAME: Final = 50000

_ENDINGS: Final = {
    controls.GIVE_UP: events.GAVE_UP,
    controls.SURVIVE: events.SURVIVED,
    controls.CUT_OFF: events.CUT_OFF,
}
_BLINK_FRAMES: Final = 4
_CLASSIC_SOFT_DROP: Final = 20
_GARBAGE_DELAY_FRAMES: Final = 30
_MOST_ROWS_RISING: Final = 10
_PLACING_FRAMES: Final = 30


class Game:
    def __init__(
        self,
        rules: Rules,
        seed: int,
        handling: Handling | None = None,
        *,
        level: int = 0,
        levels_rise: bool = True,
        countdown: int = 0,
        grey_rows: int = 0,
        messiness: int = 0,
        undoable: bool = False,
    ) -> None:
        self.rules = rules
        self.handling = handling or Handling()
        self.board = Board(rules.width, rules.height)
        self.queue = Queue(rules.randomiser, stream(seed, PIECE_STREAM))
        self.garbage = Garbage(rules.width, stream(seed, HOLE_STREAM), messiness)
        self.tally = Tally()
        self.keys = Keys(self.handling)
        self.piece: FallingPiece | None = None
        self.held = 0
        self.hold_used = False
        self.level = max(level, rules.first_level)
        self.ending: str = events.PLAYING
        self.countdown = countdown  # frames until the first piece
        self.frames = 0  # since the first piece
        self.presses = 0
        self.full_rows: list[int] = []  # still on the board, during the clear delay
        self._levels_rise = levels_rise
        self._undoable = undoable
        # For undo. Each such position has the one before it in turn, so copies share them all.
        self._before_piece: Game | None = None
        self._row_time = rules.microseconds_a_row(self.level) * _MICROSECOND
        self._fall_time = 0
        self._soft_drop_frame = 0  # from which a held down key speeds up gravity
        self._delay = 0  # frames until full rows go, or until the next piece
        self._rows_to_rise = 0
        self._events: list[Event] = []
        for _ in range(grey_rows):
            self.board.raise_grey_row(self.garbage.move_hole())
        if not countdown:
            self._next_piece()

    def step(self, inputs: Sequence[int] = ()) -> list[Event]:
        """Run one frame: key repeats first, then `inputs` in order, then time."""
        self._events = []
        self._repeat(self.keys.advance())
        for code in inputs:
            if code > controls.GARBAGE:
                self.receive(code - controls.GARBAGE)
            elif code & controls.RELEASE:
                self.keys.release(code - controls.RELEASE)
            else:
                self._press(code)
        if not self.ending:
            self._pass_time()
        return self._events

    def place(self, kind: int, orientation: int, x: int, y: int, spin: int) -> list[Event]:
        """Lock a piece where it is known to be able to go, and run on to the next one.

        Another kind than the one in play comes by way of hold. Half a second passes.
        """
        self._events = []
        piece = self.piece
        if piece:
            if piece.kind != kind:
                piece.kind = self._swap(piece.kind)
            piece.orientation, piece.x, piece.y, piece.spin = orientation, x, y, spin
            self.frames += _PLACING_FRAMES
            self._lock(piece)
        while not (self.piece or self.ending):
            self._pass_time()
        return self._events

    def arrange(self, board: Board, kinds: list[int], held: int) -> None:
        """Set up a position during the countdown. The seed's pieces follow `kinds`."""
        self.board = board
        self.queue.put_first(kinds)
        self.held = held

    def receive(self, rows: int) -> None:
        """Queue an opponent's attack."""
        delay = _GARBAGE_DELAY_FRAMES if self.rules.modern else 0
        self.garbage.add(rows, self.frames + delay)
        self._emit(events.RECEIVED, rows)

    def end(self, ending: str) -> None:
        self._remove_full_rows()
        self.piece = None
        self.ending = ending

    def is_20g(self) -> bool:
        """Say whether gravity lands a piece at once."""
        return self._row_time == AT_ONCE

    def piece_cells(self) -> Cells:
        return self.piece.cells() if self.piece else ()

    def blinking_rows(self) -> list[int]:
        """Return the full rows, in the lit half of their blink."""
        return self.full_rows if self._delay // _BLINK_FRAMES % 2 else []

    def copy(self) -> Game:
        twin = self._copy_position()
        twin.keys = self.keys.copy()
        twin.piece = self.piece.copy_onto(twin.board) if self.piece else None
        twin.hold_used = self.hold_used
        twin.ending = self.ending
        twin.countdown = self.countdown
        twin.frames = self.frames
        twin.presses = self.presses
        twin.full_rows = self.full_rows
        twin._levels_rise = self._levels_rise
        twin._undoable = self._undoable
        twin._before_piece = self._before_piece
        twin._fall_time = self._fall_time
        twin._soft_drop_frame = self._soft_drop_frame
        twin._delay = self._delay
        twin._rows_to_rise = self._rows_to_rise
        return twin

    # Keys

    def _press(self, action: int) -> None:
        if action == controls.UNDO:
            self._undo()
        elif self.ending:
            return
        elif action in _ENDINGS:
            self.end(_ENDINGS[action])
        elif action in self.rules.actions:
            self.keys.press(action)
            if self.piece:
                self.presses += 1
                self._act(self.piece, action)
                self._settle()

    def _act(self, piece: FallingPiece, action: int) -> None:
        if action <= controls.RIGHT:
            self._shift(piece)
        elif action == controls.DOWN:
            self._restart_soft_drop()
            if not self._fall(piece) and not self.rules.modern:
                self._lock(piece)
        elif action == controls.DROP:
            self._hard_drop(piece)
        elif action == controls.HOLD:
            self._hold(piece.kind)
        elif piece.turn(controls.QUARTERS[action], self.rules):
            self._emit(events.TURNED, piece.spin)

    def _repeat(self, repeats: int) -> None:
        self._settle()
        piece = self.piece
        while repeats and piece and piece is self.piece and self._shift(piece):
            self._settle()
            repeats -= 1

    def _shift(self, piece: FallingPiece) -> bool:
        shifted = piece.shift(self.keys.direction)
        if shifted:
            self._emit(events.SHIFTED)
        return shifted

    def _hard_drop(self, piece: FallingPiece) -> None:
        rows = 0
        while piece.fall():
            rows += 1
        if self.rules.modern:
            self.tally.score += 2 * rows
        self._emit(events.HARD_DROPPED, rows)
        self._lock(piece)

    def _hold(self, kind: int) -> None:
        if not self.hold_used:
            self._spawn(self._swap(kind))

    def _swap(self, kind: int) -> int:
        """Put a piece in hold, and return the one that comes instead."""
        incoming = self.held or self.queue.take()
        self.held = kind
        self.hold_used = True
        self._emit(events.HELD)
        return incoming

    def _restart_soft_drop(self) -> None:
        """A press is one row. The classic key then waits like a sideways one, for single steps."""
        wait = 0 if self.rules.modern else frames_in(self.handling.das)
        self._soft_drop_frame = self.frames + 1 + wait
        self._fall_time = 0

    def _gravity_factor(self) -> int:
        if not self.keys.is_down(controls.DOWN) or self.frames < self._soft_drop_frame:
            return 1
        return (self.handling.soft_drop or 1) if self.rules.modern else _CLASSIC_SOFT_DROP

    # Time

    def _settle(self) -> None:
        """Do all that takes no time: instant gravity, sliding, and locking when out of resets."""
        modern = self.rules.modern
        while piece := self.piece:
            if modern and piece.must_lock():
                self._lock(piece)
            elif not (
                (self._row_time == AT_ONCE and self._fall(piece))
                or (self.keys.slides() and self._shift(piece))
                or (modern and self._drops_at_once() and self._fall(piece))
            ):
                return

    def _drops_at_once(self) -> bool:
        return self.handling.soft_drop == controls.INFINITE and self.keys.is_down(controls.DOWN)

    def _pass_time(self) -> None:
        if self.countdown:
            self.countdown -= 1
            if not self.countdown:
                self._next_piece()
            return
        if self.piece:
            self._apply_gravity(self.piece)
        else:
            self._delay -= 1
            if not self._delay and self.full_rows:
                self._finish_lock()
            elif not self._delay:
                self._next_piece()
        self.frames += 1

    def _apply_gravity(self, piece: FallingPiece) -> None:
        modern = self.rules.modern
        if modern and piece.is_grounded():
            piece.rested += 1
            self._settle()
        else:
            self._fall_time += _FRAME * self._gravity_factor()
        while piece is self.piece and self._fall_time >= self._row_time != AT_ONCE:
            self._fall_time -= self._row_time
            if self._fall(piece):
                self._settle()
            elif modern:
                break
            else:
                self._lock(piece)
        if modern and piece.is_grounded():
            self._fall_time = 0

    def _fall(self, piece: FallingPiece) -> bool:
        fell = piece.fall()
        if fell and self.keys.is_down(controls.DOWN):
            self._emit(events.SOFT_DROPPED)
            if self.rules.modern:
                self.tally.score += 1
        return fell

    # From one piece to the next

    def _lock(self, piece: FallingPiece) -> None:
        rules, board = self.rules, self.board
        cells = piece.cells()
        board.place(cells)
        self.piece = None
        self.hold_used = False
        if rules.modern and piece.bottom() >= rules.visible:
            self.end(events.LOCK_OUT)
            return
        self.full_rows = board.full_rows()
        perfect = rules.modern and len(self.full_rows) > 0 and board.has_only_full_rows()
        lock = Lock(cells, self.full_rows, piece.spin, perfect)
        self._score(lock)
        self._exchange_garbage(lock)
        if self.full_rows:
            modern_delay = frames_in(self.handling.clear_delay)
            self._delay = modern_delay if rules.modern else rules.blink_frames
        if not self._delay:
            self._finish_lock()

    def _score(self, lock: Lock) -> None:
        if self.rules.modern:
            self.tally.count_modern(lock, self.level)
        else:
            self.tally.count_classic(lock, self.level)
        for y in lock.rows:
            if self.board.has_grey(y):
                self.tally.grey_lines += 1
        self._events.append(Event(events.LOCKED, 0, lock))
        earned = self.rules.first_level + self.tally.lines // self.rules.lines_a_level
        if self._levels_rise and earned > self.level:
            self.level = earned
            self._row_time = self.rules.microseconds_a_row(earned) * _MICROSECOND
            self._emit(events.LEVELLED_UP)

    def _exchange_garbage(self, lock: Lock) -> None:
        sent = lock.attack
        if sent and self.rules.modern:
            sent = self.garbage.cancel(sent)
        if sent:
            self._emit(events.SENT, sent)
        # Counted now, so that rows which arrive during the clear delay wait for the next piece.
        self._rows_to_rise = self.garbage.ready(self.frames)
        if self._rows_to_rise and self.rules.modern:
            self._rows_to_rise = 0 if lock.rows else min(self._rows_to_rise, _MOST_ROWS_RISING)

    def _finish_lock(self) -> None:
        self._remove_full_rows()
        if self._rows_to_rise:
            self._emit(events.RAISED, self._rows_to_rise)
            for _ in range(self._rows_to_rise):
                if not self.board.raise_grey_row(self.garbage.take_row()):
                    self.end(events.PUSH_OUT)
                    return
        if self.rules.top_row_loses and self.board.stack_height >= self.rules.visible:
            self.end(events.TOP_ROW)
            return
        self._delay = frames_in(self.handling.entry_delay) if self.rules.modern else 0
        if not self._delay:
            self._next_piece()

    def _remove_full_rows(self) -> None:
        if self.full_rows:
            for gone, y in enumerate(self.full_rows):
                self.board.remove_row(y - gone)
            self.full_rows = []
            self._emit(events.CLEARED)

    def _next_piece(self) -> None:
        if self._undoable:
            position = self._copy_position()
            position._before_piece = self._before_piece
            self._before_piece = position
        kind = self.queue.take()
        early = self.handling.initial_actions
        if early and self.keys.is_down(controls.HOLD):
            self._hold(kind)
        else:
            self._spawn(kind)
        if early:
            for action in (controls.ROTATE, controls.ROTATE_BACK, controls.HALF_TURN):
                if self.piece and self.keys.is_down(action):
                    self._act(self.piece, action)
        self._settle()

    def _spawn(self, kind: int) -> None:
        x, y = self.rules.spawn(kind)
        if not self.board.fits(kind, NORTH, x, y):
            self.end(events.BLOCK_OUT)
            return
        self.piece = FallingPiece(self.board, kind, x, y)
        if self.rules.modern:
            self.piece.fall()
        self._restart_soft_drop()
        if self.handling.das_cut and (self.tally.pieces or self.held):
            self.keys.cut()

    # Undo

    def _undo(self) -> None:
        """Take back the last piece that locked. The clock and the keys go on."""
        position = self._before_piece
        if position is None:
            return
        unplayed = self.piece or (self.ending == events.BLOCK_OUT and not self.hold_used)
        if unplayed:
            position = position._before_piece or position
        self._take_position(position)
        self._before_piece = position._before_piece
        self.ending = events.PLAYING
        self.hold_used = False
        self.full_rows = []
        self._delay = 0
        self._emit(events.UNDONE)
        self._next_piece()

    def _copy_position(self) -> Game:
        twin = Game(self.rules, 0, self.handling, countdown=1)
        twin._take_position(self)
        return twin

    def _take_position(self, other: Game) -> None:
        """Take all that carries over from one piece to the next."""
        self.board = other.board.copy()
        self.queue = other.queue.copy()
        self.garbage = other.garbage.copy()
        self.tally = other.tally.copy()
        self.held = other.held
        self.level = other.level
        self._row_time = other._row_time

    def _emit(self, kind: int, amount: int = 0) -> None:
        self._events.append(Event(kind, amount))
