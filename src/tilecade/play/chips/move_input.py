"""From direction keys to the move for each tick."""

from dataclasses import dataclass

from tilecade.chips.engine.codes import NO_MOVE
from tilecade.chips.model.vocabulary import Move
from tilecade.ui.events import Key

_VERTICAL = Move.NORTH | Move.SOUTH
_HORIZONTAL = Move.WEST | Move.EAST
_TICKS_BEFORE_REPEAT = 3  # so that a slow tap is one step
_TICKS_A_TAP_WAITS = 5  # longer than a step, but not so long that it outlives a slide

# A terminal without releases shows a held key as one tap, a pause, and then quick taps.
_SYSTEM_REPEAT_FRAMES = 6
_SYSTEM_DELAY_FRAMES = range(_SYSTEM_REPEAT_FRAMES + 1, 66)  # a late repeat is a pause too


@dataclass
class _Press:
    move: int
    ticks: int = 0  # since the key went down
    offers: int = 0  # ticks on which the engine was given it


class MoveInput:
    """Buffers each tap until the player can make that move.

    Of two held keys the later one wins. Under Lynx, two at right angles make a diagonal.
    """

    def __init__(self, diagonals: bool) -> None:
        self._diagonals = diagonals
        self._held: dict[tuple[str, int | None], _Press] = {}
        self._taps: list[_Press] = []
        self._repeat_move = NO_MOVE  # the move of the last key that may have been a system repeat
        self._frames_since_repeat = 0
        self._may_be_repeating = False
        self._repeating = False

    def press(self, key: Key, move: int) -> None:
        if not (key.may_be_repeat and self._is_system_repeat(move)):
            self._held.pop((key.name, key.pad), None)
            self._held[key.name, key.pad] = press = _Press(move)
            self._taps.append(press)

    def release(self, key: Key) -> None:
        self._held.pop((key.name, key.pad), None)

    def click(self, move: int) -> None:
        self._taps = [_Press(move)]

    def clear(self) -> None:
        self._held.clear()
        self._taps.clear()
        self._repeating = False

    def pass_frame(self) -> None:
        self._frames_since_repeat += 1
        if self._frames_since_repeat > _SYSTEM_REPEAT_FRAMES:
            self._repeating = False

    @property
    def wants_to_move(self) -> bool:
        return bool(self._taps or self._held or self._repeating)

    def move(self) -> int:
        held = [press.move for press in reversed(self._held.values())]
        if self._taps:
            move = self._taps[0].move
        elif self._repeating:
            move = self._repeat_move
        elif any(press.ticks >= _TICKS_BEFORE_REPEAT for press in self._held.values()):
            move = held[0]
        else:
            return NO_MOVE
        if self._diagonals:
            other_axis = _HORIZONTAL if move & _VERTICAL else _VERTICAL
            move |= next((other for other in held if other & other_axis), NO_MOVE)
        return move

    def played(self, move: int, taken: bool) -> None:
        """Note what the engine did with this tick's move."""
        for press in self._held.values():
            press.ticks += 1
        if not self._taps:
            return
        tap = self._taps[0]
        tap.offers += 1
        if taken or tap.offers >= _TICKS_A_TAP_WAITS:
            partners = [press for press in self._held.values() if press.move == move - tap.move]
            self._taps = [each for each in self._taps[1:] if all(each is not p for p in partners)]

    def _is_system_repeat(self, move: int) -> bool:
        """Repeats count as holding the key: as taps they would pile up, and walk on after it."""
        same, gap = move == self._repeat_move, self._frames_since_repeat
        self._repeating = same and self._may_be_repeating and gap <= _SYSTEM_REPEAT_FRAMES
        self._may_be_repeating = self._repeating or (same and gap in _SYSTEM_DELAY_FRAMES)
        self._repeat_move, self._frames_since_repeat = move, 0
        return self._repeating
