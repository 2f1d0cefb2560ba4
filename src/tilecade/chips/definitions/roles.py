"""The parts that things play in a level, and where on a map they are played."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Final

from tilecade.chips.definitions.catalogue import Definitions
from tilecade.chips.definitions.thing import ALL_CHIPS, Kind, Thing

Role = Callable[[Thing], object]


def _footing(name: str) -> Role:
    return lambda tile: tile.footing == name


is_hint: Final = _footing("hint")
is_teleport: Final = _footing("teleport")
is_trap: Final = _footing("trap")
is_brown_button: Final = _footing("brown button")
is_clone_machine: Final = _footing("clone machine")


def is_player(thing: Thing) -> bool:
    return thing.kind is Kind.PLAYER


def is_roaming(thing: Thing) -> bool:
    return bool(thing.moves)


def is_exit(tile: Thing) -> bool:
    return bool(tile.named_by("win"))


def is_chip(tile: Thing) -> bool:
    return bool(tile.named_by("chip"))


def is_socket(tile: Thing) -> bool:
    return ALL_CHIPS in (tile.admits or ())


def is_red_button(tile: Thing) -> bool:
    return "red" in tile.named_by("press")


def is_fillable(tile: Thing) -> bool:
    return tile.admits != () or bool(tile.named_by("spawn"))


@lru_cache(maxsize=64)
def marks(definitions: Definitions, role: Role) -> bytes:
    """Return a table for `bytes.translate`, with 1 for each code that has a role."""
    return bytes(bool(role(definitions[code])) for code in range(256))


@lru_cache(maxsize=64)
def marks_ever(definitions: Definitions, role: Role) -> bytes:
    """The same for each tile that has it, or can turn into one that does."""
    things = (definitions[code] for code in range(256))
    return bytes(
        not thing.is_creature and any(map(role, definitions.all_successors(thing)))
        for thing in things
    )


def cells_in(layer: bytes, table: bytes) -> list[int]:
    return [found.start() for found in re.finditer(b"\1", layer.translate(table))]
