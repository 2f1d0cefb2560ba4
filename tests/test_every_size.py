"""Both faces draw every rule set that loads: alone, side by side, and in a ring of eight."""

import re
from dataclasses import replace

import pytest

from tests.support.player import Player
from tests.support.random_play import random_keys
from tests.support.random_rules import random_rules, rules_from
from tests.terminal.samples import NAMES, RESULTS
from tests.terminal.test_drawing import picture, text
from tilecade.blocks.engine.pieces import LETTERS
from tilecade.blocks.match import modes
from tilecade.blocks.match.match import Match
from tilecade.blocks.rules.modes import MODES
from tilecade.blocks.rules.reader import COLOURS
from tilecade.pixels.blocks.layout import BOARD_WIDTH, NARROW_WIDTH, plan_of
from tilecade.pixels.palette import MATERIALS
from tilecade.pixels.pygame_canvas import PygameCanvas
from tilecade.pixels.scale import TIGHTEST
from tilecade.pixels.scene import Scene
from tilecade.play.blocks.scene import Scene as MatchScene
from tilecade.terminal import colours, screen
from tilecade.terminal.canvas import Canvas, Rendering
from tilecade.ui.looks import LOOKS
from tilecade.ui.views.blocks import Callout
from tilecade.ui.views.screen import Display, Transport, View

SEATINGS = ((1, (0,)), (2, (0, 1)), (8, (0,)), (8, (0, 1)), (8, ()))
RENDERINGS = [Rendering(shaded, lettered) for shaded in (True, False) for lettered in (False, True)]


def views(rules, count=1, ours=(0,), frames=240, every=80):
    """Yield views of a match in play, and last of its end."""
    mode = MODES.built_in("versus" if count > 1 else "marathon")
    players = tuple(map(modes.Player, NAMES[:count]))
    match = Match(modes.Setup(rules, mode, 1, rules.first_level, players))
    scene = MatchScene(Player().app, match, ours)
    hands = [random_keys(rules, seat) for seat in range(count)]
    for frame in range(1, frames + 1):
        scene.show(match.step([next(hand) for hand in hands]))
        if frame % every == 0:
            yield View(scene.view())


def in_pixels(view):
    canvas = PygameCanvas.new(TIGHTEST, (0, 0, 0))
    Scene().draw(canvas, view)
    return canvas


def sized(look, width, height, more=""):
    return rules_from(f'width = {width}\nheight = {height}\n{more}\n[look]\nstyle = "{look}"')


def assert_fits_the_window(board):
    for room, narrow in ((TIGHTEST[0], False), (BOARD_WIDTH, False), (NARROW_WIDTH, True)):
        plan = plan_of(board, room, narrow)
        assert plan.case.width <= room
        assert plan.case.height <= 304
        assert plan.field.width // board.width == plan.field.height // board.height >= 7
        parts = [plan.field, plan.hold, plan.previews, plan.stats, *plan.meters]
        parts = [part for part in parts if part.height]
        for index, part in enumerate(parts):
            assert plan.case.union(part) == plan.case
            for other in parts[:index]:
                both = part.union(other)
                assert (
                    both.width >= part.width + other.width
                    or both.height >= part.height + other.height
                ), (part, other)


@pytest.mark.parametrize("seed", range(40))
def test_random_rules_are_drawn_in_play_and_at_the_results(seed):
    rules, (count, ours) = random_rules(seed), SEATINGS[seed % len(SEATINGS)]
    shown = list(views(rules, count, ours))
    shown += [replace(shown[-1], page=RESULTS), replace(shown[0], transport=Transport(0.5, "1x"))]
    for index, view in enumerate(shown):
        rendering = RENDERINGS[(seed + index) % len(RENDERINGS)]
        in_pixels(replace(view, display=Display(colour_blind=rendering.lettered)))
        assert screen.draw(Canvas(132, 50), view, rendering)
        fits = screen.draw(Canvas(80, 24), view, rendering)
        assert fits or (count, len(ours)) == (8, 2)
        assert fits or "Too small" in text(view)
        for board in view.game.boards:
            assert_fits_the_window(board)


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize(("width", "height"), [(4, 4), (4, 32), (16, 4), (16, 32), (11, 21)])
def test_the_extreme_sizes_show_their_words_whole_at_80_by_24(look, width, height):
    [view] = views(sized(look, width, height), 2, (0, 1), frames=1, every=1)
    one, other = view.game.boards
    boards = (replace(one, banner="COMPLETE"), replace(other, callouts=(Callout("S-SPIN", 4, 0),)))
    view = View(replace(view.game, boards=boards))
    shown = text(view)
    assert re.search("C ?O ?M ?P ?L ?E ?T ?E", shown)
    assert [word for word in ("Ada", "Grace", "HOLD", "NEXT") if word not in shown] == []
    assert_fits_the_window(one)
    in_pixels(view)


def test_a_smaller_field_has_larger_cells():
    def cell(width, height):
        [view] = views(sized("modern", width, height), frames=1, every=1)
        return plan_of(view.game.boards[0], TIGHTEST[0]).field.width // width

    assert [cell(4, 4), cell(6, 12), cell(10, 20), cell(16, 20), cell(16, 32)] == [
        40,
        22,
        14,
        14,
        9,
    ]


def test_previews_show_the_rules_own_shapes():
    def preview(shape):
        rules = rules_from(f'previews = 1\n[pieces]\nuse = "T"\n[piece]\nT.shapes = ["{shape}"]')
        [view] = views(rules, frames=1, every=1)
        board = replace(view.game.boards[0], piece=(), ghost=(), rows=(), effects=(), hold=None)
        view = View(replace(view.game, boards=(board,)))
        lines = text(view, lettered=True).splitlines()
        return [line.count("TT") for line in lines if "TT" in line], in_pixels(view).to_rgb()

    shapes, pictures = zip(
        *map(preview, (".#./###/...", ".../###/.#.", ".#./##./.#.")), strict=True
    )
    assert shapes == ([1, 3], [3, 1], [1, 2, 1])
    assert len(set(pictures)) == 3


@pytest.mark.parametrize("look", ["modern", "league", "retro", "master", "hades"])
@pytest.mark.parametrize("name", COLOURS)
def test_a_files_colours_reach_both_faces(look, name):
    rules = rules_from(f'pieces.use = "O"\n[look]\nstyle = "{look}"\ncolours.O = "{name}"')
    [view] = views(rules, frames=1, every=1)
    assert view.game.boards[0].look.colours[LETTERS.index("O")] == name
    assert bytes(MATERIALS[name].base) in in_pixels(view).to_rgb()
    styles = [style for row in picture(view, unicode=False).rows for _, style in row]
    assert any(colours.BY_NAME[name] in (style.ink, style.paper) for style in styles)
