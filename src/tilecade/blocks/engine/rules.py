"""A rule set, as the engine reads it. `blocks/rules/reader.py` fills one in from its file.

docs/own-rules.md says what each key does. A default here is always the plainest choice, and can
never change: a rule set's digest, to which its scores belong, is of the values that differ.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from .pieces import Cells, Offsets

    Steps = tuple[tuple[int, int], ...]  # (from, value), in order

# Gravity is timed in thirds of a microsecond, in which a frame is a whole number too.
MICROSECOND: Final = 3
FRAME: Final = 50000
AT_ONCE: Final = 0  # as a time to fall one row

PLAYERS: Final = -1  # as a value: the player's own setting
NO_LIMIT: Final = 1 << 29

# How levels rise.
BY_ROWS: Final = 0
LATE_FIRST_RISE: Final = 1  # by rows, but from a high start the first rise takes long
BY_PIECES: Final = 2  # with each piece and each row; only a row passes a hundred


class Rules:
    # These have no effect on play.
    name: str = ""
    about: str = ""
    definition: str = ""  # all of its keys, as JSON
    digest: str = ""
    look: str = ""
    colours: tuple[tuple[int, str], ...] = ()  # (kind, material of the palette)
    without_modes: tuple[str, ...] = ()

    width: int = 0
    visible: int = 0
    height: int = 0  # with the hidden rows
    open_top: bool = False  # cells that lock above the visible rows vanish
    actions: tuple[int, ...] = ()
    has_hold: bool = False
    previews: int = 0
    ghost_below: int = 0  # a level

    # The pieces. The tables are by kind, and then by orientation.
    kinds: tuple[int, ...] = ()
    randomiser: int = 0
    shapes: tuple[tuple[Cells, ...], ...] = ()
    bottoms: tuple[tuple[int, ...], ...] = ()  # the lowest row of the box that has a cell
    spawns: tuple[tuple[int, int], ...] = ()  # where the box's bottom left corner appears
    falls_on_spawn: bool = False
    spawns_blindly: bool = False  # a piece with no room loses only if it locks there

    # Turning.
    has_kicks: bool = False
    kicks: tuple[tuple[Offsets, ...], ...] = ()  # by kind, and 4 * before + after
    centre_column: tuple[int, ...] = ()  # the kinds that do not kick off a cell in their middle
    has_spins: bool = False
    t_corners: tuple[Offsets, ...] = ()  # by orientation, with the two beside its point first
    late_kick_from: tuple[int, ...] = ()  # out of these orientations, a fifth kick is a full spin
    immobile_spins: tuple[int, ...] = ()  # by kind: what it earns if it cannot move

    # Falling and locking. Times are in frames.
    speeds: Steps = ()  # the time to fall one row, by level
    percent_a_level: int = 100  # of that time, for each level past the last
    first_wait: int = 0
    lock_frames: int = 0  # with none, a piece locks when a fall is blocked
    lock_resets: int = 0  # with none, only a fall restarts the delay
    entry_delays: Steps = ()  # by the row of the locked piece's box; or else the player's own
    clear_delay: int = 0
    clear_beat: int = 0  # the clear delay runs on to a multiple of this many frames

    # The down key.
    soft_drop_factor: int = 0  # on gravity
    soft_drop_frames: int = 0  # or a row every so many frames
    down_steps: bool = False  # a press is a row at once
    down_waits: bool = False  # as long as a sideways key, before it speeds anything up
    down_locks: bool = False
    down_is_strict: bool = False  # each piece needs a new press, and it excludes the sideways keys

    # Handling. Repeats are in thirds of a millisecond.
    das: int = PLAYERS
    arr: int = PLAYERS
    shared_charge: bool = False
    turns_first: bool = False  # a frame's presses come before its repeats
    initial_actions: int = 0
    initial_turn: bool = False

    first_level: int = 0
    start_levels: tuple[int, ...] = ()
    last_level: int = 0  # to reach it ends the game
    level_style: int = BY_ROWS
    lines_a_level: int = 0

    # Scoring. The tables are by spin, and then by rows cleared.
    points: tuple[tuple[int, ...], ...] = ()
    has_chains: bool = False  # combos or back-to-back are worth something
    has_perfects: bool = False
    back_to_back_percent: int = 0
    combo_points: int = 0
    perfect_points: tuple[int, ...] = ()
    perfect_quad_points: int = 0  # for four rows, back to back
    soft_drop_points: int = 0
    hard_drop_points: int = 0
    scores_new_level: bool = False
    arcade_score: bool = False
    grades: tuple[tuple[int, str], ...] = ()  # (from score, name)
    top_grade: str = ""
    top_grade_checks: tuple[tuple[int, int, int], ...] = ()  # (level, least score, most frames)

    attacks: tuple[tuple[int, ...], ...] = ()
    back_to_back_attack: int = 0
    combo_attacks: Steps = ()
    combo_percent: int = 0
    least_combo_attacks: Steps = ()
    grey_bonus: int = 0
    perfect_attack: int = 0
    perfect_is_extra: bool = False  # it is a difficult clear, and sends an attack of its own
    surge_from: int = 0

    garbage_delay: int = 0
    cancels: bool = False
    clears_hold_garbage: bool = False
    most_rows_rising: int = NO_LIMIT
    messiness: int = 0  # percent
    first_loss_ends: bool = False

    lock_out: bool = False
    top_row_loses: bool = False

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rules):
            return False
        return self.name == other.name and self.definition == other.definition

    def __hash__(self) -> int:
        return hash(self.digest)

    def row_time(self, level: int) -> int:
        time = step_at(self.speeds, level)
        if self.percent_a_level < 100:
            for _ in range(level - self.speeds[-1][0]):
                if time <= MICROSECOND:
                    break
                time = max(1, time // MICROSECOND * self.percent_a_level // 100) * MICROSECOND
        return time


def step_at(steps: Steps, key: int) -> int:
    """Return the value of the last step from `key` or below, or else the first value."""
    found = steps[0][1]
    for start, value in steps:
        if start <= key:
            found = value
    return found
