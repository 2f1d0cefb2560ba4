"""Views are drawn, turned into escape sequences, and read back with a terminal emulator."""

import re
from dataclasses import replace

import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.terminal import samples
from tests.terminal.samples import LOOKS, VIEWS
from tilecade.blocks.engine.pieces import GREY, cells_at
from tilecade.terminal import colours, screen
from tilecade.terminal.canvas import Canvas, Rendering, Style
from tilecade.terminal.escapes import Depth, Painter
from tilecade.ui.views.blocks import Effect, EffectKind
from tilecade.ui.views.screen import KeyHint, Page, Row, RowKind, View


def picture(view, size=(80, 24), depth=Depth.TRUE, unicode=True, lettered=False):
    canvas = Canvas(*size)
    rendering = Rendering(depth >= Depth.INDEXED and unicode, lettered or depth is Depth.NONE)
    screen.draw(canvas, view, rendering)
    return canvas


def sent(view, size=(80, 24), depth=Depth.TRUE, unicode=True, lettered=False):
    return Painter(depth, unicode=unicode).changes(picture(view, size, depth, unicode, lettered))


def emulate(output, size=(80, 24)):
    terminal = pyte.Screen(*size)
    pyte.Stream(terminal).feed("\x1b[?7l" + output)
    return terminal


def text(view, size=(80, 24), **options):
    return "\n".join("".join(c for c, _ in row) for row in picture(view, size, **options).rows)


ALLOWED = {
    Depth.NONE: r"0(;[127])*",
    Depth.EIGHT: r"0(;[12])?;3[0-7];4[0-7]",
    Depth.SIXTEEN: r"0(;1)?;[39][0-7];(4|10)[0-7]",
    Depth.INDEXED: r"0(;1)?;38;5;\d+;48;5;\d+",
    Depth.TRUE: r"0(;1)?;38;2(;\d+){3};48;2(;\d+){3}",
}


@pytest.mark.parametrize("depth", Depth)
def test_each_tier_uses_only_its_own_codes_and_never_the_themes_ground(depth):
    output = "".join(sent(view, depth=depth) for view in VIEWS.values())
    codes = set(re.findall(r"\x1b\[([\d;]*)m", output))
    assert len(codes) > 2
    assert [code for code in codes if not re.fullmatch(ALLOWED[depth], code)] == []


@pytest.mark.parametrize("size", [(80, 24), (130, 50)])
def test_ascii_has_a_stand_in_for_every_character_of_ours(size):
    for view in VIEWS.values():
        output = sent(view, size, unicode=False)
        assert output.isascii()
        in_names = re.findall("[日本]", text(view, size, unicode=False))
        assert output.replace("\x1b[?", "").count("?") == len(in_names)


def cell_appearances(look, **options):
    """Return what is seen of a row with a cell of each kind, a ghost and an empty cell."""
    row = bytes([*range(1, GREY + 1), 0, 0])
    view = samples.alone(look, rows=(row,), ghost=((8, 0, 1),), piece=())
    terminal = emulate(sent(view, **options))
    floor = terminal.display[22]
    line, left = terminal.buffer[21], re.search("[╰+]", floor).end()
    return [(line[x], line[x + 1]) for x in range(left, left + 20, 2)]


@pytest.mark.parametrize("depth", Depth)
@pytest.mark.parametrize("look", ["modern", "hades"])
def test_every_kind_and_grey_and_the_ghost_differ_in_every_tier(look, depth):
    assert len(set(cell_appearances(look, depth=depth))) == 10


@pytest.mark.parametrize("unicode", [True, False])
@pytest.mark.parametrize("options", [{"depth": Depth.NONE}, {"lettered": True}])
@pytest.mark.parametrize("look", ["modern", "hades"])
def test_without_colour_the_characters_alone_tell_cells_apart(look, options, unicode):
    cells = cell_appearances(look, unicode=unicode, **options)
    assert len({left.data + right.data for left, right in cells}) == 10


def test_only_changes_are_sent():
    painter = Painter(Depth.TRUE, unicode=True)
    moved = samples.alone("modern", piece=cells_at(3, 0, 4, 14))
    first = painter.changes(picture(VIEWS["modern"]))
    assert painter.changes(picture(VIEWS["modern"])) == ""
    second = painter.changes(picture(moved))
    assert len(re.sub(r"\x1b\[[?\d;]*.", "", second)) == 8  # two cells go and two come
    assert emulate(first + second).buffer == emulate(sent(moved)).buffer


@given(st.lists(st.tuples(st.integers(-3, 8), st.sampled_from(["日本", "ab", "é", " "]))))
def test_wide_characters_are_never_left_in_halves(writes):
    canvas = Canvas(8, 1)
    for x, word in writes:
        canvas.write(x, 0, word, Style())
        assert re.fullmatch("([日本]_|[abé ])*", "".join(c or "_" for c, _ in canvas.rows[0]))


