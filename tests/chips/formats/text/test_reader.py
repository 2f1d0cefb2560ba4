import codecs
import random
import re
from dataclasses import replace

import pytest

from tilecade.chips import FormatError, Ruleset, Tile, click, decode_text, open_pack
from tilecade.chips.runs.verify import verify

SAMPLE = """\
version = 1
name = "Sample"

[[level]]
title = "Café"
password = "ABCD"
time = 200
traps = [[[3, 4], [9, 4]]]
map = '''
#######
#@.$-X#
#######
#a#b#d#
'''

[level.legend]
a = "bug east"
b = "block on chip"
d = "fireball south on clone machine"

[[level.run]]
rules = "ms"
moves = "3R"

[[level]]
title = "Second"
map = "@X"
"""


def read(text):
    return decode_text(text.encode())


def changed(old, new):
    assert SAMPLE.count(old) == 1
    return SAMPLE.replace(old, new)


def run_of(moves, more=""):
    return read(changed('"3R"', f'"{moves}"\n{more}')).solutions[0]


def test_small_map_sits_at_the_top_left_of_a_field_of_wall():
    level = read(SAMPLE).level(2)
    assert level.top == bytes([Tile.PLAYER_SOUTH, Tile.EXIT] + [Tile.WALL] * 1022)
    assert level.bottom == bytes(1024)


def test_level_takes_its_chips_and_monsters_from_its_map():
    level = read(SAMPLE).level(1)
    assert (level.chips_needed, level.monsters) == (2, ((1, 3),))
    assert (level.time_limit, level.trap_wires) == (200, (((3, 4), (9, 4)),))


def test_stated_chips_and_monsters_count_even_when_there_are_none():
    level = read(changed("time = 200", "chips = 0\nmonsters = []")).level(1)
    assert (level.chips_needed, level.monsters) == (0, ())


def test_levels_are_numbered_on_from_the_one_before():
    assert [level.number for level in read(changed("time = 200", "number = 7")).levels] == [7, 8]


@pytest.mark.parametrize(
    ("name", "top", "bottom"),
    [
        ("bug east", Tile.BUG_EAST, Tile.FLOOR),
        ("tank on trap", Tile.TANK_NORTH, Tile.TRAP),
        ("player", Tile.PLAYER_SOUTH, Tile.FLOOR),
        ("clone block on clone machine", Tile.CLONE_BLOCK_NORTH, Tile.CLONE_MACHINE),
        (" Red_Key  ON  ice-north-west", Tile.RED_KEY, Tile.ICE_NORTH_WEST),
        ("0xFF on 0x7a", 0xFF, 0x7A),
    ],
)
def test_legend_names_both_layers(name, top, bottom):
    level = read(changed("bug east", name)).level(1)
    assert (level.top[97], level.bottom[97]) == (top, bottom)


def test_legend_may_redefine_wall_without_changing_what_surrounds_the_map():
    level = read('[[level]]\nmap = "#"\nlegend = {"#" = "water"}').level(1)
    assert level.top[:2] == bytes([Tile.WATER, Tile.WALL])


@pytest.mark.parametrize(
    ("words", "moves"),
    [
        ("2R . u", [(0, 8), (4, 8), (12, 1)]),
        ("UL, LU, dr", [(0, 3), (4, 3), (8, 12)]),
        (".:3 2D:2 L:7 R", [(3, 4), (5, 4), (7, 2), (14, 8)]),
        ("(3, -1):1 2(0,9)", [(0, click(3, -1)), (1, click(0, 9)), (5, click(0, 9))]),
        ("@100 #5 @2 R", [(100, 5), (2, 8)]),
        ("", []),
    ],
)
def test_steps_give_moves_their_ticks(words, moves):
    assert run_of(words).moves == tuple(moves)


