from dataclasses import replace

import pygame
import pytest

from tests.support.editing import Author
from tests.support.own_things import own_level
from tilecade.chips.model.level import Level, Point, Wire
from tilecade.chips.model.pack import Pack
from tilecade.pixels.scene import Scene
from tilecade.pixels.viewport import HOLE
from tilecade.ui.editor_palette import classic_groups
from tilecade.ui.events import Command
from tilecade.ui.views.editor import Tool
from tilecade.window.magnifier import Magnifier

ODD = Level(
    title="\x1b[31m" + "long " * 50,
    hint="two\r\nlines " + "x" * 200,
    top=bytes(range(256)) * 3,
    bottom=bytes(range(255, -1, -1)),
    trap_wires=(Wire(Point(1, 1), Point(65535, 40)), Wire(Point(2, 2), Point(2, 2))),
    monsters=(Point(255, 255), Point(0, 2)),
)


def shown(view, size=(1280, 720)):
    screen, scene = pygame.Surface(size, depth=32), Scene()
    Magnifier(screen).show(screen, scene, view)
    return screen, scene.editor


@pytest.mark.parametrize(
    ("size", "tile"),
    [
        ((640, 360), 8),
        ((1024, 768), 18),
        ((1264, 696), 16),
        ((1280, 720), 16),
        ((1366, 700), 16),
        ((1366, 768), 18),
        ((1920, 1080), 24),
        ((1080, 1920), 24),
    ],
)
def test_the_whole_map_and_every_tile_and_tool_are_in_reach(size, tile):
    _, painter = shown(Author().view, size)
    camera, step = painter.camera, int(5 * painter.scale)
    whole = camera.rect_of((0, 0)).union(camera.rect_of((31, 31))).move(*painter.frame.topleft)
    assert camera.size == tile and painter.frame.union(whole) == painter.frame
    places = [(x, y) for x in range(0, size[0], step) for y in range(0, size[1], step)]
    reached = {painter.command_at(*place) for place in places}
    assert reached >= {
        Command("tile", tile) for tiles in classic_groups().values() for tile in tiles
    }
    assert reached >= {Command(tool.value) for tool in Tool}


def test_the_most_things_that_a_pack_can_have_are_all_in_reach():
    level = own_level("".join(f"[tile.t{number}]\n" for number in range(140)))
    author, reached = Author(Pack(levels=(level,))), set()
    for _ in range(4):
        _, painter = shown(author.view, (640, 360))
        reached |= {painter.command_at(x, y) for x in range(10, 180, 17) for y in range(0, 360, 8)}
        author.press("n")
    assert reached >= {
        Command("more_things"),
        *(Command("tile", each.code) for each in level.definitions.new),
    }


def test_all_extra_width_goes_to_the_map():
    narrow, wide = (shown(Author().view, (width, 720))[1].frame for width in (1280, 2560))
    assert wide.width - narrow.width == 1280


@pytest.mark.parametrize("chords", ["m", "tab tab", "ctrl+a", "f1", "f2", "f3", "f4", "f9"])
def test_the_oddest_level_is_drawn_on_every_page(chords):
    author = Author(Pack(levels=(ODD,)))
    before, _ = shown(author.view)
    author.press(*chords.split())
    screen, _ = shown(author.view)
    assert screen.get_buffer().raw != before.get_buffer().raw
    assert pygame.mask.from_threshold(screen, HOLE, (1, 1, 1)).count() == 0


def test_the_cursor_of_a_wrapped_hint_is_seen_at_every_turn():
    author = Author(Pack(levels=(ODD,)))
    author.press("f2")
    author.choose("Hint")
    author.tap("home")
    pictures = set()
    for key in ("right", "down", "down", "down", "end"):
        author.tap(key)
        pictures.add(shown(replace(author.view, editor=None), (640, 360))[0].get_buffer().raw)
    assert len(pictures) == 5
