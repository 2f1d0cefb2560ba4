import random
import re
import struct
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.chips import level_from_picture
from tests.support.corpus import corpus, expected_rows, run_of
from tilecade.chips import (
    FormatError,
    Level,
    Pack,
    Point,
    Ruleset,
    Solution,
    Tile,
    Wire,
    decode_text,
    encode_dat,
    encode_text,
    open_pack,
)
from tilecade.chips.definitions.catalogue import CLASSIC
from tilecade.chips.formats.ansi import from_ansi
from tilecade.chips.formats.dat import decode_dat
from tilecade.chips.formats.text.moves import write_moves
from tilecade.chips.model.pack import Chapter, Story
from tilecade.chips.runs.verify import verify

PACKS = ["CCLP1", "CCLP2", "CCLP3", "CCLXP2", "mixed"]
DOCS = Path(__file__).parents[4] / "docs" / "levels.md"

TIDY = """\
version = 1

[[level]]
title = "Say \\"Hi\\""
password = "ABCD"
time = 50
traps = [[[1, 1], [2, 1]]]
clones = [
    [[1, 1], [2, 1]],
    [[1, 1], [3, 1]],
    [[1, 1], [300, 1]],
]
map = '''
########
#@Aab$X#
########
'''

[level.legend]
b = "block on red key"
a = "bug east"
"@" = "player east"

[[level.run]]
rules = "lynx"
ticks = 90
seed = 7
step = 4
force_direction = "east"
moves = "4R 2U . UL 3L:2 (3,-1)"
"""


def through_text(pack):
    return decode_text(encode_text(pack))


def test_tidy_text_is_written_back_as_it_was():
    assert encode_text(decode_text(TIDY.encode())).decode() == TIDY


def test_adding_a_stack_to_a_map_changes_only_its_row_and_the_legend():
    legend = {"1": (Tile.CHIP, Tile.FIRE), "2": (Tile.RED_KEY, Tile.ICE), "3": (Tile.WALL, 3)}
    before, after = (
        set(encode_text(Pack(levels=(level_from_picture(picture, legend),))).splitlines())
        for picture in ("@. 12", "@3 12")
    )
    assert (before - after, len(after - before)) == ({b"@.#"}, 2)


def test_odd_timing_is_written_briefly():
    assert write_moves([(1, 8), (3, 8), (5, 1), (45, 2), (45, 5), (2, 4)]) == (
        ".:1 2R:2 U 9. L:0 #5 @2 D"
    )


def any_level(chance, number):
    def layer():
        tiles = chance.choice([range(256), range(0x70), [0, 1, 1, 1, 0x41]])
        return bytes(chance.choices(tiles, k=chance.choice([1024, 1024, chance.randrange(1024)])))

    def text():
        return from_ansi(bytes(chance.choices(range(1, 0x99), k=chance.choice([0, 4, 254]))))

    def points(most):
        count = chance.choice([0, 1, 2, 25])
        return [Point(chance.randrange(most), chance.randrange(32)) for _ in range(count)]

    return Level(
        number=number,
        **{name: text() for name in ("title", "password", "hint", "author")},
        time_limit=chance.choice([0, 65535]),
        chips_needed=chance.choice([0, 3, 65535]),
        top=layer(),
        bottom=layer(),
        trap_wires=tuple(map(Wire, points(65536), points(32))),
        clone_wires=tuple(map(Wire, points(32), points(65536))),
        monsters=tuple(points(256)),
        unknown_fields=tuple(
            (kind, chance.randbytes(kind)) for kind in chance.sample([0, 8, 255], 2)
        ),
    )


def any_run(chance, number, password):
    ticks = [chance.randrange(9)]
    for _ in range(chance.randrange(60)):
        ticks.append(abs(ticks[-1] + chance.choice([4, 4, 4, 2, 1, 0, 7, 400, -9])))
    return Solution(
        level_number=number,
        password=password,
        ruleset=chance.choice(list(Ruleset)),
        ticks=chance.randrange(10**6),
        moves=tuple((tick, chance.choice([8, 8, 3, chance.randrange(512)])) for tick in ticks[1:]),
        seed=chance.getrandbits(32),
        step=chance.randrange(8),
        force_direction=chance.randrange(4),
    )