@pytest.mark.parametrize("ruleset", list(Ruleset))
def test_run_is_timed_to_the_end_of_a_slide_after_its_last_move(ruleset):
    run = f'run = [{{rules = "{ruleset.value}", moves = "R"}}]'
    pack = read(f'[[level]]\nmap = "@{"-" * 30}X"\n{run}')
    verdict = verify(pack.levels[0], pack.solutions[0])
    assert verdict.won and verdict.ticks == pack.solutions[0].ticks > 55


def test_run_that_decides_nothing_lasts_as_written_or_as_stated():
    assert (run_of("R 2.").ticks, run_of("3R", "ticks = 99").ticks) == (12, 99)


def test_run_of_a_level_that_its_rules_refuse_does_not_stop_the_pack_opening():
    pack = read('[[level]]\nmap = "@@"\nrun = [{rules = "lynx", moves = "R"}]')
    assert pack.solutions[0].ticks == 4


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + SAMPLE.encode(),
        SAMPLE.encode("utf-16"),
        SAMPLE.encode("cp1252"),
        SAMPLE.replace("\n", "\r\n").encode(),
        SAMPLE.replace("\n", "\r").encode(),
        SAMPLE.replace("\n", " \t\n").encode(),
        SAMPLE.replace("\n", "\n    ").encode(),
        SAMPLE.replace(" = ", "\xa0=\xa0").encode(),
        SAMPLE.replace("'''", '"""').encode(),
        re.sub(
            r"level|title|legend|run\b|ms|bug east", lambda word: word[0].upper(), SAMPLE
        ).encode(),
        changed("3R", "3r").encode(),
        changed("version = 1\n", 'ruleset = "MS"\n').encode(),
        f"```toml\n{SAMPLE}```\n".encode(),
        SAMPLE.encode() + b"\x1a",
    ],
    ids=range(14),
)
def test_file_opens_however_it_was_typed_saved_or_named(data, tmp_path):
    (path := tmp_path / "levels.txt").write_bytes(data)
    assert open_pack(path) == replace(read(SAMPLE), path=path)


def test_pack_with_no_name_takes_that_of_its_file(tmp_path):
    (path := tmp_path / "mine.toml").write_bytes(changed('name = "Sample"', "").encode())
    assert open_pack(path).name == "mine"


