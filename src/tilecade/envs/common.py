"""What all the environments share."""

from collections.abc import Collection, Mapping
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from tilecade.integers import integer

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
    number = integer(action, "an action")
    if not 0 <= number < count:
        raise ValueError(f"an action is from 0 to {count - 1}, not {number}")
    return number


def checked_seed(seed: SupportsIndex | None) -> int | None:
    return None if seed is None else integer(seed, "the seed")


def checked_options(
    options: Mapping[str, Any] | None, known: Collection[str], ignored: Collection[str] = ()
) -> dict[str, Any]:
    """Return those of a reset that have a value."""
    if not options:
        return {}
    for name in options:
        if name not in known and name not in ignored:
            raise ValueError(f"reset has no option {name!r}; it takes {', '.join(known)}")
    return {name: options[name] for name in known if options.get(name) is not None}


def episode_seed(seed: int | None, chance: np.random.Generator) -> int:
    """A given seed is the game's own, so that `Game(seed=...)` plays the same episode."""
    return int(chance.integers(2**32)) if seed is None else seed
