"""A mode: what a game is played for. `mode_reader.py` fills one in from its file.

A default here can never change: a mode's digest, to which its scores belong, is of the values that
differ from these. Times are in frames, and 0 means that there is no such goal or limit.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Final

GOALS: Final = (
    *("rows", "grey_rows", "score", "level", "spins", "combo"),
    *("perfect_clears", "clear_field", "survive"),
)
FIGURES: Final = (
    *("score", "grade", "level", "lines", "grey rows", "to go", "time", "time left", "next row"),
    *("pieces", "pieces left", "attack", "quads", "spins", "combo", "best combo", "perfect clears"),
    *("pps", "apm", "lpm", "kpp", "vs"),
)


class Ranking(StrEnum):
    NONE = "none"
    SCORE = "score"
    TIME = "time"  # the quickest to reach the goal
    SURVIVAL = "survival"  # the longest game
    WINS = "wins"
    ROWS = "rows"
    GREY_ROWS = "grey rows"
    COMBO = "combo"
    PERFECT_CLEARS = "perfect clears"


@dataclass(frozen=True)
class Mode:
    # These have no effect on play.
    name: str = ""
    about: str = ""  # the goal, as a phrase: "clear 40 rows"
    title: str = ""  # of a puzzle
    definition: str = ""  # all of its keys, as JSON
    digest: str = ""
    lengths: tuple[int, ...] = ()  # that the menu offers
    figures: tuple[str, ...] = ()  # with none, those that suit the mode and the rules
    final_figures: tuple[str, ...] = ()
    counts_finesse: bool = False

    puzzles: tuple["Mode", ...] = ()  # a mode that has some is only the list of them
    is_versus: bool = False
    attacks: bool = True
    ranking: Ranking = Ranking.NONE

    # The goal is to have all of these.
    rows: int = 0
    grey_rows: int = 0
    score: int = 0
    level: int = 0
    spins: int = 0  # that clear rows
    combo: int = 0
    perfect_clears: int = 0
    clear_field: bool = False
    survive: int = 0

    # Any of these ends the game.
    time: int = 0
    pieces: int = 0
    keep_combo: bool = False
    perfect_within: int = 0  # pieces, from one perfect clear to the next

    chooses_level: bool = False
    levels_rise: bool = True
    width: int = 0  # in place of the rules' own
    start_grey_rows: int = 0
    field: str = ""  # top row first
    queue: str = ""
    hold: str = ""
    only_queue: bool = False  # no pieces follow it

    keep_grey_rows: int = 0
    rise_every: int = 0
    rise_faster: int = 0  # percent, with each row
    rise_fastest: int = 0

    undoable: bool = False
    has_hints: bool = False
    retries_faults: bool = False
    has_delays: bool = True  # the player's own, of entry and clear
    has_gravity: bool = True
    invisible: bool = False

    @property
    def has_goal(self) -> bool:
        return any(getattr(self, goal) for goal in GOALS)

    @property
    def is_timed(self) -> bool:
        """Say whether the clock matters, so that the player needs a countdown."""
        is_raced = self.is_versus or self.ranking in (Ranking.TIME, Ranking.SURVIVAL)
        return is_raced or bool(self.time or self.rise_every)

    @property
    def has_position(self) -> bool:
        return bool(self.field or self.queue or self.hold)

    @property
    def takes_positions(self) -> bool:
        """Say whether the player may start it from a position of their own."""
        return self.undoable and self.ranking is Ranking.NONE and not self.has_position

    @property
    def length_key(self) -> str:
        """The key that a choice of length sets, if there is one."""
        keys = ("rows", "grey_rows", "survive", "time")
        return next((key for key in keys if getattr(self, key)), "")

    @property
    def length(self) -> int:
        return getattr(self, self.length_key, 0)

    @property
    def length_is_time(self) -> bool:
        return self.length_key in ("survive", "time")
