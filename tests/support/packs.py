"""Tiny packs, and runs that win them."""

from tests.support.chips import level_from_picture
from tilecade.chips.formats.dat import encode_dat
from tilecade.chips.model.level import Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.chips.runs.timeline import Timeline

EAST = 8


def pack_of(*pictures, **fields):
    levels = (
        level_from_picture(picture, number=n, password=f"PAS{chr(64 + n)}", title=f"Room {n}")
        for n, picture in enumerate(pictures, 1)
    )
    return Pack(levels=tuple(levels), **fields)


def dat_of(*pictures):
    return encode_dat(pack_of(*pictures))


def run_east(level, ruleset=Ruleset.MS, wait=0, move=EAST):
    """Stand for `wait` ticks, then hold a key until the level ends."""
    timeline = Timeline(level, ruleset, seed=7)
    for tick in range(wait + 200):
        if not timeline.engine.over:
            timeline.hold(move if tick >= wait else 0)
    return timeline.solution()
