from dataclasses import fields, replace

import pygame
import pytest

from tilecade.blocks.engine.pieces import T_PIECE, cells_at
from tilecade.blocks.rules.shapes import SHAPES
from tilecade.pixels.pygame_canvas import PygameCanvas
from tilecade.pixels.scale import SMALLEST
from tilecade.pixels.scene import Scene
from tilecade.ui.events import Point
from tilecade.ui.looks import LOOKS
from tilecade.ui.views.blocks import BoardView, Callout, Effect, EffectKind, MatchView, Meter
from tilecade.ui.views.screen import Display, KeyHint, Page, Row, RowKind, Transport, View

ROWS = (bytes([1, 2, 3, 4, 5, 6, 7, 8, 0, 0]),) + (bytes(10),) * 21
BOARD = BoardView(LOOKS["modern"], 10, 20, ROWS, piece=cells_at(SHAPES[T_PIECE][0], 3, 10), hold=1)
LAMPS = BoardView(LOOKS["matrix"], 8, 8, (), lamps=bytes(64))
CHANGES = {
    "look": LOOKS["hades"],
    "shapes": tuple(shapes[1] for shapes in SHAPES),
    "meters": (Meter("Grade", "S1"),),
    "width": 11,
    "height": 19,
    "rows": ROWS[::-1],
    "piece": (),
    "ghost": cells_at(SHAPES[T_PIECE][0], 3, 1),
    "hint": ((0, 12, 3),),
    "lock_fraction": 0.5,
    "hold": 0,
    "hold_used": True,
    "previews": (2,),
    "garbage_ready": 1,
    "garbage_young": 1,
    "blinking": (0,),
    "lamps": bytes(200),
    "stats": (("Score", "1"),),
    "name": "Ada",
    "attacker": "Bob",
    "target": "Cy",
    "banner": "GO",
    "callouts": (Callout("DOUBLE", 0, 0.5),),
    "effects": (Effect(EffectKind.LOCK, ((0, 0, 1),), 0.2),),
    "shake": 1,
    "danger": True,
    "lost": True,
    "progress": 0.5,
}
LONG_LIST = tuple(Row(RowKind.ACTION, (f"Row {number}",)) for number in range(60))


def picture(view, size=SMALLEST, scene=None):
    canvas = pygame.Surface(size, depth=32)
    (scene or Scene()).draw(PygameCanvas(canvas), view)
    return canvas


def pixels(view):
    return pygame.image.tobytes(picture(view), "RGB")


def match(*boards):
    return View(MatchView("Caption", boards))


def rows_in_sight(scene):
    points = (scene.point((320, y), False) for y in range(SMALLEST[1]))
    return {point.row for point in points if point}


@pytest.mark.parametrize("name", [field.name for field in fields(BoardView)])
def test_every_field_of_a_board_shows(name):
    changed = replace(BOARD, **{name: CHANGES[name]})
    assert pixels(match(BOARD, changed)) != pixels(match(BOARD, BOARD))


@pytest.mark.parametrize("kind", list(EffectKind))
def test_an_effect_changes_as_it_ages(kind):
    effects = [(), *((Effect(kind, ((4, 3, 1),), age),) for age in (0.1, 0.6))]
    assert len({pixels(match(replace(BOARD, effects=each))) for each in effects}) == 3


@pytest.mark.parametrize(
    "change",
    [
        {"hints": (KeyHint("Esc", "back"),)},
        {"notice": "The disk is full."},
        {"transport": Transport(0.5, "0:01")},
        {"display": Display(colour_blind=True)},
    ],
)
def test_every_part_of_a_view_shows(change):
    assert pixels(replace(match(BOARD), **change)) != pixels(match(BOARD))


@pytest.mark.parametrize("size", [SMALLEST, (641, 361), (1279, 360), (640, 999)])
@pytest.mark.parametrize("text", ["", "\0\x1b[2J\n\t\u202e\ud800漢😀", "W" * 500])
def test_any_text_at_any_size_leaves_nothing_of_the_last_picture(size, text):
    board = replace(BOARD, name=text, attacker=text, banner=text, stats=((text, text),))
    board = replace(board, callouts=(Callout(text, 1, 0.0),))
    page = Page(text, tuple(Row(kind, (text, text), 0.5) for kind in RowKind), 1, text, aside=LAMPS)
    hints = (KeyHint(text, text),)
    view = View(MatchView(text, (board,)), page, Transport(2.0, text), hints, text)
    reused = pygame.Surface(size, depth=32)
    reused.fill("magenta")
    Scene().draw(PygameCanvas(reused), view)
    assert reused.get_buffer().raw == picture(view, size).get_buffer().raw


@pytest.mark.parametrize("look", LOOKS)
def test_a_paused_board_shows_empty_previews_in_every_look(look):
    board = replace(BOARD, look=LOOKS[look], previews=(1, 2))
    other = replace(board, previews=(3, 4), hold=5)
    assert pixels(match(board.concealed())) == pixels(match(other.concealed()))


def test_results_leave_a_single_board_undimmed_beside_them():
    table = (Row(RowKind.FACT, ("Pieces a second", "1,234,567", "1,234,567")),) * 12
    page = Page("Results", table + LONG_LIST[:4], 12, "Help")
    scene = Scene()
    canvas = picture(replace(match(BOARD), page=page), scene=scene)
    cyan = pygame.mask.from_threshold(canvas.subsurface(0, 0, 320, 360), "#3cd2ec", (1, 1, 1))
    assert cyan.count() > 100
    assert {p.row for y in range(360) if (p := scene.point((480, y), False))} == {12, 13, 14, 15}


def test_the_selected_row_is_always_in_sight():
    scene = Scene()
    for selected in (0, 59, 58, 30, 0):
        picture(View(page=Page("List", LONG_LIST, selected)), scene=scene)
        assert selected in rows_in_sight(scene)


def test_selecting_a_row_in_sight_does_not_scroll():
    scene = Scene()
    picture(View(page=Page("List", LONG_LIST, 40)), scene=scene)
    before = rows_in_sight(scene)
    picture(View(page=Page("List", LONG_LIST, min(before))), scene=scene)
    assert rows_in_sight(scene) == before


def test_a_row_stays_under_the_mouse_when_more_rows_come():
    scene = Scene()
    places = []
    for count in (3, 6):
        picture(View(page=Page("List", LONG_LIST[:count], 0)), scene=scene)
        places.append([y for y in range(360) if scene.point((320, y), False) == Point(1)])
    assert places[0] == places[1] != []


def test_a_choice_has_an_arrow_at_each_end_and_text_cannot_be_pointed_at():
    scene = Scene()
    page = Page("Page", (Row(RowKind.TEXT, ("Words",)), Row(RowKind.CHOICE, ("Skin", "plain"))), 1)
    picture(View(page=page), scene=scene)
    clicks = [scene.point((x, y), True) for y in range(0, 360, 4) for x in range(0, 640, 4)]
    in_order = [point for point in dict.fromkeys(clicks) if point]
    assert in_order == [Point(1, True, 0), Point(1, True, -1), Point(1, True, 1)]
