"""The seconds that are left, under a time limit that a pack's own rules can change."""

from tilecade.chips.engine.codes import TICKS_A_SECOND
from tilecade.chips.model.level import Level


def seconds_left(time_limit: int, ticks: int) -> int | None:
    """None if there is no limit."""
    return max(0, time_limit - ticks // TICKS_A_SECOND) if time_limit else None


def may_change_its_limit(level: Level) -> bool:
    changes = level.definitions.changes_in(level.top + level.bottom) if level.time_limit else []
    return any(thing.named_by("time") for thing in changes)
