"""Hashes that tell states apart. A collision may hide a solution, but never fakes one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.codes import SIZE
from tilecade.chips.engine.lynx.state import State
from tilecade.chips.engine.ms.state import MsState

if TYPE_CHECKING:
    from mypy_extensions import i64

EVERYWHERE: Final = SIZE


def mix(signature: i64, value: i64) -> i64:
    """Add a value to a hash. It stays within 63 bits, so compiled and pure code agree."""
    return (signature * 92821 + value + 1) & 0x1FFF_FFFF_FFFF


def movers_signature(engine: Engine, reach: i64) -> i64:
    """Return a hash of the player's cell, and of all that moves within `reach` of it."""
    centre: i64 = engine.player_cell()
    signature = centre
    if isinstance(engine, MsState):
        for records in (engine.monsters, engine.slips):
            for record in records:
                if _is_near(record.cell, centre, reach):
                    signature = mix(signature, 8 * record.cell + record.facing)
    elif isinstance(engine, State):
        for each in engine.creatures:
            is_still = each.free or each.slot == 0 or (each.is_block and each.dormant)
            if not is_still and _is_near(each.cell, centre, reach):
                signature = mix(
                    mix(signature, 8 * each.cell + each.facing), each.behind + each.timer
                )
    return signature


def _is_near(cell: i64, centre: i64, reach: i64) -> bool:
    across, down = (cell & 31) - (centre & 31), (cell >> 5) - (centre >> 5)
    return -reach <= across <= reach and -reach <= down <= reach


class Rng:
    """A seeded random number generator, so that a search can be repeated."""

    def __init__(self, seed: i64) -> None:
        self._state = seed

    def below(self, limit: i64) -> i64:
        self._state = (1103515245 * self._state + 12345) & 0x7FFFFFFF
        return (self._state * limit) >> 31
