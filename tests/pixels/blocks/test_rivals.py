from dataclasses import replace

import pygame
import pytest

from tests.terminal.samples import LOOKS, ring
from tilecade.pixels.blocks import rivals
from tilecade.pixels.pygame_canvas import PygameCanvas
from tilecade.pixels.scale import SMALLEST
from tilecade.pixels.scene import Scene
from tilecade.ui.views.screen import Page, Row, RowKind


def picture(view, size=SMALLEST):
    canvas = pygame.Surface(size, depth=32)
    Scene().draw(PygameCanvas(canvas), view)
    return canvas


def changed_area(before, after, size=SMALLEST):
    same = pygame.mask.from_threshold(picture(before, size), 0, (1, 1, 1), picture(after, size))
    same.invert()
    first, *rest = same.get_bounding_rects() or [pygame.Rect(0, 0, 0, 0)]
    return first.unionall(rest)


def with_board(view, part, index, **changes):
    boards = list(getattr(view.game, part))
    boards[index] = replace(boards[index], **changes)
    return replace(view, game=replace(view.game, **{part: tuple(boards)}))


def field_of(view, part, index, size=SMALLEST):
    board = getattr(view.game, part)[index]
    change = {"lamps": b"\2" * 64} if board.lamps else {"rows": (b"\1" * 10,) * 20}
    return changed_area(view, with_board(view, part, index, **change), size)


@pytest.mark.parametrize(("ours", "count"), [(0, 3), (0, 8), (1, 3), (1, 8), (2, 3), (2, 8)])
@pytest.mark.parametrize("look", LOOKS)
def test_every_board_has_a_place_of_its_own_in_the_smallest_window(look, ours, count):
    view = ring(look, ours, count)
    fields = [field_of(view, "boards", index) for index in range(ours)]
    fields += [field_of(view, "others", index) for index in range(count - ours)]
    assert min(field.width for field in fields) >= 38
    assert [len(field.collidelistall(fields)) for field in fields] == [1] * count


@pytest.mark.parametrize("ours", range(3))
@pytest.mark.parametrize(
    "change",
    [
        *({"name": "Zed"}, {"piece": ()}, {"garbage_ready": 1}, {"garbage_young": 1}),
        *({"lost": True}, {"progress": 0.5}, {"banner": "NO LINK"}),
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_small_boards_state_shows(ours, change):
    view = ring("modern", ours)
    assert changed_area(view, with_board(view, "others", -2, **change))


@pytest.mark.parametrize(
    ("role", "index", "ink"), [("target", 0, rivals.TARGET), ("attacker", -1, rivals.ATTACKER)]
)
def test_our_neighbours_are_framed_in_their_colours(role, index, ink):
    view = ring("hades", 1)
    field = field_of(view, "others", index)
    above = (field.left - 4, field.top - 8)
    assert picture(view).get_at(above)[:3] == ink
    sender = ("boards", 0) if role == "target" else ("others", index)
    assert picture(with_board(view, *sender, target="Edsger")).get_at(above)[:3] != ink


@pytest.mark.parametrize("count", [3, 5, 8])
@pytest.mark.parametrize("change", [{"hold": 0}, {"previews": (7, 7, 7)}], ids=["hold", "next"])
def test_a_watcher_sees_hold_and_next_clear_of_the_fields(count, change):
    view = ring("modern", 0, count)
    area = changed_area(view, with_board(view, "others", 1, **change))
    assert area and area.collidelist([field_of(view, "others", i) for i in range(3)]) == -1


def test_a_watchers_arrow_passes_over_a_player_who_is_out():
    view = ring("modern", 0)
    arrow = changed_area(view, with_board(view, "others", 2, target=""))
    source, target = field_of(view, "others", 2), field_of(view, "others", 4)
    assert source.left < arrow.left < source.right
    assert target.left < arrow.right < target.right


@pytest.mark.parametrize("ours", range(3))
def test_the_caption_shows_and_a_long_name_stays_by_its_board(ours):
    view = ring("modern", ours)
    waiting = replace(view.game, caption="Reconnecting...", urgent=True)
    assert changed_area(view, replace(view, game=waiting))
    named = with_board(view, "others", -2, name="\x1b[2J漢e\u0301\n" * 40)
    assert 0 < changed_area(with_board(view, "others", -2, name=""), named).width <= 80


def test_results_for_eight_need_no_scrolling():
    table = (Row(RowKind.FACT, ("8", "W" * 12, "20", "150", "1234567", "left")),) * 9
    actions = (Row(RowKind.ACTION, ("Rematch",)),) * 3
    scene = Scene()
    page = Page("Results", (*actions[:1], *table, *actions), 0, "Help")
    scene.draw(
        PygameCanvas(pygame.Surface(SMALLEST, depth=32)), replace(ring("modern", 1), page=page)
    )
    assert {p.row for y in range(360) if (p := scene.point((320, y), False))} == {0, 10, 11, 12}
