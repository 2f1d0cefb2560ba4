from itertools import combinations

import pygame
import pytest

from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.engine import codes
from tilecade.pixels.chips.builtin import builtin_tileset
from tilecade.pixels.chips.tileset import stacked
from tilecade.ui.views.map import BurstKind

TILES = builtin_tileset()
ALIKE = {Tile.UNUSED_36, Tile.UNUSED_37, Tile.UNUSED_38, Tile.EXIT_FRAME_1, Tile.EXIT_FRAME_2}
MOVING = [Tile.WATER, Tile.FIRE, Tile.TELEPORT, Tile.EXIT, Tile.FORCE_RANDOM, Tile.SWIMMER_WEST]


def greys(tile, clock=0):
    picture = stacked(TILES.frame(Tile.FLOOR), TILES.frame(tile, clock))
    return pygame.image.tobytes(pygame.transform.grayscale(picture.surface), "RGB")[::3]


def test_every_tile_and_burst_has_pictures_of_16_by_16():
    assert set(TILES.tiles) == set(range(codes.TILE_COUNT))
    assert set(TILES.bursts) == {kind.name for kind in BurstKind}
    every = [*TILES.tiles.values(), *TILES.bursts.values(), *TILES.strides.values()]
    assert {frame.rect.size for frames in every for frame in frames} == {(16, 16)}


def test_any_two_tiles_differ_clearly_in_greyscale():
    pictures = {tile: greys(tile) for tile in Tile if tile not in ALIKE}
    too_close = [
        (one.name, other.name)
        for one, other in combinations(pictures, 2)
        if sum(abs(a - b) > 24 for a, b in zip(pictures[one], pictures[other], strict=True)) < 12
    ]
    assert too_close == []


def test_a_block_hides_what_is_under_it():
    assert pygame.mask.from_surface(TILES.frame(Tile.BLOCK).surface).count() == 16 * 16


def test_monsters_and_restless_ground_are_animated():
    for tile in [*MOVING, *range(codes.BUG, codes.BLUE_KEY)]:
        assert len({greys(tile, clock) for clock in range(12)}) > 1, Tile(tile)


@pytest.mark.parametrize(
    ("tile", "step"),
    [
        (Tile.FORCE_NORTH, (0, -1)),
        (Tile.FORCE_WEST, (-1, 0)),
        (Tile.FORCE_SOUTH, (0, 1)),
        (Tile.FORCE_EAST, (1, 0)),
    ],
)
def test_a_force_floor_scrolls_the_way_it_pushes(tile, step):
    middle = pygame.Rect(1, 1, 14, 14)
    before = TILES.frame(tile, 0).surface.subsurface(middle)
    after = TILES.frame(tile, 1).surface.subsurface(middle.move(step))
    assert pygame.image.tobytes(before, "RGB") == pygame.image.tobytes(after, "RGB")
