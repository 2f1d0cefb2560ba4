"""The clock, keys and clicks, snapshots, and the picture that is handed out for drawing."""

import random

import pytest

from tests.support.chips import (
    MOVES,
    engine_from_picture,
    ground_of,
    picture_of,
    play_ticks,
    symbol,
    walk,
)
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.engine import codes
from tilecade.chips.engine.ms.tables import UNMARKED
from tilecade.chips.model.level import Level, Point, Ruleset, Wire
from tilecade.chips.runs.start import start_engine


def start(picture, legend=None, **fields):
    return engine_from_picture(Ruleset.MS, picture, legend, **fields)


def click(dx, dy):
    reach = codes.CLICK_REACH
    return codes.FIRST_CLICK + codes.CLICK_SPAN * (dy + reach) + dx + reach


def test_time_runs_out_on_the_tick_of_the_limit():
    engine = start("@", time_limit=2)
    play_ticks(engine, 100)
    assert (engine.outcome, engine.decided_tick, engine.time) == (codes.TIMED_OUT, 40, 40)


def test_he_can_slide_into_the_exit_as_time_runs_out():
    engine = start("@-X", time_limit=1)
    play_ticks(engine, 19)
    play_ticks(engine, 2, MOVES["R"])
    assert (engine.outcome, engine.decided_tick, engine.time) == (codes.WON, 20, 19)


def test_untimed_game_is_lost_at_the_last_tick():
    engine = start("@")
    engine.tick = codes.LAST_TICK - 1
    play_ticks(engine, 5)
    assert (engine.outcome, engine.decided_tick) == (codes.TIMED_OUT, codes.LAST_TICK)


def test_move_waits_while_he_is_spent():
    engine = start("@..")
    play_ticks(engine, 1, MOVES["R"])
    play_ticks(engine, 3, MOVES["R"])
    assert (engine.player_cell(), engine.move_mattered) == (1, False)
    play_ticks(engine, 1)
    assert (engine.player_cell(), engine.move_mattered, engine.waiting) == (2, True, codes.NO_MOVE)


def test_diagonal_counts_as_its_vertical_part():
    engine = start("@. ..")
    play_ticks(engine, 4, MOVES["D"] + MOVES["R"])
    assert picture_of(engine, 2, 2) == ".. @."


def test_click_walks_the_longer_way_first_and_round_an_obstacle():
    engine = start("@.#. ....")
    engine.waiting = click(3, 1)
    for cell in [1, 33, 34, 35, 35]:
        walk(engine, ".")
        assert engine.player_cell() == cell


def test_key_while_he_is_spent_calls_off_the_goal():
    engine = start("@....")
    play_ticks(engine, 3, click(4, 0))
    play_ticks(engine, 1, MOVES["R"])
    assert engine.move_mattered
    walk(engine, "...")
    assert engine.player_cell() == 2


def test_click_pushes_a_block_in_the_way():
    engine = start("@B.. ....")
    play_ticks(engine, 3, click(3, 1))
    assert picture_of(engine, 4) == ".@B."


def test_buttons_under_two_pushed_blocks_act_in_reading_order():
    """The click pushes the lower block first. The first clone to be made takes the free cell."""
    legend = {
        "1": (Tile.BLOCK, Tile.WALL),
        "2": (Tile.BALL_EAST, Tile.CLONE_MACHINE),
        "3": (Tile.GLIDER_WEST, Tile.CLONE_MACHINE),
    }
    engine = start("@Bc#2.3 1 c", legend, clones=[((2, 0), (4, 0)), ((0, 2), (6, 0))])
    play_ticks(engine, 5, click(1, 2))
    assert [monster.kind for monster in engine.monsters] == [codes.BALL, codes.GLIDER]
    assert engine.top[2] == engine.top[64] == Tile.BLOCK
    assert engine.top[5] == Tile.BALL_EAST


@pytest.mark.parametrize(("tick", "after"), [(5, ".>>>>> ####@#"), (6, ".>>>@> ####.#")])
def test_key_along_a_force_floor_cancels_the_goal_only_on_an_even_tick(tick, after):
    engine = start("@>>>>> ####.#")
    play_ticks(engine, 4, MOVES["R"])
    play_ticks(engine, tick - 4, click(1, 1))
    play_ticks(engine, 7 - tick, MOVES["R"])
    assert picture_of(engine, 6, 2) == after


