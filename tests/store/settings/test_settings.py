import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tilecade.store.files import StoreError
from tilecade.store.settings import kinds, options
from tilecade.store.settings.file import Settings
from tilecade.store.settings.options import ARR, BLOCKS_KEYS, DAS, GHOST, INFINITE, SOFT_DROP

HOLD = BLOCKS_KEYS["solo"]["hold"]


@pytest.fixture
def load(home):
    def load(contents):
        home.mkdir(exist_ok=True)
        data = contents if isinstance(contents, bytes) else contents.encode()
        (home / "settings.toml").write_bytes(data)
        return Settings.load()

    return load


def saved(loaded, option, value):
    loaded.set(option, value)
    loaded.save()
    return loaded.path.read_bytes()


def test_no_file_means_defaults_and_nothing_is_written_until_a_change(home):
    loaded = Settings.load()
    loaded.set(DAS, 167)
    loaded.save()
    assert (loaded.get(DAS), loaded.problems, home.exists()) == (167, [], False)
    assert saved(loaded, DAS, 100) == b"version = 1\n\n[handling]\ndas = 100\n"


def test_every_setting_survives_a_save_as_plain_toml():
    loaded = Settings.load()
    for option in options.ALL:
        if isinstance(option, kinds.Keys):
            loaded.set(option, ("pad_lt", "pad_rt") if option.pad else ("f1", "slash"))
        elif isinstance(option, kinds.Name):
            loaded.set(option, "C:\\tiles é.bmp")
        else:
            loaded.set(option, option.stepped(option.default, 1 if option.default == 0 else -1))
    loaded.save()
    again = Settings.load()
    assert all(again.get(option) == loaded.get(option) != option.default for option in options.ALL)
    assert tomllib.loads(loaded.path.read_text())["handling"]["arr"] == 32


@pytest.mark.parametrize("path", ["tiles\u00a0two.bmp", "9\u202fAM.bmp", "👨\u200d🔧.bmp"])
def test_a_path_keeps_its_odd_spaces_and_joiners(path):
    saved(Settings.load(), options.TILESET, path)
    assert Settings.load().get(options.TILESET) == path


@pytest.mark.parametrize("path", ["a\nb", "a\x1bb", "a\udcffb", "a\u2028b"])
def test_a_path_that_the_file_cannot_hold_is_refused(path):
    with pytest.raises(ValueError, match="one line of text"):
        options.TILESET.parse(path)


def test_reading_imports_no_slow_library(load):
    load("[handling]\ndas = 100\n")
    code = "import sys, tilecade.store.settings.file as s; s.Settings.load(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"tomllib", "tomlkit", "sqlite3"} & set(modules) == {"tomllib"}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        ("", "utf-8"),
        ("\ufeff", "utf-8"),
        ("\ufeff", "utf-16-le"),
        ("\ufeff", "utf-16-be"),
        ("", "utf-16-le"),
        ("", "cp1252"),
    ],
)
def test_encoding_and_line_ends_are_read_and_kept(load, mark, encoding, newline):
    def encoded(text):
        return (mark + text.replace("\n", newline)).encode(encoding)

    text = "# Zoë’s\nversion = 1\n[Handling]\nDAS  = 100  # quick\nmine = 3\n"
    loaded = load(encoded(text))
    assert loaded.get(DAS) == 100
    assert loaded.problems == ["settings.toml line 5: unknown setting mine"]
    loaded.set(ARR, 0)
    assert saved(loaded, DAS, 90) == encoded(text.replace("100", "90") + "arr = 0\n")


