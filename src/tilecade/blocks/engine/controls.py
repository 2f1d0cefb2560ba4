"""The player's inputs, and how held keys repeat."""

from __future__ import annotations

from typing import Final

from .rules import PLAYERS, Rules

# An input is an action (its key went down) or an action + RELEASE (it came up).
LEFT: Final = 0
RIGHT: Final = 1
DOWN: Final = 2
DROP: Final = 3
ROTATE: Final = 4
ROTATE_BACK: Final = 5
HALF_TURN: Final = 6
HOLD: Final = 7
UNDO: Final = 8
GIVE_UP: Final = 9
RELEASE: Final = 16
# In a network match, what comes from outside is an input too, so that every copy agrees.
SURVIVE: Final = 10
CUT_OFF: Final = 11
STOP: Final = 15  # the host ends a match that is not decided
GARBAGE: Final = 32  # + the rows of an attack
# Like UNDO, these are aids of practice, and have no release.
REDO: Final = 12
FLOAT: Final = 13  # switches gravity off, or on again
# For programs and terminals, whose taps take no time: one row down, however the down key works.
STEP_DOWN: Final = 14

TURNS: Final = (ROTATE, ROTATE_BACK, HALF_TURN)
QUARTERS: Final = {ROTATE: 1, HALF_TURN: 2, ROTATE_BACK: 3}  # clockwise

FRAMES_A_SECOND: Final = 60
INFINITE: Final = 0  # as a soft-drop factor

# Repeats are timed in thirds of a millisecond, in which a frame is a whole number too.
# Each one happens on the frame nearest to its time.
MILLISECOND: Final = 3
REPEAT_FRAME: Final = 50
_DUE: Final = REPEAT_FRAME // 2


def frames_in(milliseconds: int) -> int:
    return (milliseconds * MILLISECOND + _DUE) // REPEAT_FRAME


def is_aid(action: int) -> bool:
    return action in (UNDO, REDO, FLOAT)


class Handling:
    """A player's own timing, in milliseconds. It changes the game, so replays store it."""

    def __init__(
        self,
        *,
        das: int = 167,
        arr: int = 33,
        soft_drop: int = 20,
        das_cut: int = 0,
        initial_actions: bool = False,
        entry_delay: int = 0,
        clear_delay: int = 0,
    ) -> None:
        self.das = das
        self.arr = arr
        self.soft_drop = soft_drop
        self.das_cut = das_cut
        self.initial_actions = initial_actions
        self.entry_delay = entry_delay
        self.clear_delay = clear_delay


class Keys:
    """Which keys are down, and the charge of the two sideways ones."""

    def __init__(self, das: int, arr: int, cut_frames: int) -> None:
        self._das = das
        self._arr = arr
        self._whole_cut = cut_frames
        self._down = 0  # a bit for each action
        self._until_repeat = [0, 0]  # by LEFT and RIGHT
        self._cut_frames = 0
        self.direction = 0  # -1 or 1 while a sideways key rules

    def copy(self) -> Keys:
        return self._copied_to(Keys(self._das, self._arr, self._whole_cut))

    def _copied_to(self, twin: Keys) -> Keys:
        twin._down = self._down
        twin._until_repeat = self._until_repeat[:]
        twin._cut_frames = self._cut_frames
        twin.direction = self.direction
        return twin

    def is_down(self, action: int) -> bool:
        return self._down >> action & 1 == 1

    def press(self, action: int) -> None:
        self._down |= 1 << action
        if action <= RIGHT:
            # Never due at once, so that a tap within one frame moves one column.
            self._until_repeat[action] = max(self._das, _DUE)
            self.direction = -1 if action == LEFT else 1

    def release(self, action: int) -> None:
        self._down &= ~(1 << action)
        if action <= RIGHT:
            self.direction = -1 if self.is_down(LEFT) else 1 if self.is_down(RIGHT) else 0

    def das_frames(self) -> int:
        return (self._das + _DUE) // REPEAT_FRAME

    def discharge(self) -> None:
        self._until_repeat = [self._das, self._das]

    def charge_fully(self) -> None:
        self._until_repeat = [0, 0]

    def cut(self) -> None:
        """DAS cut: hold back repeats after a spawn, without losing the charge."""
        self._cut_frames = self._whole_cut

    def advance(self) -> int:
        """Let a frame pass, and return how many sideways repeats it brings."""
        if self._cut_frames:
            self._cut_frames -= 1
        if not self.direction:
            return 0
        left = self._charge(LEFT)
        right = self._charge(RIGHT)
        if self._cut_frames:
            return 0
        return left if self.direction < 0 else right

    def slides(self) -> bool:
        """Say whether the piece goes straight to the obstacle: ARR 0 with a full charge."""
        if self._arr or self._cut_frames or not self.direction:
            return False
        return self._until_repeat[LEFT if self.direction < 0 else RIGHT] < _DUE

    def _charge(self, action: int) -> int:
        if not self.is_down(action):
            return 0
        interval = self._arr
        remaining = self._until_repeat[action] - REPEAT_FRAME
        repeats = 0
        while interval and remaining < _DUE:
            remaining += interval
            repeats += 1
        self._until_repeat[action] = max(remaining, 0)
        return repeats


class SharedChargeKeys(Keys):
    """Both directions have one charge, which only a press with a piece in play empties."""

    def copy(self) -> Keys:
        return self._copied_to(SharedChargeKeys(self._das, self._arr, 0))

    def press(self, action: int) -> None:
        charge = self._until_repeat[:]
        super().press(action)
        self._until_repeat = charge

    def advance(self) -> int:
        if not self.direction or self.is_down(DOWN):
            return 0
        remaining = self._until_repeat[LEFT] - REPEAT_FRAME
        is_due = remaining < _DUE
        self._until_repeat = [self._arr if is_due else remaining] * 2
        return 1 if is_due else 0

    def slides(self) -> bool:
        return False


def keys_for(rules: Rules, handling: Handling) -> Keys:
    """What the rules fix, the player cannot change."""
    das = handling.das * MILLISECOND if rules.das == PLAYERS else rules.das
    arr = handling.arr * MILLISECOND if rules.arr == PLAYERS else rules.arr
    if rules.shared_charge:
        keys = SharedChargeKeys(das, arr, 0)
        keys.discharge()
        return keys
    return Keys(das, arr, frames_in(handling.das_cut) if rules.das == PLAYERS else 0)


def clear_frames(rules: Rules, handling: Handling, now: int) -> int:
    """Return how long rows that are filled on the frame `now` stay."""
    delay = frames_in(handling.clear_delay) if rules.clear_delay == PLAYERS else rules.clear_delay
    return delay + -(now + delay) % rules.clear_beat if rules.clear_beat else delay