@pytest.mark.parametrize("seed", range(25))
def test_any_pack_survives(seed):
    chance = random.Random(seed)
    levels = tuple(any_level(chance, number) for number in chance.sample([0, 1, 2, 65535], 3))
    owners = [(level.number, level.password) for level in levels for _ in range(2)] + [(9, "LOST")]
    pack = Pack(
        levels=levels,
        ruleset=chance.choice(list(Ruleset)),
        name="\x7f\u2028\xa0\U000e0001'''😀",
        last_level=chance.choice([None, 2]),
        use_passwords=chance.random() < 0.5,
        solutions=tuple(any_run(chance, *owner) for owner in owners),
    )
    assert through_text(pack) == pack
    assert encode_dat(through_text(pack)) == encode_dat(pack)
    assert encode_text(pack).decode().replace("\n", "").isprintable()


def test_story_survives_whatever_quotes_it_has():
    pages = (('"Hi," she said.', 'Two\nlines, "quoted"'), ('\\"',), ('"""', "\\"))
    chapter = Chapter(prologue=pages, epilogue=pages[:1], compatibility={Ruleset.LYNX: False})
    pack = Pack(levels=(Level(),), story=Story(author="Ann", copyright="©", chapters={1: chapter}))
    assert through_text(pack) == pack


def test_map_in_which_every_cell_differs_survives():
    level = Level(top=bytes(range(256)) * 4, bottom=bytes(1 + cell // 256 for cell in range(1024)))
    assert through_text(Pack(levels=(level,))).levels == (level,)


@pytest.mark.parametrize(
    "record",
    [
        struct.pack("<4H", 2, 0, 0, 7) + bytes(6),
        struct.pack("<5H", 2, 0, 0, 1, 999),
        struct.pack("<4H", 2, 0, 0, 1) + bytes(6) + b"\x03\xff" + b"x" * 255,
    ],
    ids=["unknown map type", "map cut off", "title with no room for its NUL"],
)
def test_malformed_record_goes_back_into_a_dat_as_it_came(record):
    sound = encode_dat(Pack(levels=(level_from_picture("@X"),)))
    data = sound[:4] + b"\2\0" + sound[6:] + len(record).to_bytes(2, "little") + record
    assert encode_dat(through_text(decode_dat(data))) == data


@pytest.mark.parametrize(
    "level", [Level(time_limit=-1), Level(title="\ud800"), Level(top=bytes(1025))]
)
def test_what_could_not_be_read_back_is_not_written(level):
    with pytest.raises(FormatError, match="cannot hold"):
        encode_text(Pack(levels=(level,)))


def check_corpus_pack(name, every):
    """Every level goes through, with the story and one in so many of the solutions."""
    rows = [row for row in expected_rows() if (row["pack"], row["run"]) == (name, "solution")]
    runs = [run_of(row)[1] for row in rows if row["outcome"] == "won"][::every]
    runs.sort(key=lambda run: run.level_number)
    pack = replace(open_pack(corpus(f"packs/{name}.dat")), path=None, solutions=tuple(runs))
    again = through_text(pack)
    assert again == pack
    rebuilt = decode_dat(encode_dat(again))
    assert (rebuilt.levels, rebuilt.ruleset) == (pack.levels, pack.ruleset)
    assert all(verify(rebuilt.level(run.level_number), run).won for run in again.solutions)
    return len(runs)


@pytest.mark.parametrize("name", ["CCLP1", "CCLP2"])
def test_real_pack_survives(name):
    assert check_corpus_pack(name, every=75) >= 2


@pytest.mark.corpus
@pytest.mark.parametrize("name", PACKS)
def test_corpus_pack_survives_with_all_its_solutions_winning(name):
    assert check_corpus_pack(name, every=1) or name == "mixed"


def test_example_in_the_docs_is_won_by_its_runs():
    example = re.search(r"```toml\n(.*?)\n```\n", DOCS.read_text("utf-8"), re.DOTALL)[1]
    pack = decode_text(example.encode())
    assert [verify(pack.levels[0], run).won for run in pack.solutions] == [True, True]


def test_docs_list_every_standard_character():
    docs = DOCS.read_text("utf-8").replace("\\|", "|").replace("`` ` ``", "```")
    rows = [f"`{key}` | {CLASSIC.name_of(code)} |" for key, code in CLASSIC.symbols.items()]
    assert [row for row in rows if row not in docs] == []
