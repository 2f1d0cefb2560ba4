import subprocess
import sys
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.terminal.test_drawing import picture, sent, text
from tilecade.chips.definitions.catalogue import CLASSIC
from tilecade.chips.definitions.tiles import Tile
from tilecade.terminal.chips.art import TileSize
from tilecade.terminal.chips.drawings import drawings_of, extra
from tilecade.terminal.escapes import Depth
from tilecade.ui.events import Pick, Point
from tilecade.ui.views.chips import Card, LevelView, Status, Tone
from tilecade.ui.views.map import Burst, BurstKind, MapView, Sprite
from tilecade.ui.views.screen import Page, Row, RowKind, Transport, View

STATUS = Status(
    149,
    "Mind the Gap",
    "Lynx",
    987,
    False,
    65,
    (2, 0, 0, 13, 1, 0, 0, 1),
    ("REWIND", "TURNS", "ASSISTED"),
)
LONGEST_HINT = " ".join(f"word{number:02}" for number in range(36)) + " Z."
PLAIN = {"depth": Depth.NONE, "unicode": False}


def level(x=15, y=15, tiles=(), sprites=(), bursts=(), **fields):
    top = bytearray(1024)
    for tile, across, down in tiles:
        top[32 * down + across] = tile
    sprites = (Sprite(Tile.PLAYER_SOUTH, x, y), *sprites)
    return LevelView(MapView(bytes(top), bytes(1024), sprites, bursts), (x, y), STATUS, **fields)


def find(mark, view, size=(80, 24), **options):
    lines = text(view, size, **options).splitlines()
    return min((line.index(mark), y) for y, line in enumerate(lines) if mark in line)


@pytest.mark.parametrize("tile_size", TileSize)
def test_characters_alone_tell_every_tile_and_facing_from_every_other_at_any_moment(tile_size):
    def looks(tile):
        moments = (drawings_of(CLASSIC)[tile].lines(tile_size, clock) for clock in range(150))
        return {tuple(character for line in lines for character, _ in line) for lines in moments}

    seen = {tile.name: looks(tile) for tile in Tile}
    assert [(a, b) for a, b in combinations(seen, 2) if seen[a] & seen[b]] == []


@pytest.mark.parametrize("tile_size", TileSize)
def test_every_picture_has_its_size_and_ascii_ones_are_ascii(tile_size):
    bursts = [extra(f"{kind.name.lower()} {stage}") for kind in BurstKind for stage in (1, 2)]
    for drawing in [*(drawings_of(CLASSIC)[tile] for tile in Tile), *bursts]:
        name, rows = drawing.label, drawing.pictures[tile_size]
        assert [len(row) for row in rows] == [tile_size.columns] * tile_size.rows, name
        assert "".join(rows).isascii() or not tile_size.is_ascii, name


def test_no_mark_vanishes_into_its_paper_among_eight_colours():
    styles = {
        tile.name: drawings_of(CLASSIC)[tile].lines(TileSize.USUAL_ASCII)[0][0][1] for tile in Tile
    }
    del styles["FLOOR"]
    assert [name for name, s in styles.items() if s.ink.basic % 8 == s.paper.basic % 8] == []


@pytest.mark.parametrize("whole_map", [False, True])
@pytest.mark.parametrize("transport", [None, Transport(0.5, "0:12")])
def test_the_whole_status_shows_at_80_by_24(whole_map, transport):
    shown = text(View(level(whole_map=whole_map), transport=transport), **PLAIN)
    facts = ["Level 149", "Mind the Gap", "Lynx", "987", " 65", "b=×2", "y=×13", "swim", "grip"]
    assert [fact for fact in [*facts, *STATUS.tags] if fact not in shown] == []
    assert "skate" not in shown


@pytest.mark.parametrize("whole_map", [False, True])
@pytest.mark.parametrize("y", [0, 4, 10, 15, 21, 31])
def test_the_longest_hint_shows_whole_and_leaves_the_player_in_sight(whole_map, y):
    card = Card("Hint", (LONGEST_HINT,), Tone.HINT)
    view = View(level(y=y, whole_map=whole_map, card=card), transport=Transport(0, ""))
    shown = text(view, **PLAIN)
    assert len(LONGEST_HINT) == 254
    assert [word for word in LONGEST_HINT.split() if word not in shown] == []
    assert ("@v" if whole_map else "/vv\\") in shown


def test_the_map_scrolls_a_character_at_a_time_under_a_player_who_holds_still():
    views = [View(level(15 + step / 8, tiles=[(Tile.EXIT, 17, 14)])) for step in range(9)]
    assert len({find("(oo)", view, **PLAIN) for view in views}) == 1
    columns = [find("EXIT", view, **PLAIN)[0] for view in views]
    assert [columns[0] - column for column in columns] == [0, 1, 1, 2, 2, 3, 3, 4, 4]


