"""The seconds that are left, under a time limit that a pack's own rules can change."""

from tilecade.chips.engine.codes import TICKS_A_SECOND
from tilecade.chips.model.level import Level, Ruleset

UNTIMED_LIMIT = 999  # as the community times a level that has none


def seconds_left(time_limit: int, ticks: int) -> int | None:
    """None if there is no limit."""
    return max(0, time_limit - ticks // TICKS_A_SECOND) if time_limit else None


def time_left(ruleset: Ruleset, seconds: int | None, ticks: int) -> str:
    """As the community compares times: 168.7 under MS, 168.55 under Lynx, and [990.4] untimed."""
    whole, spent = divmod(ticks, TICKS_A_SECOND)
    left = UNTIMED_LIMIT - whole if seconds is None else seconds
    if ruleset is Ruleset.MS:
        text = f"{left + (9 - spent // 2) / 10:.1f}"
    else:
        text = f"{left + (19 - spent) / 20:.2f}"
    return f"[{text}]" if seconds is None else text


def may_change_its_limit(level: Level) -> bool:
    changes = level.definitions.changes_in(level.top + level.bottom) if level.time_limit else []
    return any(thing.named_by("time") for thing in changes)
