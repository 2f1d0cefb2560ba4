"""Steering pieces to chosen places at a set pace, the same for our bot and for a guest.

If gravity takes the piece off its path, a pilot finds a new one, or takes the best choice that is
still in reach.
"""

from abc import ABC, abstractmethod
from itertools import takewhile

from tilecade.blocks.bot.keys import KeyPresser, steering_way, tap
from tilecade.blocks.bot.search import Choice
from tilecade.blocks.bot.weights import can_linger
from tilecade.blocks.engine.controls import DOWN, DROP, FRAMES_A_SECOND, HOLD
from tilecade.blocks.engine.falling import FallingPiece
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.rules import AT_ONCE, FRAME
from tilecade.blocks.moves import AT_20G, SINK, key_path, placements, position_of, spawned

_FRAMES_TO_STEER = 20  # with fewer left above the stack, keys come all at once
_FRAMES_TO_SPARE = 6  # of the lock delay
_MOST_SETBACKS = 16  # or gravity could undo the same upward kick for ever
_FIRST_KEY = 0.4  # as shares of a piece's time
_NEXT_KEY = 0.125
_CATCHING_UP = 0.5  # the least, after a piece that was late


class Pilot(ABC):
    def __init__(self, speed: float | None) -> None:
        """`speed` is in pieces a second. With none, it never waits."""
        self._frames_a_piece = FRAMES_A_SECOND / speed if speed else 0
        self._presser = KeyPresser()
        self._piece: FallingPiece | None = None
        self._turn: tuple[int, list[int]] = (0, [])  # pieces locked, and the rows
        self._is_thinking = False
        self._choices: list[Choice] = []  # the first is the one that it is steering to
        self._row_time = AT_ONCE
        self._key_due = 0.0  # in frames of the game
        self._drop_due = 0.0
        self._lowest = 0  # the lowest row from which it has planned for this piece
        self._setbacks = 0  # plans made since, from no lower

    @abstractmethod
    def _consider(self, game: Game, piece: FallingPiece) -> None:
        """Begin a turn."""

    @abstractmethod
    def _think(self, game: Game, hurry: bool) -> bool:
        """Work for a frame, and return whether `_choices` are ready."""

    def inputs(self, game: Game) -> list[int]:
        """Return the presses and releases for the game's next step. Call it once a frame."""
        piece = game.piece
        if piece is not self._piece:
            self._piece = piece
            self._presser.forget()
            if piece:
                self._begin(game, piece)
        if piece is None:
            return self._presser.release()
        hurry = not self._frames_a_piece or self._must_hurry(game, piece)
        if self._is_thinking and not self._think(game, hurry):
            return self._presser.release()
        self._is_thinking = False
        is_late = game.frames + 1 >= self._drop_due
        if game.frames < self._key_due and not (hurry or is_late):
            return self._presser.release()
        return self._steer(game, piece, hurry or is_late)

    def _planning_way(self, game: Game) -> int:
        """A piece that may land during the thinking is planned for as if it had."""
        falls_fast = self._frames_a_piece and game.row_time < 2 * FRAME
        return AT_20G if can_linger(game.rules) and falls_fast else steering_way(game)

    def _begin(self, game: Game, piece: FallingPiece) -> None:
        turn = (game.tally.pieces, game.board.rows[:])
        swapped = turn == self._turn and game.hold_used and self._choices and self._choices[0].hold
        self._turn = turn
        self._lowest, self._setbacks = piece.bottom() + 1, 0
        if swapped:
            self._choices = [Choice(False, each.placement) for each in self._choices if each.hold]
            return
        frames, now = self._frames_a_piece, game.frames
        self._row_time = game.row_time
        self._drop_due = max(self._drop_due + frames, now + frames * _CATCHING_UP)
        self._key_due = now + (self._drop_due - now) * _FIRST_KEY
        self._is_thinking = True
        self._consider(game, piece)

    def _must_hurry(self, game: Game, piece: FallingPiece) -> bool:
        """Say whether the piece would lock, or sink into the stack, at the pilot's own pace."""
        if self._presser.has_only_the_drop_left():
            return False
        can_rest = game.rules.lock_frames > _FRAMES_TO_SPARE
        if can_rest and (self._is_thinking or piece.rested or self._row_time == AT_ONCE):
            return piece.rested >= game.rules.lock_frames - _FRAMES_TO_SPARE
        if not can_rest and piece.is_grounded():
            return True
        rows = max(piece.y - game.board.stack_height, 0) + 1
        return rows * self._row_time < _FRAMES_TO_STEER * FRAME

    def _steer(self, game: Game, piece: FallingPiece, hurry: bool) -> list[int]:
        presser = self._presser
        if not presser.is_on_path(piece):
            self._plan(game, piece)
        if hurry and self._choices and self._choices[0].hold:
            return presser.release() + self._hold_and_go(game)
        is_early = game.frames + 1 < self._drop_due
        if is_early and presser.has_only_the_drop_left() and DROP in game.rules.actions:
            return presser.release()
        codes = presser.press(game, piece, all_at_once=hurry, taps_down=not is_early)
        gap = 0 if presser.is_lowering else self._frames_a_piece * _NEXT_KEY
        self._key_due = game.frames + gap
        return codes

    def _hold_and_go(self, game: Game) -> list[int]:
        """One frame's fall could put the goal out of the new piece's reach."""
        rules, rows, goal = game.rules, game.board.rows, self._choices[0].placement
        path = key_path(rules, rows, spawned(rules, rows, goal.kind), goal, steering_way(game))
        keys = [HOLD, *takewhile(lambda key: key not in (SINK, DOWN), path or [])]
        return [code for key in keys for code in tap(key)]

    def _plan(self, game: Game, piece: FallingPiece) -> None:
        """Find the keys to the best choice that is still in reach; with none, just drop."""
        rules, rows, way = game.rules, game.board.rows, steering_way(game)
        start = position_of(piece)
        self._setbacks = 0 if piece.bottom() < self._lowest else self._setbacks + 1
        self._lowest = min(self._lowest, piece.bottom())
        gives_up = self._setbacks > _MOST_SETBACKS
        within_reach = [] if gives_up else placements(rules, rows, start, way)
        self._choices = [
            each for each in self._choices if each.hold or each.placement in within_reach
        ]
        if not self._choices:
            self._presser.follow([], piece)
        elif self._choices[0].hold:
            self._presser.follow([HOLD], piece)
        else:
            keys = key_path(rules, rows, start, self._choices[0].placement, way)
            self._presser.follow(keys or [], piece)
