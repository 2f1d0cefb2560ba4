"""The quirks of Lynx that levels and solutions rely on."""

from functools import partial

import pytest

from tests.support.chips import (
    MOVES,
    engine_from_picture,
    picture_of,
    play_ticks,
    walk,
)
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.engine import codes
from tilecade.chips.engine.lynx.state import MOST_SLOTS, Creature
from tilecade.chips.model.level import Ruleset

lynx = partial(engine_from_picture, Ruleset.LYNX)

U, L, D, R = (MOVES[key] for key in "ULDR")


def test_block_slapping():
    game = lynx("@B. .##")
    play_ticks(game, 4, D | R)
    assert picture_of(game, 3, 2) == "..B @##"


@pytest.mark.parametrize(
    ("before", "move", "after"),
    [
        ("... .@. ...", D | R, "... ... .@."),
        ("... .@. .#.", D | R, "... ..@ .#."),
        ("... .@. ...", U | L, "... @.. ..."),
        ("... #@. ...", U | L, ".@. #.. ..."),
    ],
)
def test_a_diagonal_prefers_the_facing_and_then_the_horizontal(before, move, after):
    game = lynx(before)
    play_ticks(game, 4, move)
    assert picture_of(game, 3, 3) == after


def test_block_turning_decides_how_a_block_leaves_a_trap():
    game = lynx("#.# @1. t##", {"1": (Tile.BLOCK, Tile.TRAP)}, traps=[((0, 2), (1, 1))])
    walk(game, "RD.")
    assert picture_of(game, 3, 3) == "#.# .TB @##"


def test_a_block_is_pushed_off_a_hidden_wall():
    game = lynx("@1.", {"1": (Tile.BLOCK, Tile.REAL_BLUE_WALL)})
    walk(game, "R")
    assert picture_of(game, 3) == "@#B"


@pytest.mark.parametrize(("step", "first_tick"), [(0, 15), (1, 14)])
def test_splash_delay(step, first_tick):
    game = lynx("@B~", step=step)
    while game.player_cell() != 2 and game.tick < 20:
        play_ticks(game, 1, R)
    assert game.tick - 1 == first_tick


def test_a_monster_cuts_an_animation_short():
    game = lynx("K.K*#@", {"K": Tile.TANK_EAST})
    walk(game, "...")
    assert picture_of(game, 4) == "...K"
    assert not any(game.marked)


def test_force_floor_override_needs_a_forced_move_first():
    game = lynx("@>>>. #..##")
    play_ticks(game, 2, R)
    play_ticks(game, 2, D)
    assert game.player_cell() == 2
    play_ticks(game, 2, D)
    assert game.player_cell() == 34


def test_the_right_to_override_keeps_across_ice():
    game = lynx("@>->. ###.#")
    play_ticks(game, 6, R)
    play_ticks(game, 4, D)
    assert game.player_cell() == 35


def test_random_force_floors_go_clockwise():
    game = lynx("#@# .x. #.#")
    walk(game, "D.")
    assert picture_of(game, 3, 3) == "#.# .x@ #.#"
    walk(game, "L.")
    assert picture_of(game, 3, 3) == "#.# .x. #@#"


def test_nothing_is_forced_on_the_first_tick():
    game = lynx("1. .#", {"1": (Tile.PLAYER_SOUTH, Tile.ICE)})
    walk(game, "R")
    assert game.player_cell() == 1


@pytest.mark.parametrize(("delay", "outcome"), [(0, codes.DIED), (1, codes.RUNNING)])
def test_following_a_monster_is_fatal_on_the_tick_that_it_leaves(delay, outcome):
    game = lynx("@K.", {"K": Tile.TANK_EAST})
    play_ticks(game, delay)
    walk(game, "R")
    assert game.outcome == outcome


def test_a_sliding_block_kills():
    game = lynx("1-@", {"1": (Tile.CLONE_BLOCK_EAST, Tile.ICE)})
    assert walk(game, "..").count(codes.PERISHED) == 2


def test_a_tank_in_mid_step_misses_its_turn():
    game = lynx("@k#K....", {"K": Tile.TANK_EAST})
    play_ticks(game, 1)
    walk(game, "R...")
    assert picture_of(game, 8) == ".@#....K"


def test_a_held_trap_speeds_up_what_passes_through():
    game = lynx(
        "1#KT.",
        {"1": (Tile.PLAYER_SOUTH, Tile.BROWN_BUTTON), "K": Tile.TANK_EAST},
        traps=[((0, 0), (3, 0))],
    )
    play_ticks(game, 3)
    assert game.creatures[1].cell == 4


def test_key_erasing():
    game = lynx("Ku.#@", {"K": Tile.TANK_EAST})
    walk(game, "..")
    assert picture_of(game, 3) == "..K"


def test_claim_erasure_lets_monsters_overlap():
    legend = {
        "1": (Tile.TANK_NORTH, Tile.TELEPORT),
        "2": (Tile.BLOCK, Tile.TELEPORT),
        "K": Tile.TANK_WEST,
    }
    game = lynx("@#1#2K", legend)
    walk(game, ".")
    assert [each.cell for each in game.creatures[2:]] == [4, 4]


def test_a_player_stuck_in_a_teleport_stays_stuck():
    game = lynx("@O#")
    walk(game, "RLL")
    assert (game.player_cell(), game.outcome) == (1, codes.RUNNING)


def test_a_stuck_player_whose_way_opens_hangs_in_the_next_cell():
    game = lynx("@O|# #### K..+", {"K": Tile.TANK_EAST})
    walk(game, "R.....")
    assert (game.player_cell(), game.player.behind) == (2, 8)


def test_a_dead_player_holds_a_brown_button_down():
    legend = {
        "1": (Tile.PLAYER_SOUTH, Tile.BROWN_BUTTON),
        "2": Tile.TANK_WEST,
        "K": Tile.TANK_EAST,
    }
    game = lynx("12#K.T.", legend, traps=[((0, 0), (5, 0))])
    walk(game, "....")
    assert (game.decided_tick, picture_of(game, 7)) == (0, "t.#..TK")


def test_a_full_list_releases_the_original_without_a_copy():
    machine = {"1": (Tile.TANK_EAST, Tile.CLONE_MACHINE)}
    game = lynx("@c#1.#.", machine, clones=[((1, 0), (3, 0))])
    for slot in range(2, MOST_SLOTS):
        game.seat(Creature(slot, game.tables.species_of(codes.BLOCK), 6, codes.NORTH))
    walk(game, "R.")
    assert (picture_of(game, 5), len(game.creatures)) == (".@#CK", MOST_SLOTS)
