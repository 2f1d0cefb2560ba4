"""A shorter order for a row of places, by simulated annealing."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.solver.signatures import Rng

if TYPE_CHECKING:
    from mypy_extensions import i64

_TRIES_A_PAIR: Final = 30
_HOTTEST: Final = 16  # the most ticks that a step of the search may lose


def shorter_order(distances: list[list[int]], rng: Rng) -> list[int]:
    """Return the indices of the places. The first and the last stay where they are."""
    count: i64 = len(distances)
    order = list(range(count))
    tries: i64 = _TRIES_A_PAIR * count * count
    left: i64 = tries
    while left > 0:
        left -= 1
        one, other = 1 + rng.below(count - 2), 1 + rng.below(count - 2)
        first, last = min(one, other), max(one, other)
        allowed = rng.below(1 + _HOTTEST * left // tries)
        before, after = distances[order[first - 1]], order[last + 1]
        was: i64 = before[order[first]] + distances[order[last]][after]
        if left & 1:  # reverse them
            if before[order[last]] + distances[order[first]][after] - was <= allowed:
                order[first : last + 1] = order[first : last + 1][::-1]
        elif first < last:  # swap their two parts
            cut = first + 1 + rng.below(last - first)
            was += distances[order[cut - 1]][order[cut]]
            now: i64 = before[order[cut]] + distances[order[last]][order[first]]
            if now + distances[order[cut - 1]][after] - was <= allowed:
                order[first : last + 1] = order[cut : last + 1] + order[first:cut]
    return order
