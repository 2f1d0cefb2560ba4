"""Finding and reading rules files, and what is said of their mistakes."""

import json

import pytest

from tests.support.blocks import BUILT_IN, HADES, RETRO
from tilecade.blocks.rules.library import MOST_BYTES, DefinitionError
from tilecade.blocks.rules.rule_sets import RULE_SETS


@pytest.fixture
def save(tmp_path):
    def save(name, text):
        path = tmp_path / f"{name}.toml"
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path

    return save


def refusal(name_or_path):
    with pytest.raises(DefinitionError) as caught:
        RULE_SETS.find(name_or_path)
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        ("widht = 8", 1, "'width'"),
        ("width = 17", 1, "4 to 16"),
        ("width = 8\nheight = 3", 2, "4 to 32"),
        ("previews = 6", 1, "0 to 5"),
        ('like = "retor"', 1, "'retro'"),
        ('\n[pieces]\nrandomiser = "bagg"', 3, "'bag'"),
        ('[pieces]\nuse = "IOX"', 2, "IOTSZJL"),
        ("[delays]\nlock = 30", 2, '"30 frames"'),
        ('[gravity.speed]\n1 = "1 s"\n2 = "fast"', 3, '"2 G"'),
        ('[piece.T]\nshapes = ["##/##"]', 2, "not the piece T"),
        ("[kicks.mine]\nany = [[9, 0]]", 2, "-3 to 3"),
        ('actions = ["rotate"]', 1, "'soft drop'"),
        ("[score]\nrows = [1, 2]", 2, "five numbers"),
        ("width = 8\n[mode.sprnt]\nrows = 3", 2, "'sprint'"),
        ('\nwithout_modes = ["dig", "ultar"]', 2, "'ultra'"),
        ("version = 2", 1, "upgrade"),
        ("width = 8\nwidth = = 9", 2, ""),
    ],
)
def test_a_mistake_has_its_file_its_line_and_advice(save, text, line, advice):
    path = save("mine", text)
    message = refusal(path)
    assert message.startswith(f"{path}: line {line}") and advice in message


def test_rules_may_name_a_mode_that_is_not_here(save):
    rules = RULE_SETS.find(save("mine", 'without_modes = ["zen"]\n[mode.sprint-20]\nrows = 3'))
    assert rules.without_modes == ("zen",)
    misspelt = rules.definition.replace("zen", "ultar")
    assert RULE_SETS.restored("mine", misspelt).without_modes == ("ultar",)


@pytest.mark.parametrize("junk", [5, {"sprint": 5}, {"sprint": {"rows": "x"}}, {"zen": {"z": 1}}])
def test_junk_for_a_mode_is_refused_in_restored_rules(junk):
    with pytest.raises(DefinitionError, match="damaged"):
        RULE_SETS.restored("mine", json.dumps(json.loads(HADES.definition) | {"mode": junk}))


def test_like_leads_through_files_beside_each_other(save):
    save("sub/base", 'like = "retro"\nabout = "Base."\nwidth = 6\ndelays.clear = "1 s"')
    save("sub/middle", 'like = "base"\nheight = 12')
    rules = RULE_SETS.find(save("top", 'like = "sub/middle.toml"\nwidth = 7'))
    assert (rules.name, rules.about, rules.width, rules.visible) == ("top", "", 7, 12)
    assert (rules.clear_delay, rules.entry_delays) == (60, RETRO.entry_delays)


def test_a_mistake_in_a_liked_file_is_placed_in_that_file(save):
    base = save("base", "\n\nwidth = 99")
    assert f"{base}: line 3" in refusal(save("top", 'like = "base"'))


def test_like_may_not_go_in_a_circle_or_on_for_ever(save):
    assert "circle" in refusal(save("self", 'like = "self"'))
    save("b", 'like = "a"')
    assert "circle" in refusal(save("a", 'like = "b"'))
    paths = [save(f"f{n}", f'like = "f{n - 1}"' if n else "width = 5") for n in range(18)]
    assert RULE_SETS.find(paths[16]).width == 5
    assert "16 files at most" in refusal(paths[17])


def test_what_is_missing_or_too_large_is_named(save, tmp_path):
    assert "no such file" in refusal(tmp_path / "absent.toml")
    assert "'master'" in refusal("mastre")
    assert "larger than 256 KB" in refusal(save("big", "#" * (MOST_BYTES + 1)))


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("utf-8-sig", 'like = "hades"\r\nwidth = 6\r\n'),
        ("utf-16", 'like = "hades"\nwidth = 6'),
        ("utf-8", 'Like = "Hades"\nWIDTH = 6\n[Delays]\nclear = "400 ms"'),
    ],
)
def test_a_file_as_people_save_it_is_the_same_rule_set(encoding, text):
    clean = RULE_SETS.from_text("a", b'like = "hades"\nwidth = 6')
    assert RULE_SETS.from_text("b", text.encode(encoding)).digest == clean.digest != HADES.digest


@pytest.mark.parametrize("rules", BUILT_IN, ids=lambda rules: rules.name)
def test_a_definition_restores_its_rules(rules):
    again = RULE_SETS.restored(rules.name, rules.definition)
    assert (again, again.digest) == (rules, rules.digest)


@pytest.mark.parametrize(
    "definition",
    ["", "[]", "{}", "null", "[" * 100_000, RETRO.definition[:-9], " " * (MOST_BYTES + 1)],
    ids=lambda text: text[:8],
)
def test_a_damaged_definition_is_refused(definition):
    with pytest.raises(DefinitionError, match="'mine' is damaged"):
        RULE_SETS.restored("mine", definition)


def test_damage_to_any_value_of_a_definition_is_refused_cleanly():
    keys = json.loads(RETRO.definition)
    keys.pop("mode", None)
    tables = [keys, *(each for each in keys.values() if isinstance(each, dict)), keys["piece"]["T"]]
    for table, key in [(each, name) for each in tables for name in each]:
        sound = table[key]
        for damage in (None, [[None]], float("nan")):
            table[key] = damage
            with pytest.raises(DefinitionError, match="is damaged"):
                RULE_SETS.restored("mine", json.dumps(keys))
        table[key] = sound
