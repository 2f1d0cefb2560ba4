"""The one palette that all art shares, read from assets/art/palette.txt."""

from typing import NamedTuple

from tilecade.pixels import ASSETS

Colour = tuple[int, int, int]


class Material(NamedTuple):
    shadow: Colour
    dark: Colour
    base: Colour
    light: Colour


def _read() -> tuple[dict[str, Material], dict[str, Colour]]:
    materials = {}
    colours: dict[str, Colour] = {}
    for line in (ASSETS / "art" / "palette.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith(";"):
            name, *fields = line.split()
            shades = [(red, green, blue) for red, green, blue in map(bytes.fromhex, fields[1::2])]
            materials[name] = Material(*shades)
            colours.update(zip(fields[::2], shades, strict=True))
    return materials, colours


MATERIALS, COLOURS = _read()  # by name, and by letter

NIGHT = MATERIALS["night"]
SLATE = MATERIALS["slate"]
STONE = MATERIALS["stone"]
RED = MATERIALS["red"]
YELLOW = MATERIALS["yellow"]
GREEN = MATERIALS["green"]
CYAN = MATERIALS["cyan"]
BLUE = MATERIALS["blue"]
WHITE = STONE.light


def material_of(letter: str) -> Material:
    return next(material for material in MATERIALS.values() if COLOURS[letter] in material)