def test_control_characters_in_text_never_reach_the_terminal():
    nasty = "a\x1b]0;b\x07\x9b\r\x00\u202e\ud800z"
    rows = tuple(Row(kind, (nasty, nasty)) for kind in RowKind)
    page = View(page=Page(nasty, rows, 0, nasty), hints=(KeyHint(nasty, nasty),), notice=nasty)
    for view in (page, samples.alone("modern", name=nasty, attacker=nasty, banner=nasty)):
        printed = re.sub(r"\x1b\[[?\d;]*[Hmhl]", "", sent(view))
        assert "a?]0;b" in printed
        assert printed.isprintable()


def test_tables_line_up_around_wide_and_combining_characters():
    names = {"日本語": "5", "Zoe\u0308": "1,200", "Al": "30"}
    rows = tuple(Row(RowKind.FACT, pair) for pair in names.items())
    terminal = emulate(sent(View(page=Page("Scores", rows))))
    ends = [
        max(x for x, spot in line.items() if spot.data.isdigit())
        for line in terminal.buffer.values()
        if any(spot.data.isdigit() for spot in line.values())
    ]
    assert len(ends) == 3
    assert len(set(ends)) == 1


@pytest.mark.parametrize("selected", [1, 20, 40])
def test_a_long_page_scrolls_to_its_selection_and_marks_what_is_hidden(selected):
    shown = text(View(page=replace(samples.SCORES, selected=selected)))
    assert re.search(rf"▸ +{selected} +Player {selected} ", shown)
    assert ("▴" in shown, "▾" in shown) == (selected > 1, selected < 40)


@pytest.mark.parametrize(("colour_blind", "name"), [(False, "red"), (True, "rust")])
def test_pieces_take_the_looks_colours_as_in_the_window(colour_blind, name):
    view = samples.alone("modern", rows=(), piece=cells_at(5, 0, 3, 9), previews=())
    styles = [style for row in picture(view, lettered=colour_blind).rows for _, style in row]
    assert any(colours.BY_NAME[name] in (style.ink, style.paper) for style in styles)


@pytest.mark.parametrize("look", LOOKS)
def test_two_boards_fit_80_by_24(look):
    shown = text(VIEWS[f"{look}-versus"])
    assert re.search("─ Ada ─.*─ Grace ─", shown)
    assert shown.count("128,400") == 2


@pytest.mark.parametrize("look", LOOKS)
def test_results_leave_the_whole_field_visible_at_80_by_24(look):
    shown = text(VIEWS[f"{look}-results"])
    assert f"╰{'─' * (32 if look == 'matrix' else 20)}╯" in shown
    assert all(row.cells[0] in shown for row in samples.RESULTS.rows)


@pytest.mark.parametrize("look", ["modern", "butterfly", "matrix"])
def test_a_larger_terminal_gets_a_larger_field(look):
    floors = [re.search("╰─+╯", text(VIEWS[look], size))[0] for size in [(80, 24), (120, 45)]]
    assert len(floors[1]) >= 2 * len(floors[0]) - 2


def test_hades_rounds_the_outer_corners_of_whole_pieces_from_40_rows():
    view = samples.alone("hades", rows=(), previews=())
    outline = ["·││ ·", "╭─┘└─╮", "╰────╯"]
    shown = text(view, (80, 40))
    assert [line for line in outline if line not in shown] == []
    assert "Space drop" in shown
    assert outline[1] not in text(view, (80, 39))


@pytest.mark.parametrize(
    "change",
    [
        {"ghost": ()},
        {"hold_used": True},
        {"garbage_ready": 2},
        {"garbage_young": 2},
        {"blinking": (0,)},
        {"banner": "GO"},
        {"banner": "GAME OVER"},
        {"danger": True},
        {"lost": True},
        {"attacker": "Ada"},
        {"piece": (*cells_at(3, 0, 3, 14), (0, 20, 1))},
        {"effects": (Effect(EffectKind.CLEAR, ((0, 0, 1),), 0.1),)},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_boards_state_shows_even_in_plain_text(change):
    plain = text(samples.alone("modern"), depth=Depth.NONE)
    assert text(samples.alone("modern", **change), depth=Depth.NONE) != plain


@settings(deadline=None, max_examples=150)
@given(st.sampled_from(list(VIEWS)), st.integers(1, 140), st.integers(1, 70))
def test_every_view_is_drawn_at_any_size_and_fits_from_80_by_24(name, columns, rows):
    canvas = Canvas(columns, rows)
    fits = screen.draw(canvas, VIEWS[name], Rendering(shaded=True, lettered=False))
    assert fits or columns < 80 or rows < 24
    assert [len(row) for row in canvas.rows] == [columns] * rows
