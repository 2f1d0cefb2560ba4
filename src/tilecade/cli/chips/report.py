"""The wording that `chips` commands share."""

from collections import Counter
from collections.abc import Sequence

from tilecade.chips.engine.codes import TICKS_A_SECOND
from tilecade.chips.model.level import Point, Ruleset
from tilecade.text import counted

_MOST_CELLS_NAMED = 8


def named_cells(cells: Sequence[Point]) -> str:
    """Return what goes after a sentence about them."""
    named = ", ".join(f"({x}, {y})" for x, y in cells[:_MOST_CELLS_NAMED])
    more = f" and {rest} more" if (rest := len(cells[_MOST_CELLS_NAMED:])) else ""
    return f"; at {named}{more}" if cells else ""


def game_time(ticks: int) -> str:
    minutes, rest = divmod(ticks, 60 * TICKS_A_SECOND)
    return f"{minutes}:{rest / TICKS_A_SECOND:05.2f}"


def summary(
    noun: str, ruleset: Ruleset, outcomes: list[str], *, success: str, unplayable: int
) -> str:
    """Count the outcomes. `success` comes first, even if there is none."""
    counts = Counter(outcomes)
    parts = [f"{counts.pop(success, 0)} {success}"]
    parts += [f"{count} {outcome}" for outcome, count in counts.most_common()]
    parts += [f"{unplayable} unplayable"] if unplayable else []
    total = counted(len(outcomes) + unplayable, noun)
    return f"{total} under {ruleset.label} rules: {', '.join(parts)}."
