"""The tables of a rules file that say what play is worth: levels, points, grades and attacks."""

from typing import Final

from tilecade.blocks.engine.rules import BY_PIECES, BY_ROWS, LATE_FIRST_RISE, Rules
from tilecade.blocks.rules.amounts import choice, frames, numbered, steps
from tilecade.textfiles.values import Table, Value

HIGHEST_LEVEL: Final = 9999

_MOST_POINTS: Final = 100_000
_MOST_ATTACK: Final = 40
_MOST_STARTS: Final = 100
_MOST_CHECKS: Final = 10
_LONGEST_GRADE: Final = 4
_LEVEL_STYLES: Final = {"rows": BY_ROWS, "rows, late": LATE_FIRST_RISE, "pieces": BY_PIECES}
_CLEARS: Final = ("rows", "mini", "spin")  # by spin
_SCORE_KEYS: Final = (
    *("formula", *_CLEARS, "back_to_back_percent", "combo"),
    *("perfect", "perfect_back_to_back_quad", "soft_drop", "hard_drop", "level"),
)
_ATTACK_KEYS: Final = (
    *(*_CLEARS, "back_to_back", "combo", "combo_percent", "combo_least"),
    *("grey_bonus", "perfect", "perfect_is_extra", "surge_from"),
)


def read_levels(rules: Rules, value: Value) -> None:
    table = value.table(("first", "starts", "last", "rise", "rows"))
    rules.first_level = first = table["first"].number(0, 1)
    starts = table["starts"]
    if isinstance(starts.raw, list):
        if len(starts.raw) > _MOST_STARTS:
            raise starts.should_be(f"a list of {_MOST_STARTS} levels at most")
        levels = {each.number(first, HIGHEST_LEVEL) for each in starts.items()}
    else:
        levels = set(range(first, starts.number(first, _MOST_STARTS) + 1))
    rules.last_level = table["last"].number(0, HIGHEST_LEVEL)
    if 0 < rules.last_level <= first:
        raise table["last"].should_be(f"above the first level, {first}; or 0, for no end")
    rules.start_levels = tuple(
        level for level in sorted({first, *levels}) if not 0 < rules.last_level <= level
    )
    rules.level_style = _LEVEL_STYLES[choice(table["rise"], list(_LEVEL_STYLES))]
    rules.lines_a_level = table["rows"].number(1, 1000)


def read_scoring(rules: Rules, document: Table) -> None:
    _read_points(rules, document["score"].table(_SCORE_KEYS))
    _read_attacks(rules, document["attack"].table(_ATTACK_KEYS))
    _read_grades(rules, document["grades"].table(("by_score", "top", "checks")))
    combos = (*rules.combo_attacks, *rules.least_combo_attacks)
    rules.has_chains = any(
        (
            *(rules.back_to_back_percent, rules.combo_points, rules.perfect_quad_points),
            *(rules.back_to_back_attack, rules.combo_percent, rules.surge_from),
            *(attack for _, attack in combos),
        )
    )
    rules.has_perfects = rules.arcade_score or any(
        (*rules.perfect_points, rules.perfect_quad_points, rules.perfect_attack)
    )


def _read_points(rules: Rules, table: Table) -> None:
    rules.arcade_score = choice(table["formula"], ("table", "arcade")) == "arcade"
    rules.points = tuple(_by_rows(table[key], _MOST_POINTS) for key in _CLEARS)
    rules.back_to_back_percent = table["back_to_back_percent"].number(0, 1000)
    rules.combo_points = table["combo"].number(0, _MOST_POINTS)
    rules.perfect_points = _by_rows(table["perfect"], _MOST_POINTS)
    rules.perfect_quad_points = table["perfect_back_to_back_quad"].number(0, _MOST_POINTS)
    rules.soft_drop_points = table["soft_drop"].number(0, 1000)
    rules.hard_drop_points = table["hard_drop"].number(0, 1000)
    rules.scores_new_level = choice(table["level"], ("before", "after")) == "after"


def _read_attacks(rules: Rules, table: Table) -> None:
    rules.attacks = tuple(_by_rows(table[key], _MOST_ATTACK) for key in _CLEARS)
    rules.back_to_back_attack = _attack(table["back_to_back"])
    rules.combo_attacks = _by_combo(table["combo"])
    rules.combo_percent = table["combo_percent"].number(0, 100)
    rules.least_combo_attacks = _by_combo(table["combo_least"])
    rules.grey_bonus = _attack(table["grey_bonus"])
    rules.perfect_attack = _attack(table["perfect"])
    rules.perfect_is_extra = table["perfect_is_extra"].flag()
    rules.surge_from = table["surge_from"].number(0, 100)


def _read_grades(rules: Rules, table: Table) -> None:
    by_score = numbered(table["by_score"], 10**9 - 1)
    rules.grades = tuple((score, _grade(name)) for score, name in by_score)
    rules.top_grade = _grade(table["top"])
    checks = table["checks"].items()
    if len(checks) > _MOST_CHECKS or (rules.top_grade and not checks):
        raise table["checks"].should_be(f"a list of 1 to {_MOST_CHECKS} checks, for the top grade")
    rules.top_grade_checks = tuple(map(_check, checks))


def _attack(value: Value) -> int:
    return value.number(0, _MOST_ATTACK)


def _by_rows(value: Value, most: int) -> tuple[int, ...]:
    if len(entries := value.items()) != 5:
        raise value.should_be("five numbers, for 0 to 4 rows")
    return tuple(each.number(0, most) for each in entries)


def _by_combo(value: Value) -> tuple[tuple[int, int], ...]:
    """The first clear is combo 0. Before the first step there is nothing."""
    found = steps(value, _attack, first=1)
    return found if found[0][0] == 0 else ((0, 0), *found)


def _grade(value: Value) -> str:
    name = value.text().strip()
    if len(name) > _LONGEST_GRADE or not name.isprintable():
        raise value.should_be(f"a name of up to {_LONGEST_GRADE} characters")
    return name


def _check(value: Value) -> tuple[int, int, int]:
    if not (isinstance(value.raw, list) and len(value.raw) == 3):
        raise value.should_be('a check, [level, least score, "most time"]')
    level, score, time = value.items()
    return level.number(1, HIGHEST_LEVEL), score.number(0, 10**9), frames(time, 24 * 60 * 60)
