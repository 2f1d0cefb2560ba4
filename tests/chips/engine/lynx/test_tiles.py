"""What each tile does under Lynx."""

from functools import partial

import pytest

from tests.support.chips import (
    MOVES,
    engine_from_picture,
    ground_of,
    picture_of,
    play_ticks,
    walk,
)
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.engine import codes
from tilecade.chips.model.level import Ruleset

lynx = partial(engine_from_picture, Ruleset.LYNX)

EAST_BALL = {"P": Tile.BALL_EAST}


@pytest.mark.parametrize(
    ("before", "moves", "after", "event"),
    [
        ("@$.", "RR", "..@", codes.TOOK_CHIP),
        ("@:.", "RR", "..@", codes.CLEARED_TILE),
        ("@h.", "RR", "..@", codes.CLEARED_TILE),
        ("@o.", "RRL", ".#@", codes.RAISED_WALL),
        ("@S.", "RR", "..@", codes.OPENED_SOCKET),
        ("@#", "R", "@#", codes.BUMPED),
        ("@`", "R", "@`", codes.BUMPED),
        ("@C", "R", "@C", codes.BUMPED),
        ("@H", "R", "@#", codes.BUMPED),
        ("@,", "R", "@#", codes.BUMPED),
        ("@[", "R", "@[", codes.BUMPED),
        ("@].", "RR", ".@.", codes.BUMPED),
        ("@j.", "RR", ".@.", codes.BUMPED),
        ("@=_;?.", "RRRRR", ".=_;?@", None),
        ("@rU", "RR", ".@U", codes.BUMPED),
        ("@uUU", "RRR", "..@U", codes.OPENED_DOOR),
        ("@rRR", "RRR", "..@R", codes.OPENED_DOOR),
        ("@yYY", "RRR", "..@Y", codes.OPENED_DOOR),
        ("@gGG", "RRR", "...@", codes.OPENED_DOOR),
        ("@w~.", "RRR", "..~@", codes.TOOK_ITEM),
        ("@f&.", "RRR", "..&@", codes.TOOK_ITEM),
        ("@---.", "R..", ".---@", codes.SKATED),
        ("@--#", "R...", "@--#", codes.BUMPED),
        ("@s--.", "RR..", "..@-.", None),
        ("@>>.", "R.", ".>>@", codes.FORCED),
        ("@m<.", "RRR", "..<@", None),
        ("@s!--.", "RRR.", "..!--@", codes.ROBBED),
        ("@r!R", "RRR", "..!@", codes.ROBBED),
        ("@+|/", "RRR", ".+@|", codes.PRESSED_BUTTON),
        ("@T.", "RR", ".@.", codes.TRAPPED),
        ("@O#O.#O.", "R.", ".O#O.#O@", codes.TELEPORTED),
        ("@O#O.#O#", "R.", ".O#O@#O#", codes.TELEPORTED),
        ("@B..", "R.", ".@B.", codes.PUSHED_BLOCK),
        ("@BB.", "R", "@BB.", codes.BUMPED),
        ("@B~", "R", ".@:", codes.SPLASHED),
        ("@B*", "R", ".@.", codes.EXPLODED),
        ("@B;&", "RR", "..@B", codes.PUSHED_BLOCK),
        ("@B--.", "R..", ".@--B", codes.PUSHED_BLOCK),
        ("@B$", "R", "@B$", codes.BUMPED),
    ],
)
def test_walking_along_a_row(before, moves, after, event):
    game = lynx(before)
    events = walk(game, moves)
    assert picture_of(game, len(before)) == after
    assert event is None or event in events


@pytest.mark.parametrize(
    ("row", "cause", "event"),
    [
        ("@~", codes.DROWNED, codes.SPLASHED),
        ("@&", codes.BURNED, codes.PERISHED),
        ("@*", codes.BOMBED, codes.EXPLODED),
        ("@K", codes.COLLIDED, codes.PERISHED),
    ],
)
def test_deaths(row, cause, event):
    game = lynx(row)
    assert event in walk(game, "R")
    assert (game.outcome, game.cause, game.actors()) == (codes.DIED, cause, [])


def test_socket_waits_for_every_chip():
    game = lynx("$@S.", chips_needed=1)
    walk(game, "R")
    assert picture_of(game, 4) == "$@S."
    walk(game, "LRRR")
    assert (picture_of(game, 4), game.chips_needed) == ("...@", 0)


def test_ice_corners_turn_a_slide_but_not_a_skater():
    game = lynx("@-7 .#- L-J")
    walk(game, "R....")
    assert picture_of(game, 3, 3) == ".-7 @#- L-J"
    game = lynx("@s7 ##.")
    walk(game, "RR.")
    assert picture_of(game, 3, 2) == "..@ ##."


def test_the_edge_of_the_board_is_a_wall():
    game = lynx("@")
    walk(game, "UL")
    assert game.player_cell() == 0


def test_hint_shows_only_at_rest():
    game = lynx("@?.")
    play_ticks(game, 3, MOVES["R"])
    assert not game.shows_hint()
    play_ticks(game, 1)
    assert game.shows_hint()


def test_player_is_drawn_swimming_in_water():
    game = lynx("@w~")
    walk(game, "RR")
    assert [actor.tile for actor in game.actors()] == [Tile.SWIMMER_EAST]
    assert ground_of(game)[2] == (Tile.WATER, Tile.FLOOR)


def test_brown_button_releases_its_trap():
    game = lynx("@t#1.", {"1": (Tile.TANK_EAST, Tile.TRAP)}, traps=[((1, 0), (3, 0))])
    walk(game, "..")
    assert picture_of(game, 5) == "@t#K."
    walk(game, "R.")
    assert picture_of(game, 5) == ".@#TK"


def test_blue_button_turns_tanks():
    game = lynx("@k#.K", {"K": Tile.TANK_EAST})
    walk(game, "R.")
    assert picture_of(game, 5) == ".@#K."


def test_the_original_leaves_a_clone_machine_and_a_blocked_machine_makes_nothing():
    machine = {"1": (Tile.CLONE_BLOCK_EAST, Tile.CLONE_MACHINE)}
    game = lynx("@c#1.", machine, clones=[((1, 0), (3, 0))])
    assert walk(game, "R.LR.").count(codes.PRESSED_BUTTON) == 1
    assert [each.cell for each in game.creatures] == [1, 4, 3]


def test_a_button_works_its_first_wire_that_leads_to_a_trap():
    wires = [((1, 0), target) for target in [(40, 0), (0, 0), (5, 0), (3, 0)]]
    game = lynx("@t#1.1.", {"1": (Tile.TANK_EAST, Tile.TRAP)}, traps=wires)
    walk(game, "R.")
    assert picture_of(game, 7) == ".@#K.TK"


@pytest.mark.parametrize("tile", "&;:$yg!?XohHSwR|")
def test_tiles_that_keep_monsters_out(tile):
    game = lynx(f"P{tile}#@", EAST_BALL)
    walk(game, ".")
    assert picture_of(game, 2) == f"P{tile}"


def test_the_256th_key_loses_them_all():
    game = lynx("@r")
    game.items[codes.RED_KEY - codes.BLUE_KEY] = 255
    walk(game, "R")
    assert not game.has(codes.RED_KEY)
