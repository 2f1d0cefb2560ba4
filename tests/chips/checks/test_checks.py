from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.chips import level_from_picture, random_level
from tests.support.corpus import expected_rows, levels_of
from tests.support.packs import pack_of
from tilecade.chips import Level, Pack, Ruleset, Tile, UnplayableError
from tilecade.chips.checks.findings import check_level, check_pack
from tilecade.chips.checks.remarks import Severity
from tilecade.chips.formats.builtin import builtin_pack
from tilecade.chips.runs.start import start_engine

MS, LYNX = Ruleset.MS, Ruleset.LYNX
ERROR, WARNING = Severity.ERROR, Severity.WARNING
LEGEND = {
    "1": (Tile.FLOOR, Tile.FIRE),
    "2": (Tile.BLOCK, Tile.TELEPORT),
    "3": (Tile.BLOCK, Tile.EXIT),
    "4": (Tile.BUG_EAST, Tile.TRAP),
    "5": Tile.DROWNED_PLAYER,
    "6": 0xEE,
}


def errors(level, ruleset):
    return [each for each in check_level(level, ruleset) if each.severity is ERROR]


@pytest.mark.parametrize("ruleset", Ruleset)
@pytest.mark.parametrize(
    ("picture", "fields"),
    [
        ("@$SX", {"chips_needed": 1}),
        ("@3", {}),
        ("@O#OX", {}),
        ("@tTAX", {"traps": [((1, 0), (2, 0))]}),
    ],
)
def test_sound_level_has_no_findings(picture, fields, ruleset):
    assert check_level(level_from_picture(picture, LEGEND, **fields), ruleset) == []


@pytest.mark.parametrize(
    ("picture", "fields", "severity", "words", "cell", "scope"),
    [
        ("@.", {}, ERROR, "no exit", None, None),
        (".X", {}, ERROR, "no player", None, None),
        ("@#X", {}, ERROR, "walls cut", (2, 0), None),
        ("#" * 31 + "@ X", {}, ERROR, "walls cut", (0, 1), None),
        ("@$SX", {"chips_needed": 2}, ERROR, "needs 2, and the map has 1", (2, 0), None),
        ("X@$S", {"chips_needed": 2}, WARNING, "too few chips", (3, 0), None),
        ("@$SX", {"chips_needed": 0}, WARNING, "needs no chips", (2, 0), None),
        ("@SX", {}, WARNING, "needs no chips", (1, 0), None),
        ("@X?", {"hint": "x" * 255}, ERROR, "255 characters in its hint", None, None),
        ("@X", {"damage": "its map is torn"}, ERROR, "torn", None, None),
        ("@X", {"password": "AB"}, WARNING, "four-character", None, None),
        ("@X", {"password": "ab1!"}, WARNING, "A to Z", None, None),
        ("@X?", {}, WARNING, "no hint", (2, 0), None),
        ("@Xt", {}, WARNING, "brown button has no wire", (2, 0), None),
        ("@XC", {}, WARNING, "clone machine has no wire", (2, 0), None),
        ("@Xt.", {"traps": [((2, 0), (3, 0))]}, WARNING, "there is no trap", (3, 0), None),
        ("@X.T", {"traps": [((2, 0), (3, 0))]}, WARNING, "no brown button", (2, 0), None),
        ("@Xt", {"traps": [((2, 0), (40, 0))]}, WARNING, "off the map", (2, 0), None),
        ("@XtT", {"traps": [((2, 0), (3, 0))] * 2}, WARNING, "several wires", (2, 0), None),
        ("@XcC", {"clones": [((2, 0), (3, 0))]}, WARNING, "nothing on it", (3, 0), None),
        ("@X5", {}, WARNING, "drowned player", (2, 0), None),
        ("@X6", {}, WARNING, "0xEE", (2, 0), None),
        ("@XA", {"monsters": []}, WARNING, "never moves", (2, 0), MS),
        ("@X.", {"monsters": [(2, 0)]}, WARNING, "no monster", (2, 0), MS),
        ("@X1", {}, WARNING, "buried", (2, 0), MS),
        ("@X1", {}, ERROR, "buried", (2, 0), LYNX),
        ("@X@", {}, WARNING, "decoy", (0, 0), MS),
        ("@X@", {}, ERROR, "extra player", (2, 0), LYNX),
        ("@X2", {}, WARNING, "broken teleport", (2, 0), MS),
        ("@Xt4", {"traps": [((2, 0), (3, 0))]}, WARNING, "boss glitch", (3, 0), MS),
    ],
)
def test_fault_is_found_once_with_its_cell(picture, fields, severity, words, cell, scope):
    level = level_from_picture(picture, LEGEND, number=7, **fields)
    for ruleset in [scope] if scope else Ruleset:
        (found,) = check_level(level, ruleset)
        assert (found.severity, found.cell, found.ruleset) == (severity, cell, scope)
        assert words in found.message
        assert found.level_number == 7


def test_pack_gives_a_fault_of_both_rulesets_once():
    (found,) = check_pack(pack_of("@X", "@."), Ruleset)
    assert (found.level_number, found.ruleset) == (2, None)


def test_shared_password_is_found_in_both_levels():
    level = level_from_picture("@X")
    first, second = check_pack(Pack(levels=(level, replace(level, number=2))), [MS])
    assert "also that of level 2" in first.message
    assert "also that of level 1" in second.message


def test_a_pack_is_gone_through_a_few_times_however_long_it_is():
    class Watched(Level):
        looks = 0

        def __getattribute__(self, name):
            Watched.looks += name in ("number", "password")
            return super().__getattribute__(name)

    def looks(count):
        Watched.looks = 0
        check_pack(Pack(levels=tuple(Watched(number=n + 1) for n in range(count))), [MS])
        return Watched.looks

    assert looks(100) <= 10 * looks(10)


@settings(max_examples=50, deadline=None)
@given(st.integers(), st.booleans())
def test_lynx_refusal_is_always_an_error(seed, odd):
    level = random_level(Random(seed), odd)
    try:
        start_engine(level, LYNX)
    except UnplayableError:
        assert any(
            each.ruleset is LYNX or "no player" in each.message for each in errors(level, LYNX)
        )
    else:
        assert all(each.ruleset is None for each in errors(level, LYNX))


def test_builtin_pack_has_no_errors():
    assert [each for each in check_pack(builtin_pack(), Ruleset) if each.severity is ERROR] == []


def test_no_level_that_has_been_won_has_an_error():
    won = [row for row in expected_rows() if row["outcome"] == "won"]
    assert len(won) > 800
    for row in won:
        assert errors(levels_of(row["pack"])[int(row["level"])], Ruleset(row["ruleset"])) == [], row
