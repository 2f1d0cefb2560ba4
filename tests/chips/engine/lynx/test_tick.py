"""Starting a Lynx game, its input and clock, and copying it."""

import random
import re
from dataclasses import replace
from functools import partial

import pytest

from tests.support.chips import (
    MOVES,
    engine_from_picture,
    ground_of,
    level_from_picture,
    play_ticks,
)
from tilecade.chips.definitions.lynx_tables import tables_of
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.engine import codes
from tilecade.chips.engine.lynx.set_up import refusals
from tilecade.chips.errors import UnplayableError
from tilecade.chips.model.level import Level, Point, Ruleset, Wire
from tilecade.chips.runs.start import setting_of, start_engine

lynx = partial(engine_from_picture, Ruleset.LYNX)


@pytest.mark.parametrize(
    ("picture", "message"),
    [
        ("@. .1", "a tile is buried at (1, 1)"),
        ("@2", "a creature or block is in the lower layer at (1, 0)"),
        ("@.@", "there is an extra player at (2, 0)"),
        ("..", "there is no player"),
    ],
)
def test_refused_levels(picture, message):
    with pytest.raises(UnplayableError, match=re.escape(message) + "$"):
        lynx(picture, {"1": (Tile.FLOOR, Tile.CHIP), "2": (Tile.BLOCK, Tile.BLOCK)})


def test_refusals_lists_every_cause():
    level = level_from_picture(".1", {"1": (Tile.WALL, Tile.FIRE)})
    assert refusals(
        setting_of(replace(level, bottom=level.bottom[:-1])), tables_of(level.definitions)
    ) == [
        (1, "a tile is buried"),
        (1023, "the lower layer is cut short"),
        (-1, "there is no player"),
    ]


def test_the_player_swaps_into_the_first_slot_and_faces_south():
    game = lynx("KB1P", {"1": Tile.PLAYER_EAST}, monsters=[])
    assert [each.cell for each in game.creatures] == [2, 1, 0, 3]
    assert game.actors()[-1].tile == Tile.PLAYER_SOUTH


def test_odd_tiles_become_walls():
    game = lynx("@1", {"1": Tile.BURNED_PLAYER})
    assert ground_of(game)[1] == (Tile.WALL, Tile.FLOOR)


def test_a_step_takes_four_ticks():
    game = lynx("@.")
    progress = []
    for move in [MOVES["R"], 0, 0, 0, 0]:
        play_ticks(game, 1, move)
        progress += [(actor.behind, actor.speed) for actor in game.actors()]
    assert progress == [(6, 2), (4, 2), (2, 2), (0, 2), (0, 0)]


def test_a_move_given_in_mid_step_waits_and_matters_only_when_taken():
    game = lynx("@..")
    mattered = []
    for move in [MOVES["R"], MOVES["R"], 0, 0, 0, 0]:
        play_ticks(game, 1, move)
        mattered.append(game.move_mattered)
    assert mattered == [True, False, False, False, True, False]


@pytest.mark.parametrize("move", [codes.LAST_CLICK, MOVES["L"] | MOVES["R"], 15])
def test_what_is_not_a_direction_is_used_up_and_ignored(move):
    game = lynx(".@.")
    play_ticks(game, 1, move)
    assert (game.player_cell(), game.waiting, game.move_mattered) == (1, codes.NO_MOVE, False)


def test_the_bump_is_heard_once_while_the_key_is_held():
    game = lynx("@#")
    events = [event for move in "RRR.R" for event in play_ticks(game, 1, MOVES[move])]
    assert events == [codes.BUMPED] * 2


@pytest.mark.parametrize(
    ("picture", "start", "outcome", "decided", "time", "last"),
    [
        ("@X", 0, codes.WON, 3, 4, 16),
        ("@~", 0, codes.DIED, 3, 3, 15),
        ("@X", 16, codes.WON, 19, 20, 32),
        ("@X", 17, codes.TIMED_OUT, 20, 20, 32),
    ],
)
def test_the_clock_and_the_ending(picture, start, outcome, decided, time, last):
    game = lynx(picture, time_limit=1)
    game.run([start], [MOVES["R"]], 100)
    assert game.over
    assert (game.outcome, game.decided_tick, game.time, game.tick - 1) == (
        outcome,
        decided,
        time,
        last,
    )


def test_even_an_untimed_game_is_lost_in_the_end():
    game = lynx("@")
    game.tick = codes.LAST_TICK - 1
    play_ticks(game, 1)
    assert game.outcome == codes.RUNNING
    play_ticks(game, 1)
    assert (game.outcome, game.over) == (codes.TIMED_OUT, True)


def random_level(chance):
    """Crowded, with few kinds of tile, heavily wired, and open to two edges of the board."""
    creatures = [Tile.BLOCK] * 8 + [*range(0x0E, 0x12), *range(0x3C, 0x64)]
    terrain = [tile for tile in range(codes.PLAYER) if tile not in creatures]
    busy = [Tile.TRAP, Tile.BROWN_BUTTON, Tile.CLONE_MACHINE, Tile.RED_BUTTON, Tile.TELEPORT]
    palette = [Tile.FLOOR] * 5 + busy + chance.sample(terrain, 8)
    points = [Point(x, y) for x in range(9) for y in range(9)]
    top, bottom = bytearray([Tile.WALL] * codes.CELLS), bytearray(codes.CELLS)
    home = chance.choice(points)
    for point in points:
        cell = 32 * point.y + point.x
        top[cell] = chance.choice(palette)
        if point == home or chance.random() < 0.2:
            bottom[cell] = top[cell]
            top[cell] = Tile.PLAYER_SOUTH if point == home else chance.choice(creatures)
    wires = tuple(Wire(*chance.sample(points, 2)) for _ in range(900))
    return Level(top=bytes(top), bottom=bytes(bottom), trap_wires=wires, clone_wires=wires)


def seen(game):
    return game.actors(), game.terrain, game.items, game.events, game.outcome, game.time, game.over


@pytest.mark.parametrize("seed", range(40))
def test_a_copy_given_only_the_moves_that_mattered_goes_on_identically(seed):
    chance = random.Random(seed)
    game = start_engine(random_level(chance), Ruleset.LYNX, seed, seed % 8, seed % 4)
    twin = game.copy()
    while not game.over and game.tick < 200:
        game.waiting = move = chance.randrange(17)
        game.step()
        twin = twin.copy()
        play_ticks(twin, 1, move if game.move_mattered else codes.NO_MOVE)
        assert seen(twin) == seen(game)
