"""Matches under any rules, played by keys pressed at random."""

import random

from tilecade.blocks.engine.controls import DOWN, DROP, RELEASE


def random_keys(rules, seed):
    """Yield one seat's inputs for each frame. Pieces are dropped often, to fill the field."""
    dice, held = random.Random(seed), set()
    keys = [*rules.actions, *(key for key in (DOWN, DROP) if key in rules.actions)]
    while True:
        key = dice.choice(keys)
        yield [key + RELEASE if key in held else key]
        held ^= {key}
