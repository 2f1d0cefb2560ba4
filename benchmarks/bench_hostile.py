"""The time of a Lynx tick, on levels whose definitions are made to be slow.

Run from the repository's root, after `make compiled`: python -m benchmarks.bench_hostile
The figures are CPU milliseconds: the mean tick, and the worst.
"""

import json
import time

from benchmarks.processes import FORMS, value_from
from tests.support.own_things import own_level
from tilecade import chips
from tilecade.chips.runs.start import start_engine

TICKS = 24
ITEMS = "".join(f"[item.i{index}]\ntraits = ['loot']\n" for index in range(130))


def _rules(event: str, *actions: str) -> str:
    """As many as may be, of which only the last fits, with as many actions as may be."""
    rules = [f"{event} by teeth: chip"] * 15 + [f"{event}: {', '.join((actions * 8)[:8])}"]
    return f"rules = {json.dumps(rules)}\n"


def _imp(keys: str = "") -> str:
    return f"[creature.imp]\nmoves = ['ahead', 'left', 'right', 'back']\n{keys}\n"


def _pad(keys: str) -> str:
    return f"[tile.pad]\n{keys}\n"


SPAWNING = "rules = ['every 1 by imp: destroy, spawn imp east', 'every 1: spawn imp east']"
ALL_WALLS = "walls = ['north', 'west', 'south', 'east']"
# The definitions of `pad` and `imp`, and whether an imp is on every pad or on every other.
CASES = {
    "spawning and dying": (_pad(SPAWNING) + _imp(), False),
    "spawning behind": (
        _pad("rules = ['leave: spawn imp west', 'enter: destroy']") + _imp(),
        False,
    ),
    "signalling": (
        _pad(_rules("every 1", "send a", "become pad")) + _imp(_rules("signal a", "turn left")),
        True,
    ),
    "pressing blue": (_pad(_rules("enter", "press blue")) + _imp("traits = ['tank']"), False),
    "pressing green": (_pad(_rules("enter", "press green") + "toggles = 'pad'") + _imp(), False),
    "giving and taking": (
        ITEMS
        + _pad(_rules("every 1", "give i1", "take all loot"))
        + _imp(_rules("every 1", "give i2", "take i2")),
        True,
    ),
    "shut teleports": (_pad(f"footing = 'teleport'\n{ALL_WALLS}") + _imp(), True),
    "open teleports": (
        _pad("footing = 'teleport'\n" + _rules("every 1", "become pad")) + _imp(),
        True,
    ),
    "rows of blocks": (
        _pad("footing = 'force east'") + "[creature.imp]\nkind = 'block'\npushers = ['block']",
        True,
    ),
}


def time_case(name: str) -> tuple[float, float]:
    definitions, is_full = CASES[name]
    rows = ["1" * 32 if is_full else ("12", "21")[y % 2] * 16 for y in range(32)]
    rows[:2] = ["@`" + rows[0][2:], "`" + rows[1][1:]]
    level = own_level(definitions, " ".join(rows), {"1": "imp east on pad", "2": "pad"})
    engine, times = start_engine(level, chips.Ruleset.LYNX), []
    for _ in range(TICKS):
        start = time.process_time()
        engine.step()
        times.append(1000 * (time.process_time() - start))
    return sum(times) / TICKS, max(times)


def main() -> None:
    print(f"{'':20}" + "".join(f"{form:>16}" for form in FORMS))
    for name in CASES:
        figures = (value_from(form, time_case, name) for form in FORMS)
        print(f"{name:20}" + "".join(f"{mean:8.1f}{worst:8.1f}" for mean, worst in figures))


if __name__ == "__main__":
    main()
