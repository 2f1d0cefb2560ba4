"""What a locked piece is worth, in points and in grey rows."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from .rotation import NO_SPIN

if TYPE_CHECKING:
    from .pieces import Cells

# By spin (none, mini, full), then by rows cleared.
_POINTS: Final[list[list[int]]] = [[0, 100, 300, 500, 800], [100, 200, 400], [400, 800, 1200, 1600]]
_ATTACK: Final[list[list[int]]] = [[0, 0, 1, 2, 4], [0, 0, 1], [0, 2, 4, 6]]
_PERFECT_POINTS: Final = (0, 800, 1200, 1800, 2000)
_PERFECT_BACK_TO_BACK_QUAD_POINTS: Final = 3200
_PERFECT_ATTACK: Final = 10
_COMBO_POINTS: Final = 50
_COMBO_ATTACK: Final = (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5)
_CLASSIC_POINTS: Final = (0, 40, 100, 300, 1200)

NO_COMBO: Final = -1


class Lock:
    """The report on one piece that has settled."""

    def __init__(self, cells: Cells, rows: list[int], spin: int, perfect: bool) -> None:
        self.cells = cells
        self.rows = rows  # those it filled
        self.spin = spin
        self.perfect = perfect
        self.back_to_back = False
        self.combo = NO_COMBO
        self.points = 0
        self.attack = 0  # before cancelling


class Tally:
    """A game's running totals, and the chains that the next clear may extend."""

    def __init__(self) -> None:
        self.score = 0
        self.lines = 0
        self.grey_lines = 0
        self.pieces = 0
        self.attack = 0
        self.quads = 0
        self.spins = 0
        self.best_combo = 0
        self.combo = NO_COMBO
        self.last_clear_was_difficult = False

    def copy(self) -> Tally:
        twin = Tally()
        twin.score = self.score
        twin.lines = self.lines
        twin.grey_lines = self.grey_lines
        twin.pieces = self.pieces
        twin.attack = self.attack
        twin.quads = self.quads
        twin.spins = self.spins
        twin.best_combo = self.best_combo
        twin.combo = self.combo
        twin.last_clear_was_difficult = self.last_clear_was_difficult
        return twin

    def count_classic(self, lock: Lock, level: int) -> None:
        lines = len(lock.rows)
        lock.points = _CLASSIC_POINTS[lines] * (level + 1)
        lock.attack = max(0, lines - 1)
        self._add(lock)

    def count_modern(self, lock: Lock, level: int) -> None:
        lines = len(lock.rows)
        points = _POINTS[lock.spin][lines]
        attack = _ATTACK[lock.spin][lines]
        self.combo = lock.combo = self.combo + 1 if lines else NO_COMBO
        if lines:
            difficult = lines == 4 or lock.spin != NO_SPIN
            lock.back_to_back = difficult and self.last_clear_was_difficult
            self.last_clear_was_difficult = difficult
            if lock.back_to_back:
                points += points // 2
                attack += 1
            points += _COMBO_POINTS * self.combo
            attack += _COMBO_ATTACK[min(self.combo, len(_COMBO_ATTACK) - 1)]
        if lock.perfect:
            best = lines == 4 and lock.back_to_back
            points += _PERFECT_BACK_TO_BACK_QUAD_POINTS if best else _PERFECT_POINTS[lines]
            attack = _PERFECT_ATTACK
        lock.points = points * level
        lock.attack = attack
        self._add(lock)

    def _add(self, lock: Lock) -> None:
        self.score += lock.points
        self.pieces += 1
        if not lock.rows:
            return
        self.lines += len(lock.rows)
        self.attack += lock.attack
        self.best_combo = max(self.best_combo, lock.combo)
        if len(lock.rows) == 4:
            self.quads += 1
        if lock.spin != NO_SPIN:
            self.spins += 1
