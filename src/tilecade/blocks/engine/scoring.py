"""What a locked piece is worth, in points and in grey rows."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from .rotation import NO_SPIN
from .rules import step_at

if TYPE_CHECKING:
    from .pieces import Cells
    from .rules import Rules

NO_COMBO: Final = -1
_BRAVO_FACTOR: Final = 4
_MOST_COMBO_ATTACK: Final = 200  # rows, so that an endless combo takes no more time with each piece


class Lock:
    """The report on one piece that has settled."""

    def __init__(self, cells: Cells, rows: list[int], spin: int, perfect: bool) -> None:
        self.cells = cells
        self.rows = rows  # those it filled
        self.spin = spin
        self.perfect = perfect
        self.grey_rows = 0  # among those
        self.soft_rows = 0  # how far it was soft-dropped
        self.back_to_back = False
        self.combo = NO_COMBO
        self.points = 0
        self.attacks: list[int] = []  # before cancelling
        self.attack = 0  # their sum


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
        self.perfects = 0
        self.last_perfect = 0  # the count of pieces then
        self.best_combo = 0
        self.combo = NO_COMBO
        self.chain = 0  # difficult clears in a row
        self.multiplier = 1  # of the arcade score
        self.checks_passed = 0  # towards the top grade

    def copy(self) -> Tally:
        twin = Tally()
        twin.score = self.score
        twin.lines = self.lines
        twin.grey_lines = self.grey_lines
        twin.pieces = self.pieces
        twin.attack = self.attack
        twin.quads = self.quads
        twin.spins = self.spins
        twin.perfects = self.perfects
        twin.last_perfect = self.last_perfect
        twin.best_combo = self.best_combo
        twin.combo = self.combo
        twin.chain = self.chain
        twin.multiplier = self.multiplier
        twin.checks_passed = self.checks_passed
        return twin

    def count(self, rules: Rules, lock: Lock, level: int) -> None:
        """Fill in what the lock is worth, and add it to the totals."""
        lines, chain = len(lock.rows), self.chain
        if rules.has_chains:
            self._extend_chains(rules, lock)
        if rules.arcade_score:
            lock.points = self._arcade_points(lock, level)
        else:
            lock.points = _points(rules, lock) * (level + 1 - rules.first_level)
        self.score += lock.points
        self.pieces += 1
        if not lines:
            return
        lock.attacks = _attacks(rules, lock)
        if rules.surge_from and not self.chain and chain > rules.surge_from:
            lock.attacks = _surge(chain - 1) + lock.attacks
        lock.attack = sum(lock.attacks)
        self.lines += lines
        self.grey_lines += lock.grey_rows
        self.attack += lock.attack
        self.best_combo = max(self.best_combo, lock.combo)
        if lines == 4:
            self.quads += 1
        if lock.spin != NO_SPIN:
            self.spins += 1
        if lock.perfect:
            self.perfects += 1
            self.last_perfect = self.pieces

    def _extend_chains(self, rules: Rules, lock: Lock) -> None:
        self.combo = lock.combo = self.combo + 1 if lock.rows else NO_COMBO
        if lock.rows:
            difficult = _is_quad_or_spin(lock) or (rules.perfect_is_extra and lock.perfect)
            lock.back_to_back = difficult and self.chain > 0
            self.chain = self.chain + 1 if difficult else 0

    def _arcade_points(self, lock: Lock, level: int) -> int:
        lines = len(lock.rows)
        self.multiplier = self.multiplier + 2 * lines - 2 if lines else 1
        points = ((level + lines + 3) // 4 + lock.soft_rows) * lines * self.multiplier
        return points * _BRAVO_FACTOR if lock.perfect else points


def _is_quad_or_spin(lock: Lock) -> bool:
    return len(lock.rows) == 4 or lock.spin != NO_SPIN


def _points(rules: Rules, lock: Lock) -> int:
    lines = len(lock.rows)
    points = rules.points[lock.spin][lines]
    if rules.has_chains and lines:
        if lock.back_to_back:
            points += points * rules.back_to_back_percent // 100
        points += rules.combo_points * lock.combo
    if rules.has_perfects and lock.perfect:
        is_best = lines == 4 and lock.back_to_back and rules.perfect_quad_points > 0
        points += rules.perfect_quad_points if is_best else rules.perfect_points[lines]
    return points


def _attacks(rules: Rules, lock: Lock) -> list[int]:
    attack = rules.attacks[lock.spin][len(lock.rows)]
    if rules.has_chains:
        if lock.back_to_back:
            attack += rules.back_to_back_attack
        attack += attack * rules.combo_percent * lock.combo // 100
        attack = max(attack, step_at(rules.least_combo_attacks, lock.combo))
        attack = min(attack + step_at(rules.combo_attacks, lock.combo), _MOST_COMBO_ATTACK)
    if rules.grey_bonus and lock.grey_rows and _is_quad_or_spin(lock):
        attack += rules.grey_bonus
    if rules.perfect_attack and lock.perfect:
        return [attack, rules.perfect_attack] if rules.perfect_is_extra else [rules.perfect_attack]
    return [attack]


def _surge(rows: int) -> list[int]:
    """A broken chain is paid out in three parts."""
    third = (rows + 1) // 3
    return [third, third, rows - 2 * third]
