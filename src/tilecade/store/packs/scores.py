"""A pack's times and scores, as the community counts them."""

from dataclasses import dataclass

from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import Origin
from tilecade.chips.runs.clock import time_left
from tilecade.store.database.progress import Progress, Standing

_POINTS_A_LEVEL = 500
_POINTS_A_SECOND = 10


@dataclass(frozen=True)
class Score:
    """Of a level's fastest win. The points are its highest."""

    level: Level
    ruleset: Ruleset
    ticks: int
    seconds_left: int | None  # None if the level is untimed
    origin: Origin
    points: int

    @property
    def time(self) -> str:
        return time_left(self.ruleset, self.seconds_left, self.ticks)

    @property
    def marked_time(self) -> str:
        return self.time + self.origin.mark


def points(level: Level, seconds_left: int | None) -> int:
    return _POINTS_A_LEVEL * level.number + _POINTS_A_SECOND * (seconds_left or 0)


def scores_of(
    progress: Progress, pack: Pack, ruleset: Ruleset, standings: list[Standing]
) -> list[Score | None]:
    """Return one for each level, or None if it is not won."""
    scores: list[Score | None] = []
    for level, best in zip(pack.levels, standings, strict=True):
        if best.ticks is None:
            scores.append(None)
        else:
            left = progress.seconds_left(level, ruleset, best.ticks)
            most = points(level, progress.most_seconds_left(level, ruleset, best.ticks))
            scores.append(Score(level, ruleset, best.ticks, left, best.origin, most))
    return scores


def total(scores: list[Score | None]) -> int:
    return sum(score.points for score in scores if score)
