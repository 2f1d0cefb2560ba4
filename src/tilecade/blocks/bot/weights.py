"""What each feature of a field or a move is worth to the bot, from assets/bot.toml."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

from tilecade.blocks.engine.controls import DOWN, ROTATE, ROTATE_BACK
from tilecade.blocks.engine.pieces import T_PIECE
from tilecade.blocks.engine.rules import Rules

_LOW_FIELD = 10  # rows, at most
_LEAST_FRAMES_TO_SPIN = 10
_DEEP = 6  # pieces, from which a search can afford bolder weights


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
    barriers: int  # at 20G only: rows that a piece must climb on its way out from the middle
    well_rows: int  # rows, up to four, that lack only the lowest column
    well_columns: list[int]  # by how far that column is from a wall; the last is for any further
    slots: list[int]  # a place for a T-spin, by the rows that it would clear now
    back_to_back: int
    held_t: int
    # For each of these that a move brings.
    wasted_t: int  # a T that clears nothing by a full spin
    attack: int  # rows
    clears: list[int]  # by rows, without a full spin
    spin_clears: list[int]
    tuck: int  # a placement under a roof, which takes time
    all_spin: int = 0  # a clear by a spin of another piece than the T, where the rules have that
    skips_gaps: bool = False  # when looking ahead, it passes over placements that leave gaps


_TABLES = tomllib.loads((files("tilecade") / "assets" / "bot.toml").read_text("utf-8"))
_WEIGHTS = {name: Weights(**table) for name, table in _TABLES.items()}


def can_linger(rules: Rules) -> bool:
    """Say whether a piece can be lowered, and then waits for several keys."""
    return DOWN in rules.actions and rules.lock_frames >= _LEAST_FRAMES_TO_SPIN


def weights_for(rules: Rules, at_20g: bool = False, depth: int = 1) -> Weights:
    if rules.visible <= _LOW_FIELD:
        return _WEIGHTS["safe"]
    t_turns = len(rules.shapes[T_PIECE]) == 4 and {ROTATE, ROTATE_BACK} <= set(rules.actions)
    if rules.has_spins and T_PIECE in rules.kinds and t_turns and can_linger(rules):
        return _WEIGHTS["bold" if min(depth, rules.previews + 1) >= _DEEP else "spins"]
    return _WEIGHTS["safe" if at_20g else "plain"]
