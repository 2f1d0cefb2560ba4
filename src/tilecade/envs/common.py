"""What all the environments share."""

import operator
from collections.abc import Collection
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

Observation = dict[str, NDArray[Any]]
Info = dict[str, Any]
Step = tuple[Observation, float, bool, bool, Info]
Pixels = NDArray[np.uint8]

RENDER_MODES = ["ansi", "rgb_array"]


def one_of(what: str, value: str, choices: Collection[str]) -> str:
    if value not in choices:
        raise ValueError(f"the {what} must be one of {', '.join(choices)}, not {value!r}")
    return value


def checked_render_mode(mode: str | None) -> str | None:
    return None if mode is None else one_of("render mode", mode, RENDER_MODES)


def checked_action(action: SupportsIndex, count: int) -> int:
    number = operator.index(action)
    if not 0 <= number < count:
        raise ValueError(f"an action is from 0 to {count - 1}, not {number}")
    return number


def episode_seed(seed: int | None, chance: np.random.Generator) -> int:
    """A given seed is the game's own, so that `Game(seed=...)` plays the same episode."""
    return int(chance.integers(2**32)) if seed is None else seed
