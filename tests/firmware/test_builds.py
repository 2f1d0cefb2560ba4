"""Each build in real MicroPython on a small heap, seen only through its pins and buses."""

import pytest

from tests.support.blocks import BUTTERFLY, MASTER, MATRIX, MODERN, RETRO
from tests.support.boards import BUTTONS, RULES, START_FRAME, Bench, millisecond_of, whole_game
from tests.support.panels import pixel
from tests.support.random_rules import rules_from
from tilecade.blocks.arcade.cabinet import Cabinet
from tilecade.blocks.engine import lamps
from tilecade.blocks.engine.controls import ROTATE
from tilecade.blocks.engine.pieces import NORTH
from tilecade.blocks.rules.shapes import SHAPES

SEED = 0xC0FFEE42
WAITING = [()] * 60


def on_the_desktop(rules, seed, frames):
    cabinet = Cabinet(rules, lambda: seed)
    for frame, codes in enumerate(frames[:-1], 1):
        cabinet.step(codes)
        yield frame, cabinet


def lamps_of(cabinet, one_colour=False):
    picture = bytearray(64)
    cabinet.show(picture, 8, one_colour)
    return bytes(map(bool, picture)) if one_colour else bytes(picture)


def cells_on_screen(memory, middle, width=10, height=20, cell=3):
    """Every cell has its corner lit, and only the falling piece has its middle lit."""
    left, floor = 68 - width * cell // 2 + middle, 2 + (height - 1) * cell + middle
    spots = [(x, y) for x in range(width) for y in range(height)]
    return {(x, y) for x, y in spots if pixel(memory, left + cell * x, floor - cell * y)}


def corner(memory, top):
    return [pixel(memory, x, y) for x in range(48) for y in range(top, top + 8)]


@pytest.mark.parametrize(("board", "precompiled"), [("pico", False), ("stm32", True)])
@pytest.mark.parametrize("build", ["matrix", "max7219"])
def test_the_lamps_equal_the_desktop_s_in_every_frame(tmp_path, build, board, precompiled):
    frames = whole_game(MATRIX, SEED, rows=5)
    outcome = Bench(tmp_path, build, board, precompiled).run(frames, SEED)
    for frame, cabinet in on_the_desktop(MATRIX, SEED, frames):
        assert outcome.pictures[frame] == lamps_of(cabinet, build == "max7219"), frame
    assert cabinet.game.ending and cabinet.game.tally.lines >= 5
    assert set().union(*outcome.pictures.values()) == (
        {0, 1, 2, 3} if build == "matrix" else {0, 1}
    )
    assert not outcome.left_on


@pytest.mark.parametrize(
    ("board", "precompiled", "turn"), [("pico", False, "ROTATE"), ("stm32", True, "CENTRE")]
)
def test_the_screen_equals_the_desktop_s_in_every_frame(tmp_path, board, precompiled, turn):
    frames = whole_game(BUTTERFLY, SEED, rows=3)
    bench = Bench(tmp_path, "butterfly", board, precompiled)
    outcome = bench.run(frames, SEED, buttons=BUTTONS | {ROTATE: turn})
    figures = set()
    for frame, cabinet in on_the_desktop(BUTTERFLY, SEED, frames):
        if (game := cabinet.game) is None:
            continue
        memory = outcome.pictures[frame]
        falling = {(x, y) for x, y, _ in game.piece_cells()}
        rows = [y for y in range(20) if y not in game.blinking_rows()]
        settled = {(x, y) for x in range(10) for y in rows if game.board.is_blocked(x, y)}
        assert cells_on_screen(memory, 0) == settled | falling, frame
        assert cells_on_screen(memory, 1) == falling, frame
        figures.add((game.tally.score, tuple(corner(memory, 11))))
        if not game.ending:
            shape = SHAPES[game.queue.peek(1)[0]][NORTH]
            top = max(y for _, y, _ in shape)
            shown = {
                (x, y) for x in range(4) for y in (0, 1) if pixel(memory, 89 + 5 * x, 12 + 5 * y)
            }
            assert shown == {(x, top - y) for x, y, _ in shape}, frame
    assert game.ending and game.tally.lines >= 3
    scores, drawings = map(set, zip(*figures, strict=True))
    assert len(scores) == len(drawings) == len(figures) > 2
    assert not outcome.left_on

    after_a_restart = bench.run(WAITING, SEED).pictures[30]
    assert corner(after_a_restart, 51) == corner(memory, 11) != corner(after_a_restart, 11)


@pytest.mark.parametrize(
    ("rules", "cell"),
    [(MODERN, 3), (RETRO, 3), (MASTER, 3), (MATRIX, 4), (rules_from("width=16\nheight=30"), 2)],
    ids=lambda each: getattr(each, "name", each),
)
def test_the_screen_shows_other_rules(tmp_path, rules, cell):
    frames = whole_game(rules, SEED, rows=0)
    outcome = Bench(tmp_path, "butterfly", rules=rules, heap="80k").run(frames, SEED)
    for frame, cabinet in on_the_desktop(rules, SEED, frames):
        if (game := cabinet.game) and frame % 7 == 0 and frame in outcome.pictures:
            spots = [(x, y) for x in range(rules.width) for y in range(rules.visible)]
            cells = {each for each in spots if game.board.is_blocked(*each)}
            cells |= {(x, y) for x, y, _ in game.piece_cells() if y < rules.visible}
            shown = cells_on_screen(outcome.pictures[frame], 0, rules.width, rules.visible, cell)
            assert shown == cells, frame
    assert game.ending and len(outcome.pictures) > len(frames) * 0.9


