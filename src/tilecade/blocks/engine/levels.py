"""When levels rise, and the grade that a game has earned."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from .rules import BY_PIECES, LATE_FIRST_RISE

if TYPE_CHECKING:
    from .rules import Rules
    from .scoring import Tally

SECTION: Final = 100  # levels, where each piece is one


def level_after_clear(rules: Rules, start: int, level: int, lines: int, cleared: int) -> int:
    """`lines` counts all of the game's rows, with those just `cleared`."""
    if rules.level_style == BY_PIECES:
        earned = level + cleared
    else:
        earned = rules.first_level + lines // rules.lines_a_level
        if rules.level_style == LATE_FIRST_RISE:
            earned += _head_start(start - rules.first_level)
    return max(level, min(earned, rules.last_level) if rules.last_level else earned)


def _head_start(skipped: int) -> int:
    """A start above the tenth level is excused the rows of up to six levels."""
    return max(0, min(skipped - 9, 6))


def level_after_piece(rules: Rules, level: int) -> int:
    is_stopped = (level + 1) % SECTION == 0 or 0 < rules.last_level <= level + 1
    return level if is_stopped else level + 1


def checks_passed(rules: Rules, before: int, after: int, score: int, frames: int) -> int:
    """Count the conditions of the top grade that are met on the way between two levels."""
    passed = 0
    for level, least_score, most_frames in rules.top_grade_checks:
        if before < level <= after and score >= least_score and frames <= most_frames:
            passed += 1
    return passed


def grade_of(rules: Rules, tally: Tally) -> str:
    if rules.top_grade and tally.checks_passed == len(rules.top_grade_checks):
        return rules.top_grade
    grade = ""
    for score, name in rules.grades:
        if tally.score >= score:
            grade = name
    return grade
