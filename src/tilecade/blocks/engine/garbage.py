"""Grey rows that wait to rise, and where their holes go."""

from __future__ import annotations

from typing import Final

from .chance import Chance

MOST_ROWS_AN_ATTACK: Final = 20  # a larger one is sent in parts
_MOST_ATTACKS: Final = 256  # waiting apart; later ones join the last, so the cost stays bounded
_NO_HOLE: Final = -1


class Garbage:
    def __init__(self, width: int, chance: Chance, messiness: int) -> None:
        self._width = width
        self._chance = chance
        self._messiness = messiness  # percent
        self._attacks: list[tuple[int, int]] = []  # (rows, frame from which they may rise)
        self._hole = _NO_HOLE
        self._oldest_has_begun = False

    def copy(self) -> Garbage:
        twin = Garbage(self._width, self._chance.copy(), self._messiness)
        twin._attacks = self._attacks[:]
        twin._hole = self._hole
        twin._oldest_has_begun = self._oldest_has_begun
        return twin

    def add(self, rows: int, ready_frame: int) -> None:
        if len(self._attacks) == _MOST_ATTACKS:
            rows += self._attacks.pop()[0]
        self._attacks.append((rows, ready_frame))

    def redraw(self, chance: Chance) -> None:
        self._chance = chance

    def to_come(self, frame: int) -> list[tuple[int, int]]:
        """Return each attack's rows, and the frames until they may rise."""
        return [(rows, max(0, ready_frame - frame)) for rows, ready_frame in self._attacks]

    def waiting(self) -> int:
        return sum([rows for rows, _ in self._attacks])

    def ready(self, frame: int) -> int:
        ready = 0
        for rows, ready_frame in self._attacks:
            if ready_frame <= frame:
                ready += rows
        return ready

    def cancel(self, attack: int) -> int:
        """Spend an attack on waiting rows, oldest first, and return what is left to send."""
        while attack and self._attacks:
            self._remove_oldest_row()
            attack -= 1
        return attack

    def take_row(self) -> int:
        """Remove the oldest waiting row, and return the column of its hole."""
        if not self._oldest_has_begun or self._chance.below(100) < self._messiness:
            self.move_hole()
        self._oldest_has_begun = True
        self._remove_oldest_row()
        return self._hole

    def move_hole(self) -> int:
        if self._hole == _NO_HOLE:
            self._hole = self._chance.below(self._width)
        else:
            self._hole = (self._hole + 1 + self._chance.below(self._width - 1)) % self._width
        return self._hole

    def _remove_oldest_row(self) -> None:
        rows, ready_frame = self._attacks[0]
        if rows > 1:
            self._attacks[0] = (rows - 1, ready_frame)
        else:
            self._attacks.pop(0)
            self._oldest_has_begun = False
