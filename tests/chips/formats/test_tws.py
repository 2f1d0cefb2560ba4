import struct
from dataclasses import replace
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilecade.chips.errors import FormatError
from tilecade.chips.formats.tws import MOST_MOVES, MOST_TICKS, decode_tws, encode_tws
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.solution import Solution, SolutionSet

NORTH, WEST, SOUTH, EAST = 1, 2, 4, 8
HEADER = b"\x35\x33\x9b\x99\x02\0\0\0"
RUN = Solution(level_number=3, password="ABCD", ruleset=Ruleset.MS, ticks=40, moves=((0, EAST),))


def sized(data):
    return struct.pack("<I", len(data)) + data


def record(moves=b"\x0d", *, flags=0, start=0, seed=0, ticks=40):
    return sized(struct.pack("<H4sBBII", 3, b"ABCD", flags, start, seed, ticks) + moves)


def moves_in(code):
    return decode_tws(HEADER + record(bytes.fromhex(code))).solutions[0].moves


def runs_of(*solutions):
    return SolutionSet(ruleset=Ruleset.MS, solutions=solutions)


@pytest.mark.parametrize(
    ("code", "moves"),
    [
        ("0d", [(0, EAST)]),
        ("0d f1", [(0, EAST), (8, NORTH + WEST)]),
        ("e4 00", [(3, WEST), (7, SOUTH), (11, EAST), (15, NORTH), (19, NORTH), (23, NORTH)]),
        ("86 0c", [(100, WEST)]),
        ("0b 00 01 00", [(2048, SOUTH)]),
        ("b3 18", [(0, 197)]),
        ("b7 18 01", [(4, 197)]),
        ("9b 01 00 02", [(2048, SOUTH + EAST)]),
        ("bf 18 00 00 01", [(1 << 18, 197)]),
    ],
)
def test_each_form_of_move_is_read_and_the_smallest_written(code, moves):
    assert moves_in(code) == tuple(moves)
    assert encode_tws(runs_of(replace(RUN, moves=tuple(moves)))) == HEADER + record(
        bytes.fromhex(code)
    )


def test_rubbish_above_23_bits_of_a_gap_is_ignored():
    assert moves_in("2f 00 00 f0") == ((1, EAST),)
    assert moves_in("bf 18 00 00 e0") == ((0, 197),)


def test_ticks_wrap_at_23_bits():
    assert moves_in("86 0c cf ff ff 0f") == ((100, WEST), (99, EAST))


def test_a_run_starts_from_31_bits_of_seed_a_step_and_a_force_direction():
    data = HEADER + record(flags=9, start=0b11_101_011, seed=0x80000005)
    assert decode_tws(data).solutions == (replace(RUN, seed=5, step=5, force_direction=3),)


def test_the_name_reached_levels_flags_and_extra_header_are_kept():
    data = b"\x35\x33\x9b\x99\x01\x34\x12\x02hi" + sized(bytes(16) + b"\xe9.dac\0")
    data += sized(b"\x04\0WXYZ") + record()
    runs = decode_tws(data)
    assert runs == SolutionSet(
        ruleset=Ruleset.LYNX,
        solutions=(replace(RUN, ruleset=Ruleset.LYNX),),
        name="é.dac",
        reached=((4, "WXYZ"),),
        flags=0x1234,
        extra_header=b"hi",
    )
    assert encode_tws(runs) == data


def test_padding_is_skipped_and_an_end_marker_ends_the_file():
    runs = decode_tws(HEADER + bytes(4) + record() + b"\xff" * 4 + record())
    assert (runs.solutions, runs.warnings) == ((RUN,), ())


@pytest.mark.parametrize(
    "tail", [sized(bytes(5)) + record(), record(b"") + record(), record()[:-1], b"\r\n"]
)
def test_reading_stops_with_a_warning_at_a_damaged_record(tail):
    runs = decode_tws(HEADER + record() + tail)
    assert runs.solutions == (RUN,)
    assert f"last {len(tail)} bytes" in runs.warnings[0]


def test_a_run_whose_last_move_is_cut_off_is_left_out():
    runs = decode_tws(HEADER + record(b"\x0d\x86") + record())
    assert runs.solutions == (RUN,)
    assert "level 3" in runs.warnings[0]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (HEADER[:7], "cut off"),
        (HEADER[:7] + b"\x02x", "cut off"),
        (HEADER.replace(b"\x02", b"\x03"), "ruleset is 3"),
        (HEADER + record(ticks=MOST_TICKS + 1), "level 3: .* 24 hours"),
        (HEADER + record(b"\xef\xff\xff\x0f\x0d"), "level 3: .* 24 hours"),
    ],
)
def test_a_bad_header_or_an_endless_run_is_refused(data, words):
    with pytest.raises(FormatError, match=words):
        decode_tws(data)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"password": "ABCDE"}, "not four characters"),
        ({"password": "ABCő"}, "Windows-1252"),
        ({"moves": ()}, "no moves"),
        ({"moves": ((0, 512),)}, "move 512"),
        ({"moves": ((-1, EAST),)}, "tick -1"),
        ({"ruleset": Ruleset.LYNX}, "under Lynx rules"),
        ({"step": 8}, "step is 8"),
        ({"ticks": MOST_TICKS + 1}, "length"),
    ],
)
def test_what_a_tws_cannot_hold_is_refused(change, words):
    with pytest.raises(FormatError, match=f"level 3: .*{words}"):
        encode_tws(runs_of(replace(RUN, **change)))


def test_too_many_moves_in_all_are_neither_read_nor_written():
    with pytest.raises(FormatError, match="2,000,000 moves"):
        decode_tws(HEADER + record(bytes(MOST_MOVES // 15 + 1)) * 5)
    with pytest.raises(FormatError, match="2,000,000 moves"):
        encode_tws(runs_of(replace(RUN, moves=RUN.moves * MOST_MOVES), RUN))


def test_a_run_belongs_to_its_number_and_password_or_else_to_its_password_alone():
    passwords = ["SAME", "SAME", "ONLY"]
    levels = [Level(number=number, password=word) for number, word in enumerate(passwords, 1)]
    keys = [(9, "ONLY"), (2, "SAME"), (9, "SAME"), (1, "NONE")]
    moved, exact, ambiguous, foreign = solutions = [
        replace(RUN, level_number=number, password=word) for number, word in keys
    ]
    assert runs_of(*solutions).match(levels) == (
        [(levels[1], exact), (levels[2], moved)],
        [ambiguous, foreign],
    )


def test_the_later_of_two_runs_of_a_level_counts():
    level, later = Level(number=3, password="ABCD"), replace(RUN, ticks=99)
    assert runs_of(RUN, later).match([level]) == ([(level, later)], [])


GAPS = st.sampled_from([0, 3, 3, 3, 3, 4, 7, 8, 1023, 1024, 2047, 2048])
MOVES = st.sampled_from([1, 2, 4, 8]) | st.integers(0, 511)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(GAPS, MOVES), min_size=1, max_size=20))
def test_any_run_survives_write_and_read(steps):
    ticks = [end - 1 for end in accumulate(gap + 1 for gap, _ in steps)]
    runs = runs_of(replace(RUN, moves=tuple(zip(ticks, (move for _, move in steps), strict=True))))
    assert decode_tws(encode_tws(runs)) == runs
