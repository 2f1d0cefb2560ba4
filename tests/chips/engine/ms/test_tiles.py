"""What each tile does to the player and to blocks."""

import pytest

from tests.support.chips import engine_from_picture, picture_of, play_ticks, walk
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.engine import codes
from tilecade.chips.model.level import Ruleset


def start(picture, legend=None, **fields):
    return engine_from_picture(Ruleset.MS, picture, legend, **fields)


@pytest.mark.parametrize(
    ("before", "moves", "after", "event"),
    [
        ("@#", "R", "@#", codes.BUMPED),
        ("@`", "R", "@`", codes.BUMPED),
        ("@|", "R", "@|", codes.BUMPED),
        ("@C", "R", "@C", codes.BUMPED),
        ("@[", "R", "@[", codes.BUMPED),
        ("@].", "RR", ".@.", codes.BUMPED),
        ("@j.", "RR", ".@.", codes.BUMPED),
        ("@,", "R", "@#", codes.RAISED_WALL),
        ("@H", "R", "@#", codes.RAISED_WALL),
        ("@o.", "RRL", ".#@", codes.RAISED_WALL),
        ("@h.", "RR", "..@", codes.CLEARED_TILE),
        ("@:.", "RR", "..@", codes.CLEARED_TILE),
        ("@$.", "RR", "..@", codes.TOOK_CHIP),
        ("@rRR", "RRR", "..@R", codes.OPENED_DOOR),
        ("@uUU", "RRR", "..@U", codes.OPENED_DOOR),
        ("@yYY", "RRR", "..@Y", codes.OPENED_DOOR),
        ("@gGG", "RRR", "...@", codes.OPENED_DOOR),
        ("@w~.", "RRR", "..~@", codes.TOOK_ITEM),
        ("@f&.", "RRR", "..&@", codes.TOOK_ITEM),
        ("@s--.", "RR.", "..@-.", codes.TOOK_ITEM),
        ("@m<<.", "RR.", "..@<.", codes.TOOK_ITEM),
        ("@sr!R-..", "RRRRR.", "...!.-@.", codes.ROBBED),
        ("@--..", "R.", ".--@.", codes.SKATED),
        ("@--#", "R..", "@--#", codes.SKATED),
        ("@>>..", "R.", ".>>@.", codes.FORCED),
        ("@+|/", "RRR", ".+@|", codes.BUMPED),
        ("@T.", "RR", ".@.", codes.TRAPPED),
        ("@O#O.", "R", ".O#O@", codes.TELEPORTED),
        ("@O#O.O#", "R", ".O#O@O#", codes.TELEPORTED),
        ("@O#", "R", "@O#", codes.TELEPORTED),
        ("@B;", "R", ".@B", codes.PUSHED_BLOCK),
        ("@BB.", "R", "@BB.", codes.BUMPED),
        ("@B:", "R", "@B:", codes.BUMPED),
        ("@B~", "R", ".@:", codes.SPLASHED),
        ("@B*", "R", ".@.", codes.EXPLODED),
        ("@B--..", "R.", ".@--B.", codes.PUSHED_BLOCK),
        ("@BO#O..", "R.", ".@O#OB.", codes.PUSHED_BLOCK),
    ],
)
def test_walking_along_a_row(before, moves, after, event):
    engine = start(before)
    assert event in walk(engine, moves)
    assert picture_of(engine, len(before)) == after
    assert not engine.over


@pytest.mark.parametrize(
    ("picture", "cause", "event"),
    [
        ("@~", codes.DROWNED, codes.SPLASHED),
        ("@&", codes.BURNED, codes.PERISHED),
        ("@*", codes.BOMBED, codes.EXPLODED),
        ("@A", codes.COLLIDED, codes.PERISHED),
    ],
)
def test_hazards_kill(picture, cause, event):
    engine = start(picture)
    play_ticks(engine, 1, 1 << codes.EAST)
    assert (engine.outcome, engine.cause, engine.events) == (codes.DIED, cause, [(event, 1)])


def test_socket_opens_only_with_enough_chips():
    engine = start("$@SX", chips_needed=1)
    assert walk(engine, "R") == [codes.BUMPED]
    assert walk(engine, "LRRR") == [codes.TOOK_CHIP, codes.OPENED_SOCKET]
    assert engine.outcome == codes.WON


def test_ice_corner_bends_a_slide():
    engine = start("@-7 ##- ##.")
    walk(engine, "R.")
    assert picture_of(engine, 3, 3) == ".-7 ##- ##@"


@pytest.mark.parametrize(("seed", "after"), [(0, "#@# .x. #.#"), (1, "#.# .x. #@#")])
def test_random_force_floor_follows_the_seed(seed, after):
    engine = start("#.# @x. #.#", seed=seed)
    walk(engine, "R")
    assert picture_of(engine, 3, 3) == after


def test_hint_shows_while_he_stands_on_it():
    engine = start("@?.")
    walk(engine, "R")
    assert engine.shows_hint()
    walk(engine, "R")
    assert not engine.shows_hint()


def test_held_brown_button_lets_him_through_the_trap():
    engine = start(".T@Bt", traps=[((4, 0), (1, 0))])
    walk(engine, "RLLL")
    assert picture_of(engine, 5) == "@T..B"


def test_red_button_clones_a_block():
    legend = {"1": (Tile.CLONE_BLOCK_EAST, Tile.CLONE_MACHINE)}
    engine = start("@c1.", legend, clones=[((1, 0), (2, 0))])
    assert walk(engine, "R") == [codes.PRESSED_BUTTON]
    assert picture_of(engine, 4) == ".@DB"


def test_buried_tile_is_harmless_until_it_comes_up():
    engine = start("@1.", {"1": (Tile.FLOOR, Tile.FIRE)})
    walk(engine, "RR")
    assert picture_of(engine, 3) == ".&@"


def test_teleport_that_starts_buried_is_broken_but_slippery():
    engine = start("@1.#O.", {"1": (Tile.DIRT, Tile.TELEPORT)})
    assert codes.TELEPORTED not in walk(engine, "RLR")
    assert picture_of(engine, 6) == ".O@#O."
