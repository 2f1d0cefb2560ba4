"""The monster list and the slip list, which decide who moves first."""

from typing import NamedTuple

from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.codes import BLOCK
from tilecade.chips.engine.lynx.state import State
from tilecade.chips.engine.ms.state import MsState


class Mover(NamedTuple):
    tile: int  # with its facing
    cell: int
    heading: int
    identity: object  # the same from tick to tick of one engine


def monster_list(engine: Engine) -> list[Mover]:
    """Under MS the first moves first. Under Lynx the last does, and blocks are listed too."""
    if isinstance(engine, MsState):
        living = (each for each in engine.monsters if not each.dead)
        return [
            Mover(each.kind + (each.facing & 3), each.cell, each.facing, each) for each in living
        ]
    assert isinstance(engine, State)
    return [
        Mover(each.kind + each.facing * (each.kind != BLOCK), each.cell, each.facing, each)
        for each in engine.creatures[1:]
        if each.alive
    ]


def slip_list(engine: Engine) -> list[Mover]:
    """Only MS has one."""
    sliders = engine.slips if isinstance(engine, MsState) else []
    return [Mover(each.tile(), each.cell, each.slide, each) for each in sliders if not each.dead]
