"""The wave tables that voices read. Their values lie between -1 and 1, around zero."""

import math
import random
from array import array
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from tilecade.audio.score import SQUARE_DUTIES

CYCLE_SIZE = 1024
# A square's edges take this long, which removes the shrill harmonics and their aliases.
EDGE_SECONDS = 0.00022
NOISE_POINTS = 2048
NOISE_POINTS_A_CYCLE = 4
NOISE_SMOOTHING = 4


class Table(NamedTuple):
    """`values` is a power of two long, and `cycle_size` of them pass in a cycle of the pitch."""

    values: "array[float]"
    cycle_size: int


def frequency(pitch: float) -> float:
    return 440 * math.pow(2, (pitch - 69) / 12)


def table(wave: str, pitch: int) -> Table:
    if wave == "noise":
        return _noise()
    if wave == "triangle":
        return _triangle()
    return _square(SQUARE_DUTIES[wave], octave=pitch // 12)


@cache
def _square(duty: float, octave: int) -> Table:
    edge = min(duty, EDGE_SECONDS * frequency(12 * octave + 6))

    def rise(phase: float) -> float:
        return (
            0 if phase <= 0 else 1 if phase >= edge else math.sin(phase / edge * math.pi / 2) ** 2
        )

    phases = (index / CYCLE_SIZE for index in range(CYCLE_SIZE))
    values = ((rise(phase) - rise(phase - duty) - duty) / (1 - duty) for phase in phases)
    return Table(array("f", values), CYCLE_SIZE)


@cache
def _triangle() -> Table:
    values = (abs((4 * index / CYCLE_SIZE - 1) % 4 - 2) - 1 for index in range(CYCLE_SIZE))
    return Table(array("f", values), CYCLE_SIZE)


@cache
def _noise() -> Table:
    """Random points joined by straight lines, so that low noise rumbles and does not crackle."""
    chance = random.Random(1)
    points = [2 * chance.random() - 1 for _ in range(NOISE_POINTS)]
    shares = [index / NOISE_SMOOTHING for index in range(NOISE_SMOOTHING)]
    values = [a + (b - a) * share for a, b in pairwise([*points, points[0]]) for share in shares]
    return Table(array("f", values), NOISE_POINTS_A_CYCLE * NOISE_SMOOTHING)
