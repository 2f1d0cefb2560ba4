"""The effects and tunes in assets/sounds/, found by name."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from tilecade.audio.notation import parse_effects, parse_tune
from tilecade.audio.score import Section


def effect_names() -> list[str]:
    return [f"{game}.{name}" for game in _files(".effects") for name in _effects(game)]


def tune_names() -> list[str]:
    return list(_files(".tune"))


def effect(name: str) -> Section:
    game, _, short_name = name.partition(".")
    if game not in _files(".effects") or short_name not in _effects(game):
        raise ValueError(f"there is no sound effect {name!r}")
    return _effects(game)[short_name]


def tune(name: str) -> list[Section]:
    file = _files(".tune")[name]
    return parse_tune(file.read_text(encoding="utf-8"), file.name)


@cache
def _effects(game: str) -> dict[str, Section]:
    file = _files(".effects")[game]
    return parse_effects(file.read_text(encoding="utf-8"), file.name)


@cache
def _files(suffix: str) -> dict[str, Traversable]:
    folder = files("tilecade") / "assets" / "sounds"
    found = sorted(folder.iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(suffix): file for file in found if file.name.endswith(suffix)}