@pytest.mark.parametrize(
    ("text", "option", "value"),
    [
        ('[handling]\ndas = "100"', DAS, 100),
        ("[ HANDLING ]\n  Das: 100ms # quick", DAS, 100),
        ("[handling]\ndas = “100 ms”", DAS, 100),
        ("[handling]\ndas = 0100", DAS, 100),
        ("[handling]\ndas = 100.0", DAS, 100),
        ("handling.das = 100", DAS, 100),
        ("handling = { DAS = 100 }", DAS, 100),
        ("[handling]\nSoft Drop = Infinite", SOFT_DROP, INFINITE),
        ("[handling]\nsoft-drop = inf", SOFT_DROP, INFINITE),
        ("[handling]\nsoft_drop = '\uff49\uff4e\uff46inite.'", SOFT_DROP, INFINITE),
        ("; note\n[blocks]\nghost = No", GHOST, False),
        ("[blocks]\nghost = False", GHOST, False),
        ("[display]\ncolor blind = on", options.COLOUR_BLIND, True),
        ("[display]\nfullscreen = yes", options.FULL_SCREEN, True),
        ("[sound]\nmusic_volume = 15%", options.MUSIC_VOLUME, 15),
        ("[keys.solo]\nhold = Left Shift", HOLD, ("lshift",)),
        ('[keys.solo]\nhold = ","', HOLD, ("comma",)),
        ("[keys.solo]\nhold = /, Num 4", HOLD, ("slash", "kp4")),
        ('[keys.solo]\nhold = [A, "Return", 4]', HOLD, ("a", "enter", "4")),
        ('[keys.solo]\nhold = [\n  "a", # mine\n  "b",\n]', HOLD, ("a", "b")),
        ("[keys.solo]\nhold = []", HOLD, ()),
        ("[Keys Solo]\nhold = a", HOLD, ("a",)),
        ("[keys.pad]\nhold = LT", BLOCKS_KEYS["pad"]["hold"], ("pad_lt",)),
    ],
)
def test_hand_typed_values_are_read_and_can_be_changed(load, text, option, value):
    loaded = load(text)
    assert (loaded.get(option), loaded.problems) == (value, [])
    saved(loaded, option, option.default)
    again = Settings.load()
    assert (again.get(option), again.problems) == (option.default, [])


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("das = 9000", "das must be from 0 to 500, not 9000; using 167"),
        ("das = -1", "das must be from 0 to 500, not -1; using 167"),
        ("das = 1.5", "das must be a whole number from 0 to 500, not 1.5; using 167"),
        ("das = true", "das must be a whole number from 0 to 500, not True; using 167"),
        ('das = "\\u001b[2J"', "das must be a whole number from 0 to 500, not ?[2J; using 167"),
        ("soft_drop = 0", "soft_drop must be from 1 to 40 or infinite, not 0; using 20"),
        ("half_turn = maybe", "half_turn must be true or false, not maybe; using on"),
        ("dass = 100", "unknown setting dass; did you mean das under [handling]?"),
        ("ghost = false", "ghost is in an unknown place; did you mean it under [blocks]?"),
        ("ARR = 9", "arr is already set on line 2; using 5"),
        ("das 100", "cannot understand das 100;"),
        ('das = "100', 'cannot understand das = "100;'),
        ("das = [100,", "cannot understand das = [100,;"),
        ("das =", "cannot understand das =;"),
        ("[handling", "cannot understand [handling;"),
    ],
)
def test_a_bad_line_is_named_and_costs_only_its_own_value(load, line, problem):
    loaded = load(f"[handling]\narr = 5\n{line}\ndas_cut = 17\n[sound]\nmusic_volume = 0\n")
    (reported,) = loaded.problems
    assert reported.startswith(f"settings.toml line 3: {problem}")
    own = [option for option in options.ALL if option not in options.FOLLOWS]
    changed = {o: loaded.get(o) for o in own if loaded.get(o) != o.default}
    assert changed == {ARR: 5, options.DAS_CUT: 17, options.MUSIC_VOLUME: 0}


