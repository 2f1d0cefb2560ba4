from dataclasses import fields, replace

import pygame
import pytest

from tilecade.chips.definitions.tiles import Tile
from tilecade.pixels.chips.bitmaps import load_tileset
from tilecade.pixels.scene import Scene
from tilecade.pixels.viewport import HOLE
from tilecade.ui.events import Pick
from tilecade.ui.views.chips import Card, LevelView, Status, Tone
from tilecade.ui.views.map import MapView, Sprite
from tilecade.ui.views.screen import Display, Page, Row, RowKind, View
from tilecade.window.magnifier import Magnifier

STATUS = Status(1, "Title", "MS", 100, False, 3, (0, 1, 0, 0, 0, 0, 0, 0))
MAP = MapView(bytes(1024), bytes(1024), (Sprite(Tile.PLAYER_SOUTH, 10, 20),))
LEVEL = LevelView(MAP, (10, 20), STATUS)
PAGE = Page("Paused", (Row(RowKind.ACTION, ("Resume",)),), 0)
SIZES = [(640, 360), (1280, 720), (1367, 769), (1920, 1080), (900, 1400), (1024, 768)]
CHANGES = {
    "clock": "[989.80]",
    "number": 2,
    "title": "Other",
    "ruleset": "Lynx",
    "seconds": None,
    "hurry": True,
    "chips": 0,
    "items": (0, 2, 0, 0, 0, 0, 0, 0),
    "tags": ("REWIND",),
}


def shown(view, size=(1280, 720), scene=None):
    screen = pygame.Surface(size, depth=32)
    Magnifier(screen).show(screen, scene or Scene(load_tileset), view)
    return screen


def pixels(view):
    return shown(view, (640, 360)).get_buffer().raw


def where(screen, colour, tolerance=1):
    return pygame.mask.from_threshold(screen, colour, (tolerance,) * 3).get_bounding_rects()


@pytest.mark.parametrize(
    "name", [field.name for field in fields(Status) if field.name != "own_items"]
)
def test_every_field_of_the_status_shows(name):
    changed = replace(LEVEL, status=replace(STATUS, **{name: CHANGES[name]}))
    assert pixels(View(changed)) != pixels(View(LEVEL))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("whole_map", [False, True])
def test_a_click_on_a_tile_picks_its_cell(size, whole_map):
    top = bytearray(1024)
    top[32 * 18 + 13] = Tile.DIRT
    level = replace(LEVEL, map=MapView(bytes(top), MAP.bottom), focus=(10.25, 20))
    scene = Scene()
    screen = shown(View(replace(level, whole_map=whole_map)), size, scene)
    first, *rest = where(screen, "#5e3b28", tolerance=12)
    dirt = first.unionall(rest)
    assert scene.pick(dirt.topleft) == scene.pick((dirt.right - 1, dirt.bottom - 1)) == Pick(13, 18)
    assert scene.pick(dirt.bottomright) == Pick(14, 19)
    assert scene.pick((size[0] - 1, size[1] // 2)) is None
    assert where(screen, HOLE) == []


@pytest.mark.parametrize(("whole_map", "cells"), [(False, range(6, 15)), (True, range(32))])
def test_nine_cells_or_all_of_them_are_in_sight(whole_map, cells):
    scene = Scene()
    shown(View(replace(LEVEL, whole_map=whole_map)), scene=scene)
    assert {pick.x for x in range(1280) if (pick := scene.pick((x, 360)))} == set(cells)


def test_the_whole_map_of_a_small_level_leaves_out_the_solid_wall_around_it():
    top = (bytes(12) + bytes([Tile.WALL]) * 20) * 12 + bytes([Tile.WALL]) * 32 * 20
    scene = Scene()
    shown(View(LevelView(MapView(top, MAP.bottom), (1, 1), STATUS, whole_map=True)), scene=scene)
    assert {pick.x for x in range(1280) if (pick := scene.pick((x, 360)))} == set(range(12))


def test_the_map_cannot_be_clicked_while_a_page_is_open():
    scene = Scene()
    shown(View(LEVEL, PAGE), scene=scene)
    assert scene.pick((320, 360)) is None


@pytest.mark.parametrize("text", ["", "\0\x1b[2J\n\t漢😀", "W" * 254, "word\n" * 50])
def test_neither_a_card_nor_a_page_covers_the_map(text):
    def left_half(view):
        return pygame.image.tobytes(shown(view).subsurface(40, 50, 570, 570), "RGB")

    with_card = replace(LEVEL, card=Card(text, (text,), Tone.HINT))
    with_page = View(LEVEL, Page(text, (Row(RowKind.ACTION, (text, text)),), 0))
    assert left_half(View(with_card)) == left_half(with_page) == left_half(View(LEVEL))


def test_the_last_word_of_the_longest_hint_shows():
    hints = ("abcdefghijklmnopqrstuvwxy " * 9 + "abcdefghijklmnopqrs" + end for end in "12")
    assert len({pixels(View(replace(LEVEL, card=Card("Hint", (h,))))) for h in hints}) == 2


def test_a_notice_shows_over_the_map():
    screen = shown(View(LEVEL, notice="A long story. " * 20))
    assert any(rect.collidepoint(300, 610) for rect in where(screen, "#fadb3f"))


@pytest.mark.parametrize("size", [(800, 450), (1120, 630), (1920, 1017)])
def test_no_trace_of_the_hole_is_left_around_the_map_or_a_notice(size):
    screen = shown(View(LEVEL, notice="A long story. " * 20), size)
    assert where(screen, (160, 0, 160), tolerance=64) == []


@pytest.mark.parametrize("size", [(1280, 720), (1120, 630)])
def test_a_picture_owes_nothing_to_those_before_it(size):
    screen, scene = pygame.Surface(size, depth=32), Scene()
    magnifier = Magnifier(screen)
    for view in (View(LEVEL), View(LEVEL, notice="Saved. " * 30), View(LEVEL), View(LEVEL, PAGE)):
        for each in (view, view, View(notice="No map")):
            magnifier.show(screen, scene, each)
            fresh = shown(each, size, scene)
            assert pygame.image.tobytes(screen, "RGB") == pygame.image.tobytes(fresh, "RGB")


@pytest.mark.parametrize(
    ("size", "tile"), [((800, 600), 40), ((1024, 768), 56), ((1366, 700), 64), ((1920, 1017), 96)]
)
def test_tiles_grow_with_the_window(size, tile):
    scene = Scene()
    shown(View(LEVEL), size, scene)
    assert [scene.pick((x, size[1] // 2 - 20)) for x in range(size[0])].count(Pick(10, 20)) == tile


def test_a_preview_shows_beside_a_page():
    water = MapView(bytes([Tile.WATER]) * 1024, MAP.bottom)
    areas = where(shown(View(page=replace(PAGE, aside=water))), "#2c46b5")
    assert (512, 512) in [area.size for area in areas]


def test_a_players_tiles_fill_the_view(tmp_path):
    sheet = pygame.Surface((7 * 48, 16 * 48))
    sheet.fill("green")
    pygame.image.save(sheet, path := tmp_path / "tiles.png")
    areas = where(shown(View(LEVEL, display=Display(tileset=str(path)))), "green", 8)
    assert max(area.width for area in areas) >= 9 * 64
