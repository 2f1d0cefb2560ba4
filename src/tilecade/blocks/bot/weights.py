"""What each feature of a field or a move is worth to the bot, from assets/bot.toml."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

from tilecade.blocks.engine.rules import Rules


@dataclass(frozen=True)
class Weights:
    # For each of these that a field has.
    height: int  # rows of the stack
    upper_half: int  # those above half of the visible rows, counting grey rows to come
    top_quarter: int
    holes: int  # empty cells below a filled one
    sealed_holes: int  # those with no open column beside them
    rows_with_holes: int
    cover: int  # filled cells up to four rows above a hole
    transitions: int  # changes between empty and filled along the rows
    bumps: int  # rows of difference between neighbouring columns, leaving out the well
    steps: int  # those beyond the first
    cliffs: int  # those beyond the second
    well_rows: int  # rows, up to four, that lack only the lowest column
    well_columns: list[int]  # by where that column is
    slots: list[int]  # a place for a T-spin, by the rows that it would clear now
    back_to_back: int
    held_t: int
    # For each of these that a move brings.
    wasted_t: int  # a T that clears nothing by a full spin
    attack: int  # rows
    clears: list[int]  # by rows, without a full spin
    spin_clears: list[int]
    tuck: int  # a placement under a roof, which takes time


_TABLES = tomllib.loads((files("tilecade") / "assets" / "bot.toml").read_text("utf-8"))
_WEIGHTS = {name: Weights(**table) for name, table in _TABLES.items()}


def weights_for(rules: Rules) -> Weights:
    """A rule set with no table of its own takes the classic one."""
    return _WEIGHTS.get(rules.name, _WEIGHTS["classic"])
