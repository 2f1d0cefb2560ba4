from pathlib import Path

import pygame
import pytest

from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.engine import codes
from tilecade.pixels.chips.bitmaps import load_tileset
from tilecade.pixels.chips.tileset import TilesetError


def sample(name):
    path = Path("/usr/share/games/tworld/res", name)
    if not path.exists():
        pytest.skip("needs the tilesets of Debian's tworld")
    return path


def loaded(sheet, path):
    pygame.image.save(sheet, path)
    return load_tileset(path)


def numbered_sheet(columns, width, height):
    """A cell's red is its place in the sheet."""
    sheet = pygame.Surface((columns * width, 16 * height), pygame.SRCALPHA)
    for place in range(columns * 16):
        sheet.fill((place, 9, 9), (place // 16 * width, place % 16 * height, width, height))
    return sheet


def animated_sheet(player=(1, 1), entries=75):
    """Tiles are 4 x 4, and each entry has a band to itself. An entry's red is its number."""
    sizes = [player if index == 60 else (1, 1) for index in range(entries)]
    sheet = pygame.Surface((65, 1 + sum(4 * rows + 1 for _, rows in sizes)))
    sheet.fill("magenta")
    guide = 0
    for index, (columns, rows) in enumerate(sizes):
        sheet.set_at((4 * columns, guide), "white")
        sheet.fill((index, 9, 9), (1, guide + 1, 4 * columns, 4 * rows))
        guide += 4 * rows + 1
        sheet.set_at((0, guide), "white")
    return sheet


@pytest.mark.parametrize("name", ["tiles.bmp", "atiles.bmp"])
def test_tile_worlds_own_sheets_load(name):
    tileset = load_tileset(sample(name))
    assert tileset.cell == (48, 48)
    assert set(tileset.tiles) == set(range(codes.TILE_COUNT))
    for tile, channel in ((Tile.RED_KEY, 0), (Tile.BLOB_EAST, 1), (Tile.WATER, 2)):
        colour = pygame.transform.average_color(tileset.frame(tile).surface, consider_alpha=True)[
            :3
        ]
        assert colour.index(max(colour)) == channel
    assert tileset.frame(Tile.RED_KEY).surface.get_at((0, 0)).a == 0


@pytest.mark.parametrize("cell", [(32, 32), (52, 52), (8, 12)])
def test_a_small_sheet_is_read_down_its_columns(tmp_path, cell):
    tileset = loaded(numbered_sheet(7, *cell), tmp_path / "small.bmp")
    assert tileset.cell == cell
    for tile in (Tile.WALL, Tile.HINT, Tile.PLAYER_EAST):
        assert tileset.frame(tile).surface.get_at((0, 0)).r == tile


def test_magenta_and_a_pngs_alpha_are_clear(tmp_path):
    sheet = numbered_sheet(7, 8, 8)
    sheet.set_at((32, 0), "magenta")
    sheet.set_at((33, 0), (1, 2, 3, 0))
    bug = loaded(sheet, tmp_path / "small.png").frame(Tile.BUG_NORTH).surface
    assert [bug.get_at((x, 0)).a for x in range(3)] == [0, 0, 255]


def test_a_masked_sheet_takes_colour_and_shape_from_further_right(tmp_path):
    sheet = numbered_sheet(13, 8, 8)
    sheet.set_at((80, 0), "black")
    bug = loaded(sheet, tmp_path / "masked.bmp").frame(Tile.BUG_NORTH).surface
    assert (bug.get_at((0, 0)).a, bug.get_at((1, 0))) == (0, (7 * 16, 9, 9, 255))


@pytest.mark.parametrize("player", [(1, 1), (2, 1), (1, 2), (4, 1), (2, 2), (8, 2), (16, 2)])
def test_an_animated_sheet_has_its_entries_in_order(tmp_path, player):
    tileset = loaded(animated_sheet(player), tmp_path / "large.bmp")
    entries = {Tile.CHIP: 41, Tile.RED_KEY: 42, Tile.BLOCK: 62, Tile.WALKER_EAST: 71}
    for tile, entry in (entries | dict.fromkeys(range(codes.PLAYER, codes.VOID), 60)).items():
        picture = tileset.frame(tile).surface
        assert picture.get_at(picture.get_rect().center).r == entry


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (pygame.Surface((100, 100)), "100 x 100 pixels"),
        (pygame.Surface((1, 1)), "1 x 1 pixels"),
        (pygame.Surface((101, 100)), "no guides"),
        (animated_sheet(entries=43), "ends before the picture of blue key"),
        (animated_sheet(player=(3, 1)), "player cannot be 3 x 1"),
    ],
)
def test_a_picture_that_is_no_tileset_is_refused_with_the_cause(tmp_path, sheet, cause):
    with pytest.raises(TilesetError, match=cause):
        loaded(sheet, tmp_path / "bad.bmp")


@pytest.mark.parametrize("content", [b"", b"Hello", b"BM" + bytes(30)])
def test_a_file_that_is_no_picture_is_refused(tmp_path, content):
    (path := tmp_path / "bad.bmp").write_bytes(content)
    with pytest.raises(TilesetError, match="not a picture"):
        load_tileset(path)
