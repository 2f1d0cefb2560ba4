"""Turning a key path into presses and releases, while gravity moves the piece as well."""

from tilecade.blocks.bot.weights import can_linger
from tilecade.blocks.engine.controls import (
    DOWN,
    DROP,
    HOLD,
    LEFT,
    QUARTERS,
    RELEASE,
    RIGHT,
)
from tilecade.blocks.engine.falling import FallingPiece
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.rules import FRAME
from tilecade.blocks.moves import ANY_WAY, AT_20G, FROM_ABOVE, SINK, Placement, position_of

_SHIFTS = {LEFT: -1, RIGHT: 1}
_MOST_TAPS_A_FRAME = 5
_LEAST_ROW_TIME_TO_TUCK = 3 * FRAME  # with no lock delay, a piece rests only until its next fall
_LONGEST_WAIT = 8 * 60 * FRAME  # for gravity, where there is no down key


def steering_way(game: Game) -> int:
    """Return how a bot may move a piece."""
    if game.is_20g():
        return AT_20G
    gets_down = DOWN in game.rules.actions or game.rules.visible * game.row_time <= _LONGEST_WAIT
    has_time = gets_down and game.row_time >= _LEAST_ROW_TIME_TO_TUCK
    return ANY_WAY if has_time or can_linger(game.rules) else FROM_ABOVE


class KeyPresser:
    """Presses the keys of one path, and notices when gravity has spoilt it."""

    def __init__(self) -> None:
        self.is_lowering = False
        self._keys: list[int] = []  # before the drop
        self._expected: Placement | None = None
        self._down_is_held = False
        self._lowered: FallingPiece | None = None  # the piece for which it was pressed

    def follow(self, keys: list[int], piece: FallingPiece) -> None:
        self._keys = keys
        self._expected = position_of(piece)

    def forget(self) -> None:
        self._expected = None

    def has_only_the_drop_left(self) -> bool:
        return self._expected is not None and not self._keys

    def is_on_path(self, piece: FallingPiece) -> bool:
        """Say whether the keys left still lead to the goal. Before SINK, a fall does no harm."""
        if self._expected is None:
            return False
        return not self._keys or self._keys[0] == SINK or position_of(piece) == self._expected

    def release(self) -> list[int]:
        held, self._down_is_held = self._down_is_held, False
        return [DOWN + RELEASE] if held else []

    def press(
        self, game: Game, piece: FallingPiece, *, all_at_once: bool, taps_down: bool
    ) -> list[int]:
        """Press the next key, or all up to the next wait."""
        keys = self._keys
        if keys and keys[0] == SINK and piece.is_grounded():
            del keys[0]
        rules = game.rules
        has_down = DOWN in rules.actions
        waits = (SINK,) if has_down and rules.down_steps else (SINK, DOWN)
        self.is_lowering = keys[0] in waits if keys else DROP not in rules.actions
        if self.is_lowering and not has_down:
            return []
        if self.is_lowering:
            tap_helps = rules.down_steps and (rules.down_locks or not piece.is_grounded())
            if taps_down and tap_helps and not keys:
                return self.release() + tap(DOWN)
            if taps_down and rules.down_steps and keys:
                rows = piece.y - game.board.landing(piece.kind, piece.orientation, piece.x, piece.y)
                return self.release() + tap(DOWN) * min(rows, _MOST_TAPS_A_FRAME)
            return self._hold_down(piece)
        codes = self.release()
        if not keys:
            return codes + tap(DROP)
        preview = piece.copy_onto(game.board)
        while keys and keys[0] not in waits:
            key = keys.pop(0)
            codes += tap(key)
            simulate(game, preview, key)
            if not all_at_once:
                break
        self._expected = position_of(preview)
        return codes

    def _hold_down(self, piece: FallingPiece) -> list[int]:
        """Some rules want a new press for each piece."""
        if self._down_is_held and piece is self._lowered:
            return []
        codes = [*self.release(), DOWN]
        self._down_is_held, self._lowered = True, piece
        return codes


def tap(key: int) -> list[int]:
    return [key, key + RELEASE]


def simulate(game: Game, preview: FallingPiece, key: int) -> None:
    """Move a stand-in piece as one key of a path would."""
    if key in _SHIFTS:
        preview.shift(_SHIFTS[key])
    elif key in QUARTERS:
        preview.turn(QUARTERS[key])
    elif key != HOLD:
        preview.fall()
    if game.is_20g():
        while preview.fall():
            pass
