"""A map drawn in characters, and what a level takes from its map unless told otherwise."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Final

from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.engine.codes import CELLS, SIZE
from tilecade.chips.formats.text.legend import Legend, Stack
from tilecade.chips.model.level import Point
from tilecade.textfiles.values import Value

_ROW: Final = re.compile(r"\S(?:[^\n]*\S)?")
_MONSTER: Final = re.compile(b"[\\x%x-\\x%x]" % (Tile.BUG_NORTH, Tile.PARAMECIUM_EAST))
_BEYOND: Final = "\n"  # pads a small map; no legend can give it another meaning


def read_picture(picture: Value, meanings: Mapping[str, Stack]) -> tuple[bytes, bytes]:
    """Return the top and bottom layers."""
    rows = list(_ROW.finditer(picture.text()))
    drawn = "".join([row[0].ljust(SIZE, _BEYOND) for row in rows[:SIZE]]).ljust(CELLS, _BEYOND)
    meanings = {**meanings, _BEYOND: Stack(Tile.WALL)}
    used = set(drawn)
    if unknown := used - meanings.keys():
        raise _unknown_character(picture, rows, unknown)
    _check_shape(picture, rows)
    top = drawn.translate({ord(each): meanings[each].top for each in used})
    bottom = drawn.translate({ord(each): meanings[each].bottom for each in used})
    return top.encode("latin-1"), bottom.encode("latin-1")


def draw_picture(top: bytes, bottom: bytes, legend: Legend) -> tuple[list[str], dict[str, str]]:
    """Return the rows and their legend. Of the wall to the east and south, one line is kept."""
    stacks = list(map(Stack, top.ljust(CELLS, bytes([Tile.WALL])), bottom.ljust(CELLS, b"\0")))
    characters = legend.choose_characters(stacks)
    wall = characters.get(Stack(Tile.WALL), "")
    drawn = "".join([characters[stack] for stack in stacks])
    rows = [drawn[start : start + SIZE] for start in range(0, CELLS, SIZE)]
    width = max(len(row.rstrip(wall)) for row in rows) + 1
    height = (len(drawn.rstrip(wall)) + SIZE - 1) // SIZE + 1
    additions = {
        character: legend.name_of(stack)
        for stack, character in sorted(characters.items())
        if legend.standard.get(character) != stack
    }
    return [row[:width] for row in rows[:height]], additions


def monsters_on(top: bytes, bottom: bytes) -> tuple[Point, ...]:
    """Those that are not on clone machines, in reading order."""
    bottom = bottom.ljust(CELLS, b"\0")
    cells = [monster.start() for monster in _MONSTER.finditer(top)]
    return tuple(
        Point(cell % SIZE, cell // SIZE) for cell in cells if bottom[cell] != Tile.CLONE_MACHINE
    )


def _unknown_character(picture: Value, rows: list[re.Match[str]], unknown: set[str]) -> Exception:
    y, x = next(
        (y, x) for y, row in enumerate(rows) for x, each in enumerate(row[0]) if each in unknown
    )
    character = rows[y][0][x]
    advice = "floor is '.'" if character.isspace() else "give it a meaning in [level.legend]"
    return picture.mistake(
        f"unknown character {character!r} at [{x}, {y}] on the map; {advice}", rows[y].start() + x
    )


def _check_shape(picture: Value, rows: list[re.Match[str]]) -> None:
    if not rows:
        raise picture.mistake("the map is empty")
    if len(rows) > SIZE:
        cause = f"the map has {len(rows)} rows, and the most is {SIZE}"
        raise picture.mistake(cause, rows[SIZE].start())
    usual = Counter(len(row[0]) for row in rows).most_common(1)[0][0]
    for row in rows:
        if (width := len(row[0])) > SIZE:
            cause = f"this row of the map is {width} wide, and the most is {SIZE}"
            raise picture.mistake(cause, row.start() + SIZE)
        if width != usual:
            cause = f"this row of the map is {width} wide, and others are {usual}"
            raise picture.mistake(cause, row.start() + min(width, usual))