def test_a_small_field_has_walls_and_its_turn_button_may_turn_back(tmp_path):
    rules = rules_from('like="matrix"\nwidth=6\nheight=7\nactions=["soft drop", "rotate back"]')
    frames = whole_game(rules, SEED, rows=1)
    outcome = Bench(tmp_path, "matrix", rules=rules).run(frames, SEED)
    for frame, cabinet in on_the_desktop(rules, SEED, frames):
        assert outcome.pictures[frame] == lamps_of(cabinet), frame
    assert outcome.pictures[START_FRAME + 1] == b"\1\0\0\0\0\0\0\1" * 7 + b"\1" * 8


def test_a_best_score_belongs_to_its_rules_and_old_ones_are_found(tmp_path):
    (tmp_path / "best-matrix.a").write_text("7 7\n")
    seven, arrow = bytearray(64), bytearray(64)
    lamps.show_count(7, 40, 8, seven, lamps.GREEN)
    lamps.show_arrow(8, arrow)
    for text, expected in (("", seven), ("hidden_rows = 3", arrow)):
        bench = Bench(tmp_path, "matrix", rules=rules_from(f'like = "matrix"\n{text}'))
        assert bench.run(WAITING, SEED).pictures[40] == expected


def test_with_no_random_numbers_the_moment_of_the_press_is_the_seed(tmp_path):
    seed = millisecond_of(START_FRAME)
    frames = whole_game(MATRIX, seed, rows=1)
    outcome = Bench(tmp_path, "max7219", BUZZER=None, CENTRE=None).run(frames, None)
    for frame, cabinet in on_the_desktop(MATRIX, seed, frames):
        assert outcome.pictures[frame] == lamps_of(cabinet, one_colour=True), frame


def test_the_best_count_scrolls_in_green_after_a_restart(tmp_path):
    bench = Bench(tmp_path, "matrix")
    frames = whole_game(MATRIX, SEED, rows=2)
    bench.run(frames, SEED)
    *_, (_, cabinet) = on_the_desktop(MATRIX, SEED, frames)
    expected = bytearray(64)
    lamps.show_count(cabinet.game.tally.lines, 40, 8, expected, lamps.GREEN)
    assert bench.run(WAITING, SEED).pictures[40] == expected


def test_the_buzzer_ticks_for_a_piece_beeps_for_a_row_and_drones_at_the_end(tmp_path):
    frames = whole_game(MATRIX, SEED, rows=3)
    levels = Bench(tmp_path, "max7219").run(frames, SEED).buzzer
    *_, (_, cabinet) = on_the_desktop(MATRIX, SEED, frames)
    *lengths, last = [len(sound) for sound in "".join(map(str, levels)).split("0") if sound]
    assert (set(lengths), lengths.count(3), last) == ({1, 3}, cabinet.game.tally.lines, 28)
    assert levels[-1] == 0


@pytest.mark.parametrize(
    ("edits", "tip"),
    [({}, (5, 3)), ({"QUARTER_TURNS": 1}, (4, 5)), ({"MIRRORED": True}, (2, 3))],
)
def test_a_max7219_can_be_mounted_any_way(tmp_path, edits, tip):
    arrow = Bench(tmp_path, "max7219", **edits).run(WAITING, SEED).pictures[1]
    x, y = tip
    assert (arrow[y * 8 + x], sum(arrow)) == (1, 12)
    assert arrow[3 * 8 + 5] == ("MIRRORED" not in edits)
    assert arrow[1 * 8 + 3] == (not edits)


@pytest.mark.parametrize(
    ("build", "edits", "message"),
    [
        ("butterfly", {"DISPLAY_ADDRESS": 0x3D}, "no display answers at 0x3d"),
        ("max7219", {"BRIGHTNESS": 16}, "must be from 0 to 15"),
        ("matrix", {"RED": (8, 9)}, "8 RED pins"),
    ],
)
def test_a_mistake_in_the_pins_file_is_named(tmp_path, build, edits, message):
    with pytest.raises(AssertionError, match=message):
        Bench(tmp_path, build, **edits).run(WAITING, SEED)


@pytest.mark.parametrize("build", RULES)
def test_ctrl_c_inside_the_interrupt_gives_a_dark_display_and_a_prompt(tmp_path, build):
    bench = Bench(tmp_path, build)
    for use in range(1, 13 if build == "matrix" else 3):
        outcome = bench.run(WAITING, SEED, ctrl_c=(107, use))
        assert (outcome.prompt_at, outcome.left_on) == (107, False), use


@pytest.mark.corpus
@pytest.mark.parametrize("build", RULES)
def test_the_heap_does_not_grow_in_100_000_frames(tmp_path, build):
    frames = whole_game(RULES[build], SEED, rows=5)
    rounds = 100_000 // len(frames) + 1
    heap = Bench(tmp_path, build).run(frames, SEED, rounds).heap
    assert len(heap) == rounds
    assert max(heap[3:]) <= max(heap[:3])