FIRST = "level 1 (Café), "


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ("#@.$", "#@.Z", FIRST + "line 11, column 4", "unknown character 'Z' at [3, 1]"),
        ("#@.$", "  #@ $", FIRST + "line 11, column 5", "floor is '.'"),
        ("-X#", "-X", FIRST + "line 11, column 7", "6 wide, and others are 7"),
        ("'''\n#######", "'''\n########", FIRST + "line 10, column 8", "8 wide, and others"),
        ('"@X"', f'"{"." * 33}"', "level 2 (Second), line 27, column 40", "the most is 32"),
        ('"@X"', "'''\n" + ".\n" * 33 + "'''", "level 2 (Second), line 60, column 1", "33 rows"),
        ('"@X"', r'"\u0040X\n.Z"', "level 2 (Second), line 27, column 18", "'Z' at [1, 1]"),
        ('"@X"', '" "', "level 2 (Second), line 27, column 7", "the map is empty"),
        ('map = "@X"', "", "level 2 (Second), line 25, column 1", "map is missing"),
        ("bug east", "bug esat", FIRST + "line 17, column 6", "did you mean 'bug east'?"),
        ("on chip", "on  chpi", FIRST + "line 18, column 16", "did you mean 'chip'?"),
        ("on chip", "on chip on ice", FIRST + "line 18, column 5", "two tiles at most"),
        ('b = "', 'hint = "', FIRST + "line 18, column 1", "move it up"),
        ("time = 200", "tmie = 200", FIRST + "line 7, column 1", "did you mean 'time'?"),
        ("time = 200", "time = 1\nTime = 2", FIRST + "line 8, column 1", "given twice"),
        ("200", '"200"', FIRST + "line 7, column 8", "a whole number, not text in quotes"),
        ("200", "true", FIRST + "line 7, column 8", "not true or false"),
        ("200", "2.5", FIRST + "line 7, column 8", "not a number with a point"),
        ("200", "-1", FIRST + "line 7, column 8", "from 0 to 65535"),
        ("[9, 4]", "[9]", FIRST + "line 8, column 19", "a point, [x, y]"),
        ("[9, 4]", "\n  # [\n  [9, 'x']", FIRST + "line 10, column 7", "a whole number"),
        ("[[[3, 4], [9, 4]]]", "[[3, 4], [9, 4]]", FIRST + "line 8, column 10", "a wire"),
        ('"ms"', '"cc2"', FIRST + "line 22, column 9", "'ms' or 'lynx', not 'cc2'"),
        ('rules = "ms"', "", FIRST + "line 21, column 1", "rules is missing"),
        ("3R", "3R RRU", FIRST + "line 23, column 13", "'RRU' is not a step"),
        ("3R", "(10,0)", FIRST + "line 23, column 10", "from -9 to 9"),
        ("3R", "R 9999999R:0", FIRST + "line 23, column 12", "over 2,000,000 moves"),
        ("3R", "9999999.", FIRST + "line 23, column 10", "after tick 8,388,607"),
        ("3R", "999999. R", FIRST + "line 23, column 9", "give their ticks"),
        ("[[level.run]]", "[level.run]", FIRST + "line 21, column 8", "with [[level.run]]"),
        ("[[level.run]]", "[[run]]", "line 21, column 1", "with [[level.run]]"),
        ("version = 1", "version = 3\nnovel = 1", "line 1, column 11", "of version 3"),
        ("name =", "colour =", "line 2, column 1", "unknown key 'colour'"),
        ('"ABCD"', "ABCD", "level 1, line 6, column 12", "text in quotes"),
        ('"Second"', '"Second', "level 2, line 26, column 16", "quotes on this line"),
        ("#d#\n'''", "#d#", "level 1, line 9, column 7", "''' that opens here is not closed"),
        ('b = "', '% = "', "level 1, line 18, column 1", "put a symbol in quotes"),
        ("200", "9" * 5000, "level 1, line 7, column 8", "too long"),
        ("200", "[" * 5000, "level 1, line 7, column 8", "too deeply nested"),
        (SAMPLE, "version = 1", "line 1, column 1", "it has no levels"),
    ],
    ids=lambda text: text[:20],
)
def test_mistake_is_given_its_file_level_line_and_column(old, new, place, cause, tmp_path):
    (path := tmp_path / "set.toml").write_bytes(changed(old, new).encode())
    with pytest.raises(FormatError) as caught:
        open_pack(path)
    assert str(caught.value).startswith(f"{path}: {place}: ")
    assert cause in str(caught.value)


def test_mutated_text_is_read_or_refused_in_one_printable_line_with_its_place():
    chance = random.Random(4)
    pieces = [*"[]{}=,.#'\"\\\n \0\x1b\xa0é09-@:(", "'''", '"""', "[[level]]", " on ", "[]", "{}"]
    pieces += ["\n[level.story]\n", "\nlevel.x.y = 1\n", "1979-05-27 07:32:00", "\\u001b", '""']
    refused = 0
    for _ in range(2000):
        text = SAMPLE.replace("moves", "ticks = 9\nmoves")
        for _ in range(chance.randint(1, 3)):
            start, other = chance.randrange(len(text)), chance.randrange(len(text))
            piece = chance.choice([chance.choice(pieces), text[other : other + 15], ""])
            text = text[:start] + piece + text[start + chance.choice([0, 0, 1, 5]) :]
        try:
            read(text)
        except FormatError as error:
            refused += 1
            assert re.search(r"line \d+, column [1-9]\d*: ", str(error)), text
            assert str(error).isprintable(), text
    assert 1000 < refused < 2000


@pytest.mark.parametrize("part", [".a", ' . "a\\""', ".''"])
def test_a_key_of_endless_parts_is_refused_before_it_fills_the_memory(part):
    with pytest.raises(FormatError, match=r"line 2, column [23]: this has too many dotted parts"):
        read(f"\na{part * 500} = 1\n{SAMPLE}")
