"""One player's game: the order in which things happen, frame by frame."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from . import controls, events
from .board import Board
from .chance import HOLE_STREAM, PIECE_STREAM, stream
from .controls import TURNS, Handling, clear_frames, frames_in, keys_for
from .events import Event
from .falling import FallingPiece, initial_turn
from .garbage import MOST_ROWS_AN_ATTACK, Garbage
from .levels import SECTION, checks_passed, level_after_clear, level_after_piece
from .pieces import NORTH
from .queue import Queue
from .rules import AT_ONCE, BY_PIECES, FRAME, NO_LIMIT, PLAYERS, Rules, step_at
from .scoring import Lock, Tally
from .state import State

if TYPE_CHECKING:
    from collections.abc import Sequence

    from .pieces import Cells

_ENDINGS: Final = {
    controls.GIVE_UP: events.GAVE_UP,
    controls.SURVIVE: events.SURVIVED,
    controls.STOP: events.SURVIVED,
    controls.CUT_OFF: events.CUT_OFF,
}
_BLINK_FRAMES: Final = 4
PLACING_FRAMES: Final = 30
_FLOATING_ROW_TIME: Final = 60 * FRAME  # what the down key speeds up, when there is no gravity


class Game(State):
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
        super().__init__(
            Board(rules.width, rules.height, rules.shapes),
            Queue(rules, stream(seed, PIECE_STREAM)),
            Garbage(rules.width, stream(seed, HOLE_STREAM), messiness),
            Tally(),
        )
        self.rules = rules
        self.handling = handling or Handling()
        self.keys = keys_for(rules, self.handling)
        self.piece: FallingPiece | None = None
        self.hold_used = False
        self.level = self._start_level = max(level, rules.first_level)
        self.ending: str = events.PLAYING
        self.countdown = countdown  # frames until the first piece
        self.frames = 0  # since the first piece
        self.presses = 0
        self.full_rows: list[int] = []  # still on the board, during the clear delay
        self.floating = False  # time stands still for the piece, unless the down key is held
        self.row_time = rules.row_time(self.level)
        self._levels_rise = levels_rise
        self._undoable = undoable
        self._fall_time = 0
        self._soft_drop_frame = 0  # from which a held down key speeds up gravity
        self._soft_rows = 0
        self._delay = 0  # frames until full rows go, or until the next piece
        self._entry_delay = 0
        self._rows_to_rise = 0
        self._events: list[Event] = []
        for _ in range(grey_rows):
            self.board.raise_grey_row(self.garbage.move_hole())
        if not countdown:
            self._next_piece()

    def step(self, inputs: Sequence[int] = ()) -> list[Event]:
        """Run one frame: key repeats first, then `inputs` in order, then time."""
        self._events = []
        rules, keys = self.rules, self.keys
        repeats = 0 if rules.shared_charge and not self.piece else keys.advance()
        direction = keys.direction
        self._settle()
        if not rules.turns_first:
            self._repeat(repeats)
        for code in inputs:
            if code > controls.GARBAGE:
                self.receive(code - controls.GARBAGE)
            elif code & controls.RELEASE:
                keys.release(code - controls.RELEASE)
            elif self._press(code) and not (rules.turns_first and repeats):
                self._settle()
        if rules.turns_first and repeats:
            self._repeat(repeats if keys.direction == direction else 0)
            self._settle()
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
            self.frames += PLACING_FRAMES
            self._lock(piece)
        while not (self.piece or self.ending):
            self._pass_time()
        if self.rules.spawns_blindly and self.piece and not self.piece.fits():
            self._lock(self.piece)
        return self._events

    def arrange(self, board: Board, kinds: list[int], held: int) -> None:
        """Set up a position during the countdown. The seed's pieces follow `kinds`."""
        self.board = board
        self.queue.put_first(kinds)
        self.held = held

    def receive(self, rows: int) -> None:
        """Queue an opponent's attack."""
        self.garbage.add(rows, self.frames + self.rules.garbage_delay)
        self._emit(events.RECEIVED, rows)

    def end(self, ending: str) -> None:
        self._remove_full_rows()
        self.piece = None
        self.ending = ending

    def is_20g(self) -> bool:
        """Say whether gravity lands a piece at once."""
        return self.row_time == AT_ONCE

    def timers(self) -> tuple[int, ...]:
        """Return how far the next fall, and a delay, have got."""
        return self._fall_time, self._delay, self._rows_to_rise if self._delay else 0

    def piece_cells(self) -> Cells:
        return self.piece.cells() if self.piece else ()

    def blinking_rows(self) -> list[int]:
        """Return the full rows, in the lit half of their blink."""
        return self.full_rows if self._delay // _BLINK_FRAMES % 2 else []

    def copy(self) -> Game:
        twin = Game(self.rules, 0, self.handling, countdown=1)
        twin.take(self)
        twin.keys = self.keys.copy()
        twin.piece = self.piece.copy_onto(twin.board) if self.piece else None
        twin.hold_used = self.hold_used
        twin.ending = self.ending
        twin.countdown = self.countdown
        twin.frames = self.frames
        twin.presses = self.presses
        twin.full_rows = self.full_rows
        twin.floating = self.floating
        twin.row_time = self.row_time
        twin._start_level = self._start_level
        twin._levels_rise = self._levels_rise
        twin._undoable = self._undoable
        twin._fall_time = self._fall_time
        twin._soft_drop_frame = self._soft_drop_frame
        twin._soft_rows = self._soft_rows
        twin._delay = self._delay
        twin._entry_delay = self._entry_delay
        twin._rows_to_rise = self._rows_to_rise
        return twin

    # Keys

    def _press(self, action: int) -> bool:
        """Return whether the piece in play was told."""
        if controls.is_aid(action):
            if self._undoable:
                self._use_aid(action)
        elif self.ending:
            pass
        elif action in _ENDINGS:
            self.end(_ENDINGS[action])
        elif action == controls.STEP_DOWN and self.piece:
            self._step_down(self.piece, controls.DROP not in self.rules.actions)
            return True
        elif action in self.rules.actions:
            self.keys.press(action)
            if self.piece:
                self.presses += 1
                self._act(self.piece, action)
                return True
        return False

    def _act(self, piece: FallingPiece, action: int) -> None:
        rules = self.rules
        if action <= controls.RIGHT:
            if rules.down_is_strict:
                self._soft_drop_frame = NO_LIMIT
            if not (rules.down_is_strict and self.keys.is_down(controls.DOWN)):
                if rules.shared_charge:
                    self.keys.discharge()
                self._shift(piece)
        elif action == controls.DOWN:
            self._press_down(piece)
        elif action == controls.DROP:
            self._hard_drop(piece)
        elif rules.has_hold and action == controls.HOLD:
            self._hold(piece.kind)
        elif piece.turn(controls.QUARTERS[action]):
            self._emit(events.TURNED, piece.spin)

    def _repeat(self, repeats: int) -> None:
        piece = self.piece
        while repeats and piece and piece is self.piece and self._shift(piece):
            self._settle()
            repeats -= 1

    def _shift(self, piece: FallingPiece) -> bool:
        shifted = piece.shift(self.keys.direction)
        if shifted:
            self._emit(events.SHIFTED)
        elif self.rules.shared_charge:
            self.keys.charge_fully()
        return shifted

    def _hard_drop(self, piece: FallingPiece) -> None:
        rows = 0
        while piece.fall():
            rows += 1
        self.tally.score += self.rules.hard_drop_points * rows
        self._emit(events.HARD_DROPPED, rows)
        self._lock(piece)

    def _hold(self, kind: int) -> None:
        if not self.hold_used:
            self._spawn(self._swap(kind))

    def _swap(self, kind: int) -> int:
        """Put a piece in hold, and return the one that comes instead."""
        incoming = self.held or self.queue.take()
        self.held = kind if incoming else 0  # the last piece has none to change places with
        self.hold_used = True
        self._emit(events.HELD)
        return incoming or kind

    def _press_down(self, piece: FallingPiece) -> None:
        rules = self.rules
        if rules.down_is_strict:
            self._soft_rows = 0
            if self.keys.direction:
                return
        self._restart_soft_drop()
        self._fall_time = 0 if rules.down_steps else max(0, self._fall_time)
        if rules.down_steps and rules.soft_drop_frames:
            # The step is this frame's first row of falling, and a delay starts with the next frame.
            self._fall_time = -min(self.row_time, FRAME)
            self._step_down(piece, rules.down_locks)
            self._delay += 1 if self._delay else 0
        elif rules.down_steps:
            self._step_down(piece, rules.down_locks)

    def _step_down(self, piece: FallingPiece, locks: bool) -> None:
        if not self._fall(piece) and locks:
            self._lock(piece)

    def _restart_soft_drop(self) -> None:
        """A key that waits, as a sideways one does, allows single steps."""
        wait = self.keys.das_frames() if self.rules.down_waits else 0
        self._soft_drop_frame = self.frames + 1 + wait

    def _is_soft_dropping(self) -> bool:
        return self.keys.is_down(controls.DOWN) and self.frames >= self._soft_drop_frame

    # Time

    def _settle(self) -> None:
        """Do all that takes no time: instant gravity, sliding, and locking when out of resets."""
        rules = self.rules
        while piece := self.piece:
            if rules.lock_frames and piece.must_lock():
                self._lock(piece)
            elif not (
                (self.row_time == AT_ONCE and self._fall(piece))
                or (self.keys.slides() and self._shift(piece))
                or (rules.soft_drop_factor == PLAYERS and self._drops_at_once(piece))
            ):
                return

    def _drops_at_once(self, piece: FallingPiece) -> bool:
        is_infinite = self.handling.soft_drop == controls.INFINITE
        return is_infinite and self.keys.is_down(controls.DOWN) and self._fall(piece)

    def _pass_time(self) -> None:
        if self.countdown:
            self.countdown -= 1
            if not self.countdown:
                self._next_piece()
            return
        if self.piece:
            if not self.floating or self.keys.is_down(controls.DOWN):
                self._apply_gravity(self.piece)
        else:
            self._delay -= 1
            if not self._delay and self.full_rows:
                self._finish_lock()
            elif not self._delay:
                self._next_piece()
        self.frames += 1

    def _apply_gravity(self, piece: FallingPiece) -> None:
        rules = self.rules
        if rules.lock_frames and piece.is_grounded():
            piece.rested += 1
            if rules.down_locks and self._is_soft_dropping():
                self._lock(piece)
            self._settle()
        elif self.row_time == AT_ONCE and not rules.lock_frames:
            self._lock(piece)
        else:
            self._fall_time += self._time_gained()
        while piece is self.piece and self._fall_time >= self.row_time != AT_ONCE:
            self._fall_time -= self.row_time
            if self._fall(piece):
                self._settle()
            elif rules.lock_frames:
                break
            else:
                self._lock(piece)
        if rules.lock_frames and piece.is_grounded():
            self._fall_time = 0

    def _time_gained(self) -> int:
        """Return how much nearer to its next fall one frame brings the piece."""
        rules = self.rules
        if not self._is_soft_dropping():
            return FRAME
        if rules.soft_drop_frames:
            is_due = (self.frames + 1 - self._soft_drop_frame) % rules.soft_drop_frames == 0
            return max(FRAME, self.row_time - self._fall_time) if is_due else FRAME
        if rules.soft_drop_factor == PLAYERS:
            return FRAME * (self.handling.soft_drop or 1)
        return FRAME * rules.soft_drop_factor

    def _fall(self, piece: FallingPiece) -> bool:
        fell = piece.fall()
        if fell and self.keys.is_down(controls.DOWN) and self._soft_drop_frame != NO_LIMIT:
            self._emit(events.SOFT_DROPPED)
            self._soft_rows += 1
            if not self.rules.down_is_strict:
                self.tally.score += self.rules.soft_drop_points
        return fell

    # From one piece to the next

    def _lock(self, piece: FallingPiece) -> None:
        rules, board = self.rules, self.board
        cells = piece.cells()
        is_jammed = rules.spawns_blindly and not piece.fits()
        board.place(tuple([c for c in cells if c[1] < rules.visible]) if rules.open_top else cells)
        self.piece = self.undone = None
        self.hold_used = False
        if is_jammed or (rules.lock_out and piece.bottom() >= rules.visible):
            self.end(events.BLOCK_OUT if is_jammed else events.LOCK_OUT)
            return
        self.full_rows = board.full_rows()
        perfect = rules.has_perfects and len(self.full_rows) > 0 and board.has_only_full_rows()
        lock = Lock(cells, self.full_rows, piece.spin, perfect)
        self._score(lock)
        self._exchange_garbage(lock)
        if rules.last_level and self._levels_rise and self.level >= rules.last_level:
            self.end(events.GOAL)
            return
        if rules.entry_delays:
            self._entry_delay = step_at(rules.entry_delays, piece.y)
        else:
            self._entry_delay = frames_in(self.handling.entry_delay)
        if self.full_rows:
            self._delay = clear_frames(rules, self.handling, self.frames)
        if not self._delay:
            self._finish_lock()

    def _score(self, lock: Lock) -> None:
        rules, tally, level = self.rules, self.tally, self.level
        lock.soft_rows = self._soft_rows
        for y in lock.rows:
            if self.board.has_grey(y):
                lock.grey_rows += 1
        if rules.down_is_strict and self._is_soft_dropping():
            tally.score += rules.soft_drop_points * self._soft_rows
        if self._levels_rise and lock.rows:
            lines = len(lock.rows)
            level = level_after_clear(rules, self._start_level, level, tally.lines + lines, lines)
        tally.count(rules, lock, level if rules.scores_new_level else self.level)
        self._events.append(Event(events.LOCKED, 0, lock))
        if level != self.level:
            self._rise_to(level)

    def _rise_to(self, level: int) -> None:
        rules, tally, before = self.rules, self.tally, self.level
        self.level = level
        self._set_speed()
        if rules.top_grade:
            tally.checks_passed += checks_passed(rules, before, level, tally.score, self.frames)
        if rules.level_style != BY_PIECES or level // SECTION > before // SECTION:
            self._emit(events.LEVELLED_UP)

    def _set_speed(self) -> None:
        self.row_time = _FLOATING_ROW_TIME if self.floating else self.rules.row_time(self.level)

    def _exchange_garbage(self, lock: Lock) -> None:
        rules = self.rules
        for attack in lock.attacks:
            sent = self.garbage.cancel(attack) if rules.cancels else attack
            while sent > 0:
                self._emit(events.SENT, min(sent, MOST_ROWS_AN_ATTACK))
                sent -= MOST_ROWS_AN_ATTACK
        # Counted now, so that rows which arrive during the clear delay wait for the next piece.
        self._rows_to_rise = min(self.garbage.ready(self.frames), rules.most_rows_rising)
        if rules.clears_hold_garbage and lock.rows:
            self._rows_to_rise = 0

    def _finish_lock(self) -> None:
        rules, board = self.rules, self.board
        self._remove_full_rows()
        if self._rows_to_rise:
            self._emit(events.RAISED, self._rows_to_rise)
            for _ in range(self._rows_to_rise):
                is_full = rules.open_top and board.stack_height >= rules.visible
                if is_full or not board.raise_grey_row(self.garbage.take_row()):
                    self.end(events.PUSH_OUT)
                    return
        if rules.top_row_loses and board.stack_height >= rules.visible:
            self.end(events.TOP_ROW)
            return
        self._delay = self._entry_delay
        if not self._delay:
            self._next_piece()

    def _remove_full_rows(self) -> None:
        if self.full_rows:
            for gone, y in enumerate(self.full_rows):
                self.board.remove_row(y - gone)
            self.full_rows = []
            self._emit(events.CLEARED)

    def _next_piece(self) -> None:
        rules = self.rules
        if self._undoable:
            self.before_piece = self.saved()
        if rules.level_style == BY_PIECES and self._levels_rise and self.tally.pieces:
            self._rise_to(level_after_piece(rules, self.level))
        kind = self.queue.take()
        if not kind:
            kind, self.held = self.held, 0
        if not kind:
            self.end(events.OUT_OF_PIECES)
            return
        early = rules.initial_actions > 0 or (
            rules.initial_actions == PLAYERS and self.handling.initial_actions
        )
        if rules.has_hold and early and self.keys.is_down(controls.HOLD):
            self._hold(kind)
        else:
            self._spawn(kind)
        if early:
            for action in TURNS:
                if self.piece and self.keys.is_down(action):
                    self._act(self.piece, action)
        if rules.first_wait and not self.tally.pieces:
            self._fall_time = -rules.first_wait * FRAME
        self._settle()

    def _spawn(self, kind: int) -> None:
        rules = self.rules
        x, y = rules.spawns[kind]
        orientation = (
            initial_turn(rules, self.board, self.keys, kind) if rules.initial_turn else NORTH
        )
        if not (rules.spawns_blindly or self.board.fits(kind, orientation, x, y)):
            self.end(events.BLOCK_OUT)
            return
        self.piece = FallingPiece(rules, self.board, kind, x, y, orientation)
        if rules.falls_on_spawn:
            self.piece.fall()
        self._restart_soft_drop()
        if rules.down_is_strict:
            self._soft_drop_frame = NO_LIMIT
        self._fall_time = self._soft_rows = 0
        if self.tally.pieces or self.held:
            self.keys.cut()

    # Practice

    def _use_aid(self, action: int) -> None:
        if action == controls.UNDO:
            self._undo()
        elif action == controls.REDO and self.undone:
            self._resume_from(self.undone, self.undone.undone)
        elif action == controls.FLOAT:
            self.set_floating(not self.floating)

    def set_floating(self, floating: bool) -> None:
        self.floating = floating
        self._fall_time = 0
        self._set_speed()
        self._settle()

    def _undo(self) -> None:
        """Take back the last piece that locked. The clock and the keys go on."""
        state, undone = self.before_piece, self.undone
        if state is None:
            return
        had_no_room = self.ending == events.BLOCK_OUT and not self.rules.spawns_blindly
        was_cut_short = self.ending in events.MISSES and state.tally.pieces == self.tally.pieces
        is_unplayed = self.piece or was_cut_short or (had_no_room and not self.hold_used)
        if is_unplayed and state.before_piece:
            undone = state.saved()
            undone.undone = self.undone
            state = state.before_piece
        self._resume_from(state, undone)

    def _resume_from(self, state: State, undone: State | None) -> None:
        self.take(state)
        self.undone = undone
        self.ending = events.PLAYING
        self.hold_used = False
        self.full_rows = []
        self._delay = 0
        self._set_speed()
        self._emit(events.UNDONE, self.tally.pieces)
        self._next_piece()

    def _emit(self, kind: int, amount: int = 0) -> None:
        self._events.append(Event(kind, amount))
