"""How each monster moves under Lynx."""

from functools import partial

import pytest

from tests.support.chips import (
    engine_from_picture,
    picture_of,
    play_ticks,
    walk,
)
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.engine import codes
from tilecade.chips.model.level import Ruleset

lynx = partial(engine_from_picture, Ruleset.LYNX)

SIDES = {"ahead": (0, 1), "left": (1, 0), "back": (2, 1), "right": (1, 2)}


def monster(game):
    return game.creatures[1]


@pytest.mark.parametrize(
    ("symbol", "preferences"),
    [
        ("K", ["ahead"]),
        ("P", ["ahead", "back"]),
        ("V", ["ahead", "left", "right", "back"]),
        ("I", ["ahead", "right", "left", "back"]),
        ("A", ["left", "ahead", "right", "back"]),
        ("M", ["right", "ahead", "left", "back"]),
    ],
)
def test_monster_takes_the_first_open_way_that_it_likes(symbol, preferences):
    rows = [list("@.#"), list(f".{symbol}."), list("#.#")]
    for side in [*preferences, None]:
        game = lynx(" ".join(map("".join, rows)))
        walk(game, ".")
        y, x = SIDES.get(side, (1, 1))
        assert monster(game).cell == 32 * y + x
        rows[y][x] = "#"


def test_a_walled_in_monster_faces_the_last_way_that_it_tried():
    game = lynx("@#V")
    play_ticks(game, 1)
    assert monster(game).facing == codes.SOUTH


@pytest.mark.parametrize(
    ("before", "after"),
    [("V~.", ".~V"), ("I&.", ".&I"), ("I~.", ".~."), ("V*.", "..."), ("Vr.", ".rV")],
)
def test_monsters_and_hazards(before, after):
    game = lynx(f"{before}#@")
    walk(game, "..")
    assert picture_of(game, 3) == after


@pytest.mark.parametrize("seed", [0, 99])
def test_a_blocked_walker_turns_by_a_sequence_that_ignores_the_seed(seed):
    game = lynx("@#W", seed=seed)
    facings = []
    for _ in range(4):
        play_ticks(game, 1)
        facings.append(monster(game).facing)
    assert facings == [codes.EAST, codes.NORTH, codes.WEST, codes.SOUTH]  # draws 1, 3, 7, 15


def test_a_blob_follows_the_seed_at_half_speed():
    game = lynx("@#... ##.Q. ##...", seed=1)
    cells = []
    for _ in range(5):
        walk(game, "..")
        cells.append(divmod(monster(game).cell, 32))
    assert cells == [(2, 3), (1, 3), (1, 4), (2, 4), (2, 3)]


@pytest.mark.parametrize(("step", "after"), [(0, "@..E."), (4, "@...E")])
def test_teeth_move_in_half_of_the_ticks_as_the_stepping_says(step, after):
    game = lynx("@...E", step=step)
    walk(game, ".")
    assert picture_of(game, 5) == after


@pytest.mark.parametrize(
    ("before", "after"), [("@.. ... ..E", "@.. ..E ..."), ("@.. ..# ..E", "@.. ..# .E.")]
)
def test_teeth_go_vertically_on_a_tie_if_they_can(before, after):
    game = lynx(before)
    walk(game, ".")
    assert picture_of(game, 3, 3) == after


def test_a_swimmer_only_drifts_but_still_kills():
    game = lynx("1..@", {"1": (Tile.SWIMMER_NORTH, Tile.FORCE_EAST)})
    walk(game, "...")
    assert monster(game).cell == 1
    walk(game, "LL")
    assert game.cause == codes.COLLIDED


def test_the_higher_slot_wins_a_cell_that_two_want():
    game = lynx("@#1.2", {"1": Tile.TANK_EAST, "2": Tile.TANK_WEST})
    walk(game, ".")
    assert picture_of(game, 5) == "@#KK."
