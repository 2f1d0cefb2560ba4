"""Plain ints from whatever integers a program passes in, such as NumPy's.

The compiled engines take no others, and a narrow one would overflow in the pure engines.
"""

import operator
from collections.abc import Iterable
from itertools import chain
from typing import SupportsIndex


def integer(value: SupportsIndex, what: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{what} must be an integer, not {value!r}") from None


def integer_pairs(
    pairs: Iterable[Iterable[SupportsIndex]], what: str
) -> tuple[tuple[int, int], ...]:
    # A run may have a million moves, nearly always plain already.
    if (
        type(pairs) is tuple
        and set(map(type, pairs)) <= {tuple}
        and set(map(type, chain.from_iterable(pairs))) <= {int}
    ):
        return pairs
    return tuple([(integer(first, what), integer(second, what)) for first, second in pairs])


def make_fields_plain(frozen: object, *names: str) -> None:
    """For the `__post_init__` of a frozen dataclass."""
    for name in names:
        object.__setattr__(frozen, name, integer(getattr(frozen, name), name))
