"""The teleport phase's short cut for crowds, against every creature trying every teleport."""

import random

import pytest

from tests.support.own_things import Trial
from tilecade.chips.engine.lynx.permission import way_for
from tilecade.chips.engine.lynx.teleports import teleport_all

THINGS = """
[tile.pad]
footing = "teleport"
walls = ["north", "west"]
[creature.crate]
kind = "block"
pushers = ["block"]
"""
WAYS = ("north", "west", "south", "east")
CELLS = [
    *(f"{name} {way} on pad" for name in ("bug", "crate") for way in WAYS),
    *("pad", "wall", "crate", "fire", "dirt"),
]
LEGEND = dict(zip("0123456789abd", CELLS, strict=True))


def try_every_teleport(game):
    pads = game.fixtures.teleports
    for creature in reversed(game.creatures):
        if creature.cell not in pads:
            continue
        game.claimed[creature.cell] = False
        own = pads.index(creature.cell)
        for cell in reversed(pads[own:] + pads[:own]):
            is_free = not game.claimed[cell]
            if is_free and way_for(game, creature.words, cell, creature.facing, False) >= 0:
                game.relocate(creature, cell)
                break
            game.claimed[cell] = False
        game.claimed[creature.cell] = True


@pytest.mark.parametrize("seed", range(40))
def test_a_crowd_ends_where_it_would_with_no_short_cut(seed):
    choices, width = random.Random(seed).choices, 2 + seed % 4
    rows = ["".join(choices(list(LEGEND), k=width)) for _ in range(5)]
    game = Trial(THINGS, " ".join(["@".ljust(width, "#"), "#" * width, *rows]), LEGEND).engine
    plain = game.copy()
    for _ in range(3):
        teleport_all(game)
        try_every_teleport(plain)
        assert [each.cell for each in game.creatures] == [each.cell for each in plain.creatures]
        assert game.claimed == plain.claimed