def test_lines_are_counted_through_a_long_value(load):
    loaded = load('[keys.solo]\r\nleft = [\r\n"a",\r\n]\r\nhold = ["c", "pad_a"]\r\n')
    (problem,) = loaded.problems
    assert problem.startswith("settings.toml line 5: hold must be key names")
    assert loaded.get(HOLD) == HOLD.default


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[handling]\narr = 5\ndas 100\n", "line 3"),
        ("version = 2\n[handling]\narr = 5\nnovelty = 1\n", "newer"),
    ],
)
def test_a_broken_or_newer_file_is_read_but_never_written(load, text, cause):
    loaded = load(text)
    (problem,) = loaded.problems
    assert cause in problem
    with pytest.raises(StoreError, match=cause):
        saved(loaded, DAS, 90)
    assert (loaded.get(ARR), loaded.get(DAS), loaded.path.read_text()) == (5, 90, text)


def test_a_change_that_could_not_be_saved_goes_in_with_the_next_save(load):
    loaded = load("[handling\n")
    with pytest.raises(StoreError):
        saved(loaded, DAS, 90)
    loaded.path.write_text("[handling]\n")
    loaded.save()
    assert Settings.load().get(DAS) == 90


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[keys.solo]",
        "[keys.solo]\nleft = 'a'\n[blocks]\nghost = false",
        "keys.solo.left = 'a'",
        "[keys]\nsolo.left = 'a'",
        "[keys]\nsolo = { left = 'a' }",
        "keys = { pad = { left = 'lb' } }",
    ],
)
def test_a_new_value_keeps_any_layout_valid_toml(load, text):
    expected = tomllib.loads(text) | {"version": 1}
    expected.setdefault("keys", {}).setdefault("solo", {})["hold"] = ["b"]
    assert tomllib.loads(saved(load(text), HOLD, ("b",)).decode()) == expected


def test_copies_saving_at_once_keep_each_others_changes(monkeypatch):
    monkeypatch.setattr("tilecade.store.files.LOCK_TIMEOUT", 120)
    actions = list(BLOCKS_KEYS["solo"].values())
    copies = [Settings.load() for _ in actions]
    with ThreadPoolExecutor(len(actions)) as pool:
        list(pool.map(lambda copy, keys: saved(copy, keys, ("f1",)), copies, actions))
    assert {Settings.load().get(keys) for keys in actions} == {("f1",)}


def test_a_file_that_cannot_be_reached_costs_only_the_save(home):
    home.write_text("a file in place of the folder")
    loaded = Settings.load()
    assert "cannot read" in loaded.problems[0]
    with pytest.raises(StoreError, match="is not a folder"):
        saved(loaded, DAS, 90)
    assert loaded.get(DAS) == 90


def test_a_flood_of_mistakes_is_cut_short(load):
    assert load("nonsense\n" * 500).problems[20:] == ["settings.toml has more mistakes than these"]


FRAGMENTS = ["[handling]\n", "handling", "das", "version", " = ", "100", "\n", "\n", "\r", "é"]
FRAGMENTS += [*"[]{}\"'#.,:\\\x1b\0", '"""', "{ das = 1 }"]


@settings(
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(st.binary() | st.lists(st.sampled_from(FRAGMENTS)).map(lambda bits: "".join(bits).encode()))
def test_any_file_is_either_saved_correctly_or_left_untouched(load, data):
    loaded = load(data)
    assert all(problem.isprintable() for problem in loaded.problems)
    try:
        saved(loaded, DAS, 123)
    except StoreError:
        assert loaded.path.read_bytes() == data
    else:
        assert Settings.load().get(DAS) == 123


@pytest.mark.parametrize(
    ("text", "most_tries"),
    [("left = [\n" + f"{'#' * 70}\n" * 50, 100), ("left = [\n" * 2000, 8000)],
    ids=["above rules of #", "on every line"],
)
def test_a_list_left_open_is_not_parsed_over_and_over(load, monkeypatch, text, most_tries):
    tries, loads = [], tomllib.loads
    monkeypatch.setattr(tomllib, "loads", lambda source: tries.append(1) or loads(source))
    assert "line 1: cannot understand left = [" in load(text).problems[0]
    assert 0 < len(tries) <= most_tries
