"""Wires from buttons, and the order in which monsters move under MS."""

from dataclasses import replace

from tilecade.chips.editing.cells import CLONE_WIRE, TRAP_WIRE, Spot, stack_at
from tilecade.chips.model.level import Level, Wire, point_at
from tilecade.integers import integer


def connect(level: Level, one: Spot, other: Spot) -> Level:
    """Wire a button to a trap or clone machine, from either end, replacing its old wire.

    Raises ValueError if the two are not such a pair.
    """
    one, other, things = point_at(one), point_at(other), level.definitions
    for button, target in ((one, other), (other, one)):
        wire = Wire(button, target)
        start, end = stack_at(level, button), stack_at(level, target)
        if TRAP_WIRE.has_button(things, start) and TRAP_WIRE.has_target(things, end):
            return replace(level, trap_wires=_with(level.trap_wires, wire))
        if CLONE_WIRE.has_button(things, start) and CLONE_WIRE.has_target(things, end):
            return replace(level, clone_wires=_with(level.clone_wires, wire))
    raise ValueError("a wire joins a brown button to a trap, or a red one to a clone machine")


def disconnect(level: Level, spot: Spot) -> Level:
    """Remove every wire with an end at `spot`."""
    spot = point_at(spot)
    return replace(
        level,
        trap_wires=tuple(wire for wire in level.trap_wires if spot not in wire),
        clone_wires=tuple(wire for wire in level.clone_wires if spot not in wire),
    )


def list_monster(level: Level, spot: Spot, position: int | None = None) -> Level:
    """Make it move at that position in the order, from 0; by default, last."""
    others = list(unlist_monster(level, spot).monsters)
    place = len(others) if position is None else integer(position, "the position")
    others.insert(max(0, place), point_at(spot))
    return replace(level, monsters=tuple(others))


def unlist_monster(level: Level, spot: Spot) -> Level:
    """Under MS it then stands still."""
    spot = point_at(spot)
    return replace(level, monsters=tuple(point for point in level.monsters if point != spot))


def _with(wires: tuple[Wire, ...], new: Wire) -> tuple[Wire, ...]:
    """The order of wires affects play, so a button's wire keeps its place."""
    if all(wire.button != new.button for wire in wires):
        return (*wires, new)
    return tuple(dict.fromkeys(new if wire.button == new.button else wire for wire in wires))