def test_at_the_maps_edge_the_player_moves_instead():
    places = [find("(oo)", View(level(x, y)), **PLAIN) for x, y in [(0, 0), (0.25, 0.5), (31, 31)]]
    assert [(x - places[0][0], y - places[0][1]) for x, y in places] == [(0, 0), (1, 1), (32, 16)]


def test_a_larger_terminal_gets_larger_cells_and_all_of_the_map():
    assert "▌EXIT▐" in text(View(level(tiles=[(Tile.EXIT, 17, 14)])), (100, 32))
    corners = [(Tile.EXIT, 0, 0), (Tile.EXIT, 31, 31)]
    view = View(level(y=2, tiles=corners, whole_map=True))
    assert (text(view).count("EX"), text(view, (80, 36)).count("EX")) == (1, 2)


def test_the_legend_names_only_what_is_in_sight():
    sprites = [Sprite(Tile.TANK_EAST, 19, 19), Sprite(Tile.BUG_EAST, 20, 15)]
    shown = text(View(level(tiles=[(Tile.THIEF, 11, 11), (Tile.BOMB, 10, 11)], sprites=sprites)))
    assert [word for word in ("tank", "bug", "thief", "bomb") if word in shown] == ["tank", "thief"]


def test_nothing_gives_away_what_is_under_a_block():
    def seen(tile):
        return sent(View(level(tiles=[(tile, 16, 15)], sprites=[Sprite(Tile.BLOCK, 16, 15)])))

    assert seen(Tile.FIRE) == seen(Tile.CHIP) == seen(Tile.FLOOR)


@pytest.mark.parametrize("kind", BurstKind)
def test_a_burst_shows_and_changes_but_never_hides_the_player(kind):
    def shown(*bursts):
        return text(View(level(bursts=bursts)))

    assert len({shown(), shown(Burst(kind, 16, 15, 0)), shown(Burst(kind, 16, 15, 0.9))}) == 3
    assert shown(Burst(kind, 15, 15, 0)) == shown()


@pytest.mark.parametrize(("whole_map", "mark"), [(False, "EXIT"), (True, "EX")])
def test_a_click_picks_the_cell_under_it(whole_map, mark):
    view = View(level(15.25, 20, tiles=[(Tile.EXIT, 17, 22)], whole_map=whole_map))
    (x, y), canvas = find(mark, view), picture(view)
    picks = [canvas.click(x + across, y) for across in (-1, 0, len(mark) - 1, len(mark))]
    assert picks == [Pick(16, 22), Pick(17, 22), Pick(17, 22), Pick(18, 22)]
    assert canvas.click(79, 23) is None


def test_a_page_takes_the_clicks_also_when_scrolled():
    rows = [Row(RowKind.ACTION, (f"Row {number}",)) for number in range(40)]
    view = View(level(), Page("Paused", (*rows, Row(RowKind.CHOICE, ("Steps", "odd"))), 40))
    canvas = picture(view)
    assert canvas.click(*find("Row 35", view)) == Point(35, clicked=True)
    x, y = find("◂", view)
    steps = [canvas.click(x + across, y).step for across in (0, 6, 12)]
    assert steps == [-1, 0, 1]
    assert canvas.click(*find("●●", view)) is None


def test_a_list_of_levels_has_a_preview_at_80_by_24():
    page = Page("Levels", (Row(RowKind.RECORD, ("1", "A long title " * 4, "12.5")),), 0)
    shown = text(View(page=replace(page, aside=level().map)))
    assert shown.count("▀") == 32 * 16
    assert "12.5" in shown


@settings(max_examples=40, deadline=None)
@given(
    size=st.tuples(st.integers(1, 130), st.integers(1, 45)),
    place=st.tuples(st.floats(-1, 32), st.floats(-1, 32)),
    words=st.text("a \x1b\n日", max_size=254),
    whole_map=st.booleans(),
    tile=st.integers(0, 255),
)
def test_any_level_at_any_size_is_drawn_and_its_text_stays_text(
    size, place, words, whole_map, tile
):
    game = level(*place, [(tile, 15, 15)], whole_map=whole_map, card=Card(words, (words,)))
    view = View(replace(game, status=replace(STATUS, title=words)))
    assert "\x1b" not in text(view, size)
    assert {len(row) for row in picture(view, size).rows} == {size[0]}
    assert sent(view, size, **PLAIN).isascii()


def test_the_face_starts_without_the_puzzle_games_drawing():
    code = "import sys, tilecade.terminal.face; print('tilecade.terminal.chips' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
