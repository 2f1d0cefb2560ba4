import struct
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilecade.chips.errors import FormatError
from tilecade.chips.formats.ansi import from_ansi
from tilecade.chips.formats.dat import decode_dat, encode_dat, unwritable
from tilecade.chips.model.level import Level, Point, Ruleset, Wire
from tilecade.chips.model.pack import Pack

FLOORS = b"\xff\xff\x00" * 4 + b"\xff\x04\x00"
PASSWORD = b"\x06\x05\xd8\xdb\xda\xdd\x00"
WIRE = Wire(Point(1, 2), Point(3, 4))


def sized(data):
    return struct.pack("<H", len(data)) + data


def record(fields=b"", *, number=1, map_type=1, top=FLOORS, password=PASSWORD, stated=None):
    fields = password + fields
    head = struct.pack("<4H", number, 100, 7, map_type) + sized(top) + sized(FLOORS)
    return sized(head + struct.pack("<H", len(fields) if stated is None else stated) + fields)


def dat(*records, count=None):
    count = len(records) if count is None else count
    return b"\xac\xaa\x02\x00" + struct.pack("<H", count) + b"".join(records)


def level_with(*arguments, **keywords):
    """Every oddity must also be written back as it was."""
    data = dat(record(*arguments, **keywords))
    pack = decode_dat(data)
    assert encode_dat(pack) == data
    return pack.levels[0]


def rewritten(level):
    return decode_dat(encode_dat(Pack(levels=(level,)))).levels[0]


def test_a_level_has_all_that_its_record_says():
    fields = (
        b"\x03\x05Caf\xe9\0\x07\x03\x80?\0\x09\x03Jo\0\x0a\x04\x05\x06\x01\x00"
        b"\x04\x0a\1\0\2\0\3\0\4\0\x77\x77\x05\x08\3\0\4\0\1\0\2\0"
    )
    assert level_with(fields, number=9, top=b"\x6e\x02" + FLOORS) == Level(
        number=9,
        title="Café",
        password="ABCD",
        hint="€?",
        author="Jo",
        time_limit=100,
        chips_needed=7,
        top=b"\x6e\x02" + bytes(1022),
        trap_wires=(WIRE,),
        clone_wires=(Wire(Point(3, 4), Point(1, 2)),),
        monsters=(Point(5, 6), Point(1, 0)),
    )


@pytest.mark.parametrize(
    ("fields", "name", "value"),
    [
        (b"", "title", ""),
        (b"\x01\x02\x2c\x01", "time_limit", 300),
        (b"\x01\x01\x2c", "time_limit", 100),
        (b"\x02\x03\x2c\x01\x09", "chips_needed", 300),
        (b"\x03\x02Hi", "title", "Hi"),
        (b"\x03\x04A\0B\0", "title", "A"),
        (b"\x03\x40Cut", "title", "Cut"),
        (b"\x03\x02A\0\x03\x02B\0", "title", "B"),
        (b"\x0a\x02\1\1\x0a\x02\2\2", "monsters", (Point(2, 2),)),
        (b"\x0a\x03\xc8\1\2", "monsters", (Point(200, 1),)),
        (b"\x04\x0c\1\0\2\0\3\0\4\0\0\0\5\0", "trap_wires", (WIRE,)),
        (b"\x05\x07\1\0\2\0\3\0\4", "clone_wires", ()),
        (b"\x08\x05WXYZ\0", "password", "ABCD"),
        (b"\x63\x02hi\x63\x00", "unknown_fields", ((99, b"hi"), (99, b""))),
    ],
)
def test_odd_fields_are_read_as_tile_world_reads_them(fields, name, value):
    level = level_with(fields)
    assert getattr(level, name) == value
    assert rewritten(replace(level, _record=b"")) == level


@pytest.mark.parametrize("stated", [0, 500])
def test_the_records_length_is_trusted_over_that_of_the_fields(stated):
    assert level_with(b"\x03\x02A\0", stated=stated).title == "A"


def test_map_type_0_is_like_1():
    assert level_with(map_type=0) == level_with()


def test_odd_tiles_are_kept_and_surplus_ones_dropped():
    level = level_with(top=b"\x38\xfe\xff\x01\xff\xff\x00\x05" + FLOORS)
    assert level.top == b"\x38\xfe\xff" + bytes(1021)


@pytest.mark.parametrize(
    ("odd", "words", "playable"),
    [
        (record(number=0), "level 0 cannot be played", False),
        (record(number=2, map_type=2), "level 2 cannot be played: its map is of", False),
        (sized(record(number=2)[2:20]), "level 2 cannot be played: its map runs past", False),
        (sized(b""), "level 0 cannot be played", False),
        (record(b"\x03\x01T", number=2, password=b""), "level 2 (T) has no four-character", True),
        (record(number=2, password=b"\x06\x03\xd8\xdb\0"), "level 2 has no four-character", True),
        (record(number=2, top=b"\x01\xff\x05"), "level 2 has a map that ends early", True),
    ],
)
def test_a_level_that_tile_world_balks_at_is_kept_with_a_warning(odd, words, playable):
    data = dat(record(), odd, record(number=3))
    pack = decode_dat(data)
    (warning,) = pack.warnings
    assert words in warning
    assert [not level.refusal for level in pack.levels] == [True, playable, True]
    assert encode_dat(pack) == data


