"""All that bears on how a game goes on, but for the clock, as a value that can be hashed."""

from collections.abc import Hashable
from typing import Any

from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.lynx.state import Creature, State
from tilecade.chips.engine.ms.state import Record
from tilecade.chips.model.level import Level

_PERIOD = 8  # of the slowest monsters' steps, in ticks
# What is not named here counts, so a new field is never missed.
_CLOCK = {"tick", "time", "decided_tick", "player_stepped"}
_FIXED = {"setting", "wiring", "tables", "fixtures", "species", "ways_in"}
_REPORTS = {"events", "move_mattered", "bump_muted", "stepped_at"}
_SHORT_CUTS = {"census", "lowest_vacancy", "dormant", "tanks_pending", "teleports_pending"}
_LEFT_OUT = _CLOCK | _FIXED | _REPORTS | _SHORT_CUTS


def position_of(level: Level, engine: Engine) -> Hashable:
    things = level.definitions.used_by(level.top + level.bottom)
    periods = {_PERIOD, *(rule.period for thing in things for rule in thing.rules if rule.period)}
    phases = tuple(engine.tick % period for period in sorted(periods))
    has_just_stepped = isinstance(engine, State) and engine.player_stepped == engine.tick - 1
    return level, phases, has_just_stepped, _frozen(engine)


def _frozen(value: Any) -> Hashable:
    if isinstance(value, Engine | Creature | Record):
        fields: Any = value.__getstate__()
        drawn = {"heading", "speed"} if isinstance(value, Record) else set()
        return tuple(_frozen(fields[name]) for name in sorted(fields.keys() - _LEFT_OUT - drawn))
    if isinstance(value, list):
        return tuple(map(_frozen, value))
    frozen: Hashable = bytes(value) if isinstance(value, bytearray) else value
    return frozen