def test_idle_player_turns_to_face_the_screen():
    engine = start("@.")
    walk(engine, "R...")
    assert engine.actors()[0].tile == Tile.PLAYER_EAST
    walk(engine, ".")
    assert engine.actors()[0].tile == Tile.PLAYER_SOUTH


@pytest.mark.parametrize(
    ("picture", "shown"),
    [
        ("@.", [(6, 2), (4, 2), (2, 2), (0, 2), (0, 0)]),
        ("@-.", [(6, 2), (4, 2), (4, 4), (0, 4), (0, 0)]),
        ("@O#O.", [(0, 0), (0, 0), (4, 4), (0, 4), (0, 0)]),
    ],
)
def test_instant_steps_are_shown_as_smooth_ones(picture, shown):
    engine = start(picture)
    engine.waiting = MOVES["R"]
    for expected in shown:
        engine.step()
        (player,) = engine.actors()
        assert (player.behind, player.speed) == expected


def test_dead_clones_do_not_pile_up():
    legend = {"1": Tile.BALL_EAST, "2": (Tile.FIREBALL_EAST, Tile.CLONE_MACHINE)}
    engine = start("1c# 2~# @##", legend, clones=[((1, 0), (0, 1))])
    assert play_ticks(engine, 800).count(codes.SPLASHED) > 90
    assert len(engine.monsters) <= 2


def random_engine(chance):
    """Tiles heaped and wired anyhow, but for decoys and hazards, so that the game lasts."""
    common = [Tile.FLOOR, Tile.BLOCK, Tile.ICE, Tile.TELEPORT, Tile.RED_BUTTON, Tile.TRAP]
    safe = [tile for tile in range(codes.VOID) if symbol(tile) not in "@~&*X"]
    tiles = [*chance.sample(safe, 25), *common, *[Tile.FLOOR] * 10]
    top = bytearray(chance.choices(tiles, k=codes.CELLS))
    bottom = bytes(chance.choices([*tiles, Tile.CLONE_MACHINE, *[Tile.FLOOR] * 60], k=codes.CELLS))
    top[chance.randrange(codes.CELLS)] = Tile.PLAYER_SOUTH

    def points(count):
        return tuple(Point(chance.randrange(33), chance.randrange(33)) for _ in range(count))

    level = Level(
        top=bytes(top),
        bottom=bottom,
        monsters=points(300),
        trap_wires=tuple(map(Wire, points(400), points(400))),
        clone_wires=tuple(map(Wire, points(1000), points(1000))),
    )
    return start_engine(level, Ruleset.MS, chance.getrandbits(31), chance.randrange(8))


def random_move(chance):
    return chance.choice([0, 0, 1, 2, 4, 8, chance.randrange(codes.LAST_CLICK + 1)])


def state_of(engine):
    return engine.top, engine.bottom, engine.actors(), engine.events, engine.outcome, engine.items


@pytest.mark.parametrize("seed", range(20))
def test_copy_goes_on_identically_and_alone(seed):
    chance = random.Random(seed)
    engine = random_engine(chance)
    twin = engine.copy()
    while not engine.over and engine.tick < 100:
        twin, abandoned = twin.copy(), twin
        play_ticks(abandoned, 2, random_move(chance))
        move = random_move(chance)
        play_ticks(engine, 1, move)
        play_ticks(twin, 1, move)
        assert state_of(twin) == state_of(engine)


@pytest.mark.parametrize("seed", range(20))
def test_ground_and_actors_add_up_to_the_two_layers(seed):
    chance = random.Random(seed)
    engine = random_engine(chance)
    while not engine.over and engine.tick < 60:
        play_ticks(engine, 3, random_move(chance))
        picture = ground_of(engine)
        for actor in engine.actors():
            upper, lower = picture[actor.cell]
            assert lower == Tile.FLOOR
            picture[actor.cell] = (actor.tile, upper)
        layers = zip(engine.top, engine.bottom, strict=True)
        assert picture == [(upper & UNMARKED, lower & UNMARKED) for upper, lower in layers]


@pytest.mark.parametrize("seed", range(20))
def test_only_the_moves_that_mattered_replay_the_game(seed):
    chance = random.Random(seed)
    live = start("@.>>v. .-.B<. .^..-. ......")
    replay = live.copy()
    while not live.over and live.tick < 300:
        move = live.waiting = chance.choice([0, 0, random_move(chance)]) or live.waiting
        live.step()
        play_ticks(replay, 1, move if live.move_mattered else codes.NO_MOVE)
        assert state_of(replay) == state_of(live)
