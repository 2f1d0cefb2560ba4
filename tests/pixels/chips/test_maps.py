import pygame

from tilecade.chips.definitions.tiles import Tile
from tilecade.pixels.chips.builtin import builtin_tileset
from tilecade.pixels.chips.maps import draw_map
from tilecade.pixels.pygame_canvas import PygameCanvas
from tilecade.ui.views.map import Burst, BurstKind, MapView, Pose, Sprite

FLOOR = bytes(1024)
EVERY_TILE = MapView(bytes(cell % len(Tile) for cell in range(1024)), FLOOR)


def picture(view, size=16, corner=(0, 0), cells=3):
    surface = pygame.Surface((cells * size, cells * size), depth=32)
    draw_map(PygameCanvas(surface), view, builtin_tileset(), size, corner)
    return surface


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def test_a_part_of_the_map_is_a_cut_from_the_whole():
    view = MapView(EVERY_TILE.top, FLOOR, (Sprite(Tile.BUG_EAST, 1.5, 6),))
    whole = picture(view, cells=32)
    assert pixels(picture(view, corner=(2.25, 5.5))) == pixels(whole.subsurface(36, 88, 48, 48))


def test_large_tiles_are_made_of_whole_pixels():
    magnified = pygame.transform.scale_by(picture(EVERY_TILE), 3)
    assert pixels(picture(EVERY_TILE, 48)) == pixels(magnified)


def test_the_lower_tile_shows_under_an_item_but_not_under_a_block():
    for top, shows in ((Tile.RED_KEY, True), (Tile.BLOCK, False), (Tile.THIN_WALL_EAST, False)):
        one, other = (MapView(bytes([top]) * 1024, bytes([b]) * 1024) for b in (0, Tile.FIRE))
        assert (pixels(picture(one)) != pixels(picture(other))) == shows


def test_each_pose_and_burst_looks_different():
    sprites = [Sprite(Tile.PLAYER_WEST, 1, 1, pose, 0.1) for pose in Pose]
    bursts = [Burst(kind, 1, 1, age) for kind in BurstKind for age in (0, 1)]
    views = [MapView(FLOOR, FLOOR, (sprite,)) for sprite in sprites]
    views += [MapView(FLOOR, FLOOR, (), (burst,)) for burst in bursts]
    assert len({pixels(picture(view)) for view in views}) == len(views)


def test_the_player_swims_only_in_water():
    for ground, shown in ((Tile.WATER, Tile.SWIMMER_WEST), (Tile.FLOOR, Tile.PLAYER_WEST)):
        cells = bytes([ground]) * 1024
        expected = picture(MapView(bytes([shown]) * 1024, cells), cells=1)
        for tile in (Tile.PLAYER_WEST, Tile.SWIMMER_WEST):
            view = MapView(cells, FLOOR, (Sprite(tile, 0, 0),))
            assert pixels(picture(view, cells=1)) == pixels(expected)
