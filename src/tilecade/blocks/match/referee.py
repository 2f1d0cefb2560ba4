"""What a mode does to one game: it raises grey rows, and ends it at the goal or at a limit."""

from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import FRAMES_A_SECOND
from tilecade.blocks.engine.events import Event
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.rules import NO_LIMIT, Rules
from tilecade.blocks.engine.scoring import NO_COMBO
from tilecade.blocks.rules.mode import Mode

_PARTS_A_FRAME = 1000  # so that a short wait still shrinks by its percent
# The waits of sudden death add up to two minutes, and then a row rises with every frame.
_SUDDEN_DEATH_WAIT = 6 * FRAMES_A_SECOND
_SUDDEN_DEATH_PERCENT = 95  # of each wait, for the next


def first_grey_rows(mode: Mode, rules: Rules) -> int:
    return 0 if mode.field else max(mode.start_grey_rows, _rows_to_keep(mode, rules, 0))


def rows_to_go(game: Game, mode: Mode) -> int:
    return max(0, mode.rows - game.tally.lines, mode.grey_rows - game.tally.grey_lines)


def _rows_to_keep(mode: Mode, rules: Rules, cleared: int) -> int:
    """They never take more than half of the field, nor are more than the goal needs."""
    rows = min(mode.keep_grey_rows, rules.visible // 2)
    return min(rows, mode.grey_rows - cleared) if mode.grey_rows else rows


class Referee:
    """It holds only numbers, so a shallow copy is whole."""

    def __init__(self, mode: Mode, loss_beats_goal: bool = False, sudden_death: int = 0) -> None:
        self.mode = mode
        self._has_goal = mode.has_goal
        self._loss_beats_goal = loss_beats_goal
        self._wait = self._next_rise = mode.rise_every * _PARTS_A_FRAME
        self._sudden_wait = _SUDDEN_DEATH_WAIT * _PARTS_A_FRAME
        self._next_sudden_rise = sudden_death or NO_LIMIT
        limits = (mode.time, mode.pieces, mode.keep_combo, mode.perfect_within)
        has_duties = mode.has_goal or any(limits) or mode.rise_every or mode.keep_grey_rows
        self._idle_until = 0 if has_duties else self._next_sudden_rise  # spares a busy server

    def frames_to_rise(self, game: Game) -> int:
        return max(0, self._next_rise // _PARTS_A_FRAME - game.frames)

    def follow(self, game: Game, happened: list[Event]) -> None:
        """Call it after each of the game's frames. It adds to that frame's events."""
        if game.frames < self._idle_until or game.countdown or (game.ending and not happened):
            return
        self._judge(game)
        if not game.ending and (rows := self._rows_due(game, happened)):
            happened.append(Event(events.RAISED, rows))
            for _ in range(rows):
                _raise_row(game)

    def _judge(self, game: Game) -> None:
        mode, tally = self.mode, game.tally
        if game.ending and self._loss_beats_goal:
            return
        if self._has_goal and self._is_reached(game):
            game.end(events.GOAL)
        elif game.ending:
            if game.ending == events.GOAL and self._has_goal:
                game.end(events.LAST_LEVEL)
        elif 0 < mode.time <= game.frames:
            game.end(events.TIME_UP)
        elif 0 < mode.pieces <= tally.pieces:
            game.end(events.OUT_OF_PIECES)
        elif mode.keep_combo and tally.lines and tally.combo == NO_COMBO:
            game.end(events.COMBO_BROKEN)
        elif 0 < mode.perfect_within <= tally.pieces - tally.last_perfect:
            game.end(events.NO_PERFECT)

    def _is_reached(self, game: Game) -> bool:
        mode, tally = self.mode, game.tally
        return (
            tally.lines >= mode.rows
            and tally.grey_lines >= mode.grey_rows
            and tally.score >= mode.score
            and game.level >= mode.level
            and tally.spins >= mode.spins
            and tally.best_combo >= mode.combo
            and tally.perfects >= mode.perfect_clears
            and game.frames >= mode.survive
            and not 0 < mode.pieces < tally.pieces
            and (not mode.clear_field or (tally.lines > 0 and game.board.has_only_full_rows()))
        )

    def _rows_due(self, game: Game, happened: list[Event]) -> int:
        mode, board, rows = self.mode, game.board, 0
        if mode.keep_grey_rows and happened and not game.full_rows:
            present = sum(map(board.has_grey, range(board.stack_height)))
            rows = max(0, _rows_to_keep(mode, game.rules, game.tally.grey_lines) - present)
        if mode.rise_every and not self.frames_to_rise(game):
            shortest = max(1, min(mode.rise_fastest, mode.rise_every)) * _PARTS_A_FRAME
            self._wait = max(shortest, self._wait * (100 - mode.rise_faster) // 100)
            self._next_rise += self._wait
            rows += 1
        if game.frames >= self._next_sudden_rise:
            self._next_sudden_rise += self._sudden_wait // _PARTS_A_FRAME
            self._sudden_wait = self._sudden_wait * _SUDDEN_DEATH_PERCENT // 100
            rows += 1
        return rows


def _raise_row(game: Game) -> None:
    """At once: a falling piece that is in the way rises with the stack."""
    rules, board, piece = game.rules, game.board, game.piece
    if game.ending:
        return
    was_free = piece is not None and piece.fits()
    is_full = rules.open_top and board.stack_height >= rules.visible
    if is_full or not board.raise_grey_row(game.garbage.move_hole()):
        game.end(events.PUSH_OUT)
        return
    game.full_rows = [y + 1 for y in game.full_rows]
    if piece and was_free and not piece.fits() and not piece.lift():
        game.end(events.PUSH_OUT)
    elif rules.top_row_loses and board.stack_height - len(game.full_rows) >= rules.visible:
        game.end(events.TOP_ROW)
