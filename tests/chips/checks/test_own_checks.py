from dataclasses import replace

from tests.support.own_things import own_level
from tilecade import chips
from tilecade.chips import Severity

MACHINERY = """
[tile.plate]
footing = "brown button"
[tile.snare]
footing = "trap"
[tile.lever]
rules = ["enter: press red"]
[tile.nest]
like = "clone machine"
[tile.sign]
footing = "hint"
"""
LEGEND = {"1": "plate", "2": "snare", "3": "lever", "4": "ball on nest", "5": "sign"}


def messages(level):
    return [each.message for each in chips.check(level, "lynx")]


def test_wires_and_hints_go_by_what_tiles_do():
    wired = "hint = 'Hi'\ntraps = [[[2, 0], [3, 0]]]\nclones = [[[4, 0], [5, 0]]]"
    assert messages(own_level(MACHINERY, "@X12345", LEGEND, wired)) == []
    assert messages(own_level(MACHINERY, "@X12345", LEGEND)) == [
        "there is a hint tile, but no hint",
        *(
            f"a {name} has no wire"
            for name in ("brown button", "trap", "red button", "clone machine")
        ),
    ]


def test_the_limits_of_a_dat_do_not_apply():
    level = replace(own_level(MACHINERY, "@X"), password="", title="雪" * 300, time_limit=2000)
    assert messages(level) == []


def test_ms_gives_one_finding_for_the_whole_pack():
    level = own_level(MACHINERY, "@XA")
    pack = chips.Pack(levels=(level, replace(level, number=2, password="NEXT", monsters=())))
    for findings in (chips.check(pack, "ms"), chips.check(pack)):
        (finding,) = findings
        assert finding.severity is Severity.ERROR and "'plate'" in finding.message
