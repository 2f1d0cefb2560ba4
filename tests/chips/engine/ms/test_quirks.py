"""The glitches that players know by name, and that recorded solutions rely on."""

import pytest

from tests.support.chips import MOVES, engine_from_picture, ground_of, picture_of, play_ticks, walk
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.engine import codes
from tilecade.chips.model.level import Ruleset

BLOCK_CLONER = (Tile.CLONE_BLOCK_EAST, Tile.CLONE_MACHINE)


def start(picture, legend=None, **fields):
    return engine_from_picture(Ruleset.MS, picture, legend, **fields)


def test_boosting_gives_a_step_straight_after_a_slide():
    engine = start("@-..")
    play_ticks(engine, 2, MOVES["R"])
    play_ticks(engine, 1, MOVES["R"])
    assert picture_of(engine, 4) == ".-.@"


@pytest.mark.parametrize(("move", "slides_on"), [(".", True), ("D", False)])
def test_ram_stops_a_sliding_block(move, slides_on):
    engine = start("@+# B.# >>|")
    walk(engine, f"DR{move}U.")
    assert picture_of(engine, 3, 3).split()[2] == (">>B" if slides_on else ">B/")


def test_slide_delay_costs_the_slider_after_a_blocked_one_its_turn():
    def progress(first_row):
        engine = start(f"{first_row} 1------- @#", {"1": Tile.BALL_EAST})
        play_ticks(engine, 7)
        return picture_of(engine, 8, 2).split()[1]

    assert progress("1>>>>>>>") == ".--P----"
    assert progress("1>######") == ".-P-----"


@pytest.mark.parametrize(
    ("controller", "after"), [(Tile.TANK_EAST, ".TA"), (Tile.TANK_WEST, "AT.")]
)
def test_controller_steers_the_boss_out_of_its_trap(controller, after):
    legend = {"1": controller, "2": (Tile.BUG_NORTH, Tile.TRAP)}
    engine = start(".1. .2. @t#", legend, traps=[((1, 2), (1, 1))])
    walk(engine, "R.")
    assert picture_of(engine, 3, 2).split()[1] == after


@pytest.mark.parametrize(
    ("picture", "facing"), [("1v# #k# ### @##", codes.WEST), ("1v# #v# #k# ### @##", codes.NORTH)]
)
def test_tank_top_reverses_the_facing_from_before_a_first_slide_step(picture, facing):
    engine = start(picture, {"1": Tile.TANK_EAST})
    while codes.PRESSED_BUTTON not in play_ticks(engine, 1):
        assert engine.tick < 8
    assert engine.monsters[0].facing == facing


def test_tank_top_spares_a_tank_that_has_just_bounced_on_ice():
    engine = start("1## L-# ### @##", {"1": (Tile.TANK_SOUTH, Tile.BLUE_BUTTON)})
    while codes.PRESSED_BUTTON not in play_ticks(engine, 1):
        assert engine.tick < 12
    assert engine.monsters[0].facing == codes.SOUTH


def test_spontaneous_generation_leaves_a_lifeless_tank():
    engine = start(
        "1c.. 2k## @###", {"1": Tile.TANK_EAST, "2": BLOCK_CLONER}, clones=[((1, 0), (0, 1))]
    )
    walk(engine, "....")
    assert picture_of(engine, 4, 2) == "Kc.K DB##"
    assert ground_of(engine)[0] == (Tile.TANK_WEST, Tile.FLOOR)


def converged():
    """Trying an exit, he pushes a block off a wall and round to the teleport that he entered."""
    engine = start("@O... #O1O#", {"1": (Tile.BLOCK, Tile.WALL)})
    play_ticks(engine, 1, MOVES["R"])
    return engine


def test_convergence_lands_him_on_top_of_a_block():
    engine = converged()
    assert picture_of(engine, 5, 2) == ".@... #O#O#"
    assert ground_of(engine)[1][0] == Tile.BLOCK


def test_mutant_block_slides_out_from_under_him_with_his_looks():
    engine = converged()
    play_ticks(engine, 2)
    assert picture_of(engine, 5) == ".B@.."
    assert engine.player_cell() == 1


def test_block_cloned_onto_him_squishes_him_only_a_moment_later():
    engine = start("1c@", {"1": BLOCK_CLONER}, clones=[((1, 0), (0, 0))])
    play_ticks(engine, 2, MOVES["L"])
    assert not engine.over
    play_ticks(engine, 1)
    assert (engine.outcome, engine.cause) == (codes.DIED, codes.SQUISHED)


@pytest.mark.parametrize(("beneath", "after"), [(Tile.FLOOR, ".@B/"), (Tile.WALL, "@#B|")])
def test_button_under_a_pushed_block_is_lost_if_he_bumps(beneath, after):
    engine = start("@1+|", {"1": (Tile.BLOCK, beneath)})
    walk(engine, "R")
    assert picture_of(engine, 4) == after


def test_monster_that_catches_a_decoy_kills_the_real_player():
    engine = start("@# P# #@")
    walk(engine, "..")
    assert (engine.cause, engine.player_cell()) == (codes.COLLIDED, 65)


def test_chain_of_clones_may_fill_the_board():
    """Each clone block steps onto the button that the one before it has uncovered."""
    rows = ["@c" + "#" * 30] + ["c" + "1" * 31] * 31
    links = [(x, y) for y in range(1, 32) for x in range(1, 32)]
    buttons = [(1, 0)] + [(x - 1, y) for x, y in links]
    legend = {"1": (Tile.CLONE_BLOCK_WEST, Tile.RED_BUTTON)}
    engine = start(" ".join(rows), legend, clones=list(zip(buttons, links, strict=False)))
    walk(engine, "R")
    assert picture_of(engine, 32, 32).count("B") == len(links)
