"""How each monster chooses its way."""

import pytest

from tests.support.chips import engine_from_picture, picture_of, play_ticks, walk
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.engine import codes
from tilecade.chips.model.level import Ruleset

CROSSING = {"ahead": 1, "left": 32, "right": 34, "back": 65}


def start(picture, legend=None, **fields):
    return engine_from_picture(Ruleset.MS, picture, legend, **fields)


def way_taken(monster, closed=(), seed=0):
    """Let a monster that faces north take one step at a crossing."""
    ahead, left, right, back = ("#" if way in closed else "." for way in CROSSING)
    engine = start(f"#{ahead}# {left}{monster}{right} #{back}# @##", seed=seed, step=4)
    play_ticks(engine, 5)
    cell = engine.actors()[0].cell
    return next((way for way in CROSSING if CROSSING[way] == cell), None)


@pytest.mark.parametrize(
    ("monster", "preferences"),
    [
        ("A", "left ahead right back"),
        ("M", "right ahead left back"),
        ("V", "ahead left right back"),
        ("I", "ahead right left back"),
        ("P", "ahead back"),
        ("K", "ahead"),
    ],
)
def test_monster_takes_its_first_open_preference(monster, preferences):
    closed = []
    while way := way_taken(monster, closed):
        closed.append(way)
    assert closed == preferences.split()


def test_walker_turns_at_random_only_when_blocked():
    assert {way_taken("W", seed=seed) for seed in range(20)} == {"ahead"}
    assert {way_taken("W", ["ahead"], seed) for seed in range(20)} == {"left", "right", "back"}


def test_blob_goes_any_way():
    assert {way_taken("Q", seed=seed) for seed in range(30)} == set(CROSSING)


@pytest.mark.parametrize(("step", "ticks"), [(0, 8), (4, 4)])
def test_teeth_close_the_longer_distance_on_their_own_beat(step, ticks):
    engine = start("E... ...@", step=step)
    play_ticks(engine, ticks)
    assert picture_of(engine, 4) == "E..."
    play_ticks(engine, 5)
    assert picture_of(engine, 4) == ".E.."


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("~ V", "V ."),
        ("~ I", "~ ."),
        ("& I", "I ."),
        ("& V", "& ."),
        ("& A", "& A"),
        ("& W", "& W"),
        ("* P", ". ."),
        ("; P", "; P"),
        (": P", ": P"),
        ("x P", "x P"),
    ],
)
def test_monster_meets_a_tile(before, after):
    engine = start(f"{before} # @")
    play_ticks(engine, 5)
    assert picture_of(engine, 1, 2) == after


@pytest.mark.parametrize(("beneath", "dies"), [(Tile.FLOOR, True), (Tile.GRAVEL, False)])
def test_gravel_shelters_the_player(beneath, dies):
    engine = start("1 P", {"1": (Tile.PLAYER_SOUTH, beneath)})
    play_ticks(engine, 5)
    assert (engine.outcome == codes.DIED) == dies


def test_unlisted_monster_never_moves():
    engine = start(".@ P#", monsters=[])
    walk(engine, "...")
    assert picture_of(engine, 2, 2) == ".@ P#"


def test_stalled_tank_waits_for_a_blue_button():
    engine = start("|1..#@+k", {"1": Tile.TANK_WEST})
    walk(engine, "..R.")
    assert picture_of(engine, 4) == "/K.."
    walk(engine, "R.")
    assert picture_of(engine, 4) == "/.K."


def test_brown_button_frees_a_trapped_monster():
    engine = start("1T.#@t", {"1": Tile.TANK_EAST}, traps=[((5, 0), (1, 0))])
    walk(engine, "....")
    assert picture_of(engine, 3) == ".K."
    walk(engine, "R.")
    assert picture_of(engine, 3) == ".TK"


def test_clone_walks_off_its_machine_in_the_next_phase():
    legend = {"1": (Tile.GLIDER_EAST, Tile.CLONE_MACHINE)}
    engine = start("@c1..", legend, clones=[((1, 0), (2, 0))])
    walk(engine, "R")
    assert picture_of(engine, 5) == ".@V.."
    walk(engine, ".")
    assert picture_of(engine, 5) == ".@VV."


def test_listed_swimmer_is_a_monster_that_goes_straight_on():
    engine = start("1.@", {"1": Tile.SWIMMER_EAST}, monsters=[(0, 0)])
    walk(engine, "...")
    assert (engine.cause, engine.decided_tick) == (codes.COLLIDED, 8)
