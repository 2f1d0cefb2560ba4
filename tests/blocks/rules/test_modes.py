import json

import pytest

from tests.support.blocks import BUILT_IN, FIRST_RULE_SETS, HADES, MASTER, MATRIX, MODERN, mode_from
from tests.support.random_rules import rules_from
from tilecade.blocks.rules.library import DefinitionError
from tilecade.blocks.rules.modes import MODES, find_mode, fitted, modes_of, of_length, rules_for

ENDLESS = "2ca239773cb70fb9"
RELEASED = {
    "marathon": "b56bd5daf15bef2c",
    "endless": ENDLESS,
    "sprint": "a759c5ca853e1dcc",
    "ultra": "bef891f831b7adcf",
    "dig": "406ec93e5faaaa09",
    "practice": "4b1794ecd68f8deb",
    "versus": "75174625dfe3d958",
}


def test_what_replays_and_scores_of_the_first_release_name_never_changes():
    """To change one of these files, first keep its old keys for `replay_file` to use."""
    assert [rules.digest for rules in FIRST_RULE_SETS] == [
        *("aea2db31c61cdad2", "424e11a34e24b367", "2bd68e5bae3fbe23", "1cc3fec4ad13fae9")
    ]
    classic = {name: digest for name, digest in RELEASED.items() if name != "endless"}
    classic["marathon"] = ENDLESS
    small = {name: classic[name] for name in ("marathon", "versus")}
    for rules, digests in zip(FIRST_RULE_SETS, (RELEASED, classic, classic, small), strict=True):
        assert {name: find_mode(rules, name).digest for name in digests} == digests


def test_a_digest_is_of_what_is_played():
    sprint = MODES.built_in("sprint")
    alike = 'Rows = 40\nlevels-rise = false\ndelays = false\nabout = "run"\nfigures = ["pps"]'
    assert mode_from(alike).digest == mode_from('like = "sprint"').digest == sprint.digest
    assert mode_from('like = "sprint"\nrows = 41').digest != sprint.digest


@pytest.mark.parametrize(
    ("text", "about"),
    [
        ("", "last as long as you can"),
        ("rows = 1", "clear 1 row"),
        ('score = 5000\ntime = "90 s"', "score 5000 in 90 seconds"),
        ("rows = 2\nspins = 1\npieces = 3", "clear 2 rows and make 1 spin in 3 pieces"),
        ('survive = "1:00"', "last 1 minute"),
        ('players = "versus"\ngrey_rows = 9', "be the first to clear 9 grey rows"),
    ],
)
def test_the_goal_is_put_into_words(text, about):
    assert mode_from(text).about == about


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nrow = 4", "line 2.*'rows'"),
        ("time = 120", "with its unit"),
        ('field = """\n##..\n#?..\n"""', "line 3.*'.' is no cell"),
        ('field = "##../###"', "row 2 has 3 cells"),
        ('field = "####"', "row 1 is full"),
        ('queue = "TIX"', "'X' is no piece"),
        ('fumen = "hello"', "line 1.*fumen"),
        ('ranking = "time"', "needs a goal"),
        ('players = "versus"\nundo = true', "line 2.*for one player"),
        ('[[puzzle]]\nrows = 1\n[[puzzle]]\nqueue = "T"', "line 3.*needs a goal"),
        ("[[puzzle]]\nrows = 1\n[[puzzle]]\nspin = 1", "line 4.*'spins'"),
    ],
)
def test_a_mistake_is_refused_with_its_line(text, message):
    with pytest.raises(DefinitionError, match=f"mine.toml: .*{message}"):
        mode_from(text)


def test_a_fumen_gives_the_same_start_as_its_picture():
    assert mode_from('fumen = "v115@bhI8KeAgH"').digest == mode_from('field = "#########_"').digest


def test_rules_adapt_a_mode_and_their_tables_are_checked_as_they_load():
    assert find_mode(rules_from("[mode.Sprint]\nrows = 25"), "sprint").about == "clear 25 rows"
    assert (find_mode(HADES, "marathon").rows, find_mode(MODERN, "marathon").rows) == (0, 150)
    assert find_mode(MASTER, "marathon").about == "reach level 999"
    with pytest.raises(DefinitionError, match=r"line 3.*'rows'"):
        rules_from("width = 8\n[mode.sprint]\nrowz = 25")


@pytest.mark.parametrize(
    ("text", "rules", "reason"),
    [
        ('hold = "T"', HADES, "needs hold"),
        ("spins = 1", HADES, "needs spins"),
        ("keep_combo = true", HADES, "needs combos"),
        ("start_grey_rows = 8", MATRIX, "too many for a field of 8"),
        ('field = "#........."', MATRIX, "not 8 wide"),
        ("level = 1000", MASTER, "last level is 999"),
    ],
)
def test_a_mode_that_cannot_work_is_not_offered_and_says_why(text, rules, reason):
    assert modes_of(rules, [mode_from(text)]) == {}
    with pytest.raises(DefinitionError, match=reason):
        fitted(mode_from(text), rules)


def test_any_length_is_a_mode_of_its_own():
    sprint, ultra = map(MODES.built_in, ("sprint", "ultra"))
    assert of_length(sprint, "40") is sprint
    assert (of_length(sprint, "7 rows").name, of_length(sprint, 7).rows) == ("sprint 7", 7)
    assert of_length(ultra, "1:30").digest == of_length(ultra, 5400).digest != ultra.digest
    for mode, typed, cause in [
        (sprint, "0", "more than 0"),
        (sprint, "7x", "number of rows"),
        (ultra, "90", "with its unit"),
    ]:
        with pytest.raises(DefinitionError, match=cause):
            of_length(mode, typed)


@pytest.mark.parametrize("rules", BUILT_IN, ids=lambda rules: rules.name)
def test_a_definition_alone_restores_a_mode(rules):
    for listed in modes_of(rules).values():
        for mode in (listed, *listed.puzzles):
            assert MODES.restored(mode.name, mode.definition) == mode
            assert "like" not in json.loads(mode.definition)
            assert rules_for(mode, rules).width == (mode.width or rules.width)
