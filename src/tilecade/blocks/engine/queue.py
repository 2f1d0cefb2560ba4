"""The pieces to come."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from .pieces import I_PIECE, J_PIECE, L_PIECE, O_PIECE, S_PIECE, T_PIECE, Z_PIECE

if TYPE_CHECKING:
    from .chance import Chance
    from .rules import Rules

BAG: Final = 0
UNIFORM: Final = 1
NO_REPEAT: Final = 2
REROLL: Final = 3
HISTORY: Final = 4

# The 1989 console's order of pieces, and by kind what its second draw adds after each.
_CONSOLE_ORDER: Final = (T_PIECE, J_PIECE, Z_PIECE, O_PIECE, S_PIECE, L_PIECE, I_PIECE)
_CONSOLE_BIAS: Final = (0, 18, 10, 2, 11, 8, 7, 14)

_REMEMBERED: Final = 4
_TRIES: Final = 4
_OPENERS: Final = (I_PIECE, J_PIECE, L_PIECE, T_PIECE)  # these need make no overhang


class Queue:
    def __init__(self, rules: Rules, chance: Chance) -> None:
        self.rules = rules
        self._chance = chance
        self._drawn: list[int] = []
        self._recent = [0]  # the latest last; 0 until there is one
        self.is_closed = False  # no more pieces are drawn

    def copy(self) -> Queue:
        twin = Queue(self.rules, self._chance.copy())
        twin._drawn = self._drawn[:]
        twin._recent = self._recent
        twin.is_closed = self.is_closed
        return twin

    def peek(self, count: int) -> list[int]:
        while len(self._drawn) < count and not self.is_closed:
            if self.rules.randomiser == BAG:
                self._draw_bag()
            else:
                kind = self._draw_one()
                self._drawn.append(kind)
                self._recent = self._recent[1 - _REMEMBERED :] + [kind]
        return self._drawn[:count]

    def left_in_bag(self, seen: int) -> list[int]:
        """Return the kinds that may follow the first `seen`, in an order that tells nothing."""
        self.peek(seen)
        left = self._drawn[seen:] if self.rules.randomiser == BAG else []
        return sorted(left or self.rules.kinds)

    def redraw(self, seen: int, chance: Chance) -> None:
        self.peek(seen)
        left, self._drawn, self._chance = sorted(self._drawn[seen:]), self._drawn[:seen], chance
        while left:
            self._drawn.append(left.pop(chance.below(len(left))))

    def put_first(self, kinds: list[int]) -> None:
        self._drawn = kinds + self._drawn

    def take(self) -> int:
        """Return 0 once a closed queue has run out."""
        return self._drawn.pop(0) if self._drawn or self.peek(1) else 0

    def _draw_bag(self) -> None:
        bag = list(self.rules.kinds)
        while bag:
            self._drawn.append(bag.pop(self._chance.below(len(bag))))

    def _draw_one(self) -> int:
        rules = self.rules
        if rules.randomiser == REROLL:
            return self._draw_as_console()
        if rules.randomiser == HISTORY:
            return self._draw_by_history()
        kinds = rules.kinds
        index = self._chance.below(len(kinds))
        if rules.randomiser == NO_REPEAT and kinds[index] == self._recent[-1]:
            index = (index + 1) % len(kinds)
        return kinds[index]

    def _draw_as_console(self) -> int:
        """An eighth outcome, or a repeat, brings a second draw, which is biased and final."""
        last, count = self._recent[-1], len(_CONSOLE_ORDER)
        while True:
            index = self._chance.below(count + 1)
            if index == count or _CONSOLE_ORDER[index] == last:
                index = (self._chance.below(count + 1) + _CONSOLE_BIAS[last]) % count
            if _CONSOLE_ORDER[index] in self.rules.kinds:
                return _CONSOLE_ORDER[index]

    def _draw_by_history(self) -> int:
        kinds = self.rules.kinds
        if not self._recent[-1]:
            self._recent = [Z_PIECE] * _REMEMBERED
            openers = [kind for kind in kinds if kind in _OPENERS] or list(kinds)
            return openers[self._chance.below(len(openers))]
        kind = 0
        for _ in range(_TRIES):
            kind = kinds[self._chance.below(len(kinds))]
            if kind not in self._recent:
                break
        return kind
