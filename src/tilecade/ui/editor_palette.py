"""The tiles on offer. Of a thing that faces a way, one picture stands for all four."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from tilecade.chips.definitions.catalogue import CLASSIC, Definitions, usual_code


@cache
def classic_groups() -> Mapping[str, tuple[int, ...]]:
    text = (files("tilecade") / "assets/tiles/groups.toml").read_text(encoding="utf-8")
    return {title: tuple(map(CLASSIC.tile, names)) for title, names in tomllib.loads(text).items()}


def own_group(definitions: Definitions) -> tuple[int, ...]:
    """A classic thing that the pack changes stays in its usual place."""
    return tuple(map(usual_code, definitions.new))


def label_of(definitions: Definitions, tile: int) -> str:
    name = definitions.name_of(tile)
    return name.capitalize() if name in definitions.legend else f"Unknown tile {name}"