def test_numbers_out_of_sequence_are_kept_and_trailing_bytes_ignored():
    pack = decode_dat(dat(record(number=7), record(number=3)) + record() + b"\x1a")
    assert ([level.number for level in pack.levels], pack.warnings) == ([7, 3], ())


def test_a_pack_cut_anywhere_gives_its_whole_levels_or_an_error():
    data, one = dat(record(), record(number=2)), len(dat(record()))
    for length in range(one):
        with pytest.raises(FormatError):
            decode_dat(data[:length])
    for length in range(one, len(data)):
        pack = decode_dat(data[:length])
        assert (len(pack.levels), pack.warnings) == (1, ("it is cut off after 1 of its 2 levels",))


@pytest.mark.parametrize(
    ("data", "words"), [(dat(), "no levels"), (dat(record(map_type=2)), "level 1 cannot be played")]
)
def test_a_pack_with_nothing_to_play_is_refused(data, words):
    with pytest.raises(FormatError, match=words):
        decode_dat(data)


def test_the_magic_gives_the_ruleset():
    data = encode_dat(Pack(levels=(Level(),), ruleset=Ruleset.LYNX))
    assert (data[:4], decode_dat(data).ruleset) == (b"\xac\xaa\x02\x01", Ruleset.LYNX)
    assert decode_dat(dat(record())).ruleset is Ruleset.MS


def test_a_change_to_a_level_is_written_rather_than_its_old_record():
    level = level_with(b"\x01\x02\x2c\x01\x63\x02hi")
    changed = rewritten(replace(level, time_limit=5))
    assert (changed.time_limit, changed.unknown_fields) == (5, ((99, b"hi"),))


def test_every_byte_is_a_character_that_survives():
    characters = from_ansi(bytes(range(1, 256)))
    level = Level(title=characters[:200], hint=characters[200:])
    assert len(set(characters)) == 255
    assert rewritten(level) == level


def test_a_level_at_every_limit_is_written():
    level = Level(
        number=65535,
        hint="h" * 254,
        trap_wires=(WIRE,) * 25,
        clone_wires=(WIRE,) * 31,
        monsters=(Point(255, 255),) * 127,
    )
    assert rewritten(level) == level


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"hint": "h" * 255}, "255 characters in its hint"),
        ({"title": "Győr"}, "'ő', which Windows-1252 lacks"),
        ({"author": "a\0b"}, "would end it"),
        ({"password": "ABC™"}, "would end it"),
        ({"trap_wires": (WIRE,) * 26}, "26 trap wires"),
        ({"clone_wires": (WIRE,) * 32}, "32 clone wires"),
        ({"monsters": (Point(1, 1),) * 128}, "128 listed monsters"),
        ({"monsters": (Point(256, 1),)}, "(256, 1)"),
        ({"trap_wires": (Wire(Point(-1, 0), Point(0, 0)),)}, "(-1, 0)"),
        ({"time_limit": 65536}, "time limit is 65536"),
        ({"top": bytes(1025)}, "1025 tiles"),
        ({"unknown_fields": ((3, b"x"),)}, "type 3"),
        ({"unknown_fields": ((99, bytes(256)),)}, "256 bytes"),
        ({"unknown_fields": ((99, bytes(255)),) * 256}, "holds 65535"),
        ({"damage": "its map is lost"}, "its map is lost"),
    ],
)
def test_what_a_dat_cannot_hold_is_refused_and_never_cut(change, words):
    level = Level(number=4, **change)
    (fault,) = unwritable(level)
    assert words in fault
    with pytest.raises(FormatError, match=r"^level 4") as refusal:
        encode_dat(Pack(levels=(Level(), level)))
    assert fault in str(refusal.value)


def test_an_empty_pack_cannot_be_written():
    with pytest.raises(FormatError, match="not 0"):
        encode_dat(Pack(levels=()))


WORDS = st.integers(0, 0xFFFF)
TEXTS = st.binary(max_size=254).map(lambda data: from_ansi(data.replace(b"\0", b"")))
RUNS = st.lists(st.tuples(st.binary(min_size=1, max_size=1), st.integers(1, 5) | WORDS), max_size=9)
LAYERS = RUNS.map(lambda runs: b"".join(tile * count for tile, count in runs)[:1024])
POINTS = st.builds(Point, st.integers(0, 255), st.integers(0, 255))
WIRES = st.lists(st.builds(Wire, POINTS, st.builds(Point, WORDS, WORDS)), max_size=3).map(tuple)
LEVELS = st.builds(
    Level,
    number=st.integers(1, 0xFFFF),
    title=TEXTS,
    password=st.text("ABZ9é", max_size=5),
    hint=TEXTS,
    time_limit=WORDS,
    chips_needed=WORDS,
    top=LAYERS,
    bottom=LAYERS,
    trap_wires=WIRES,
    clone_wires=WIRES,
    monsters=st.lists(POINTS, max_size=3).map(tuple),
    unknown_fields=st.lists(st.tuples(st.integers(11, 255), st.binary()), max_size=2).map(tuple),
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(LEVELS)
def test_any_level_survives_write_and_read(level):
    assert rewritten(level) == level
