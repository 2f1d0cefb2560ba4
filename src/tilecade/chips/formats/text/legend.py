"""What the characters of a map stand for."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Final, NamedTuple

from tilecade.chips.model.tiles import SYMBOLS, Tile, facings, symbol
from tilecade.textfiles.mistakes import near_miss, quoted
from tilecade.textfiles.values import Value, misplaced


class Stack(NamedTuple):
    """The two tiles of a cell."""

    top: int
    bottom: int = Tile.FLOOR


STANDARD: Final = {character: Stack(tile) for tile, character in SYMBOLS.items()}

_NAMES: Final[dict[int, str]] = {tile: tile.name.lower().replace("_", " ") for tile in Tile}
# With its facing left out, a thing faces as its standard character does.
_TILES: Final = {name: tile for tile, name in _NAMES.items()} | {
    _NAMES[tile].rpartition(" ")[0]: tile
    for tile in (*SYMBOLS, Tile.SWIMMER_SOUTH)
    if len(facings(tile)) > 1
}
_CODE: Final = re.compile("0x[0-9a-f]{1,2}")
_ON: Final = re.compile(r"(?<=\s)on(?=\s)", re.IGNORECASE)

_SPARE: Final = "012345689%(){}lnzNZabdeipq"
# Latin and Cyrillic letters, one column wide: enough for every cell to differ.
_OVERFLOW: Final = (range(0xC0, 0x2B0), range(0x400, 0x482), range(0x48A, 0x530))
_LAST_RESORT: Final = range(0x1E00, 0x1F00)


def read_legend(legend: Value, level_keys: Sequence[str]) -> dict[str, Stack]:
    """Return the meaning of every character, standard ones included."""
    meanings = STANDARD.copy()
    for character, value in legend.entries():
        if len(character) != 1 or character.isspace():
            raise value.bad_key(
                f"a legend's key should be one visible character, not {quoted(character)}"
                + misplaced(character.lower(), level_keys)
            )
        meanings[character] = _read_stack(value)
    return meanings


def name_of(stack: Stack) -> str:
    top, bottom = (_NAMES.get(tile, f"0x{tile:02X}") for tile in stack)
    return top if stack.bottom == Tile.FLOOR else f"{top} on {bottom}"


def choose_characters(stacks: Iterable[Stack]) -> dict[Stack, str]:
    """A stack's character depends on no place or count, so an edit to a map seldom changes it."""
    present = sorted(set(stacks))
    chosen = {
        stack: symbol(stack.top) for stack in present if STANDARD.get(symbol(stack.top)) == stack
    }
    taken = set(chosen.values())
    for candidates in (_mnemonics, _spares):
        for stack in present:
            if stack not in chosen:
                character = next((each for each in candidates(stack) if each not in taken), None)
                if character:
                    chosen[stack] = character
                    taken.add(character)
    return chosen


def _mnemonics(stack: Stack) -> Iterable[str]:
    """What moves keeps its own letter if that is free, in either case."""
    if stack.top != Tile.BLOCK and len(facings(stack.top)) == 1:
        return ""
    letter = symbol(stack.top)
    return letter if letter.lower() in STANDARD else letter.lower() + letter


def _spares(stack: Stack) -> Iterable[str]:
    start = (stack.top + 7 * stack.bottom) % len(_SPARE)
    return chain(_SPARE[start:], _SPARE[:start], map(chr, chain(*_OVERFLOW, _LAST_RESORT)))


def _read_stack(value: Value) -> Stack:
    text = value.text()
    top, *below = _ON.split(text)
    if len(below) > 1:
        raise value.mistake(f"a cell holds two tiles at most, not {len(below) + 1}")
    tiles = [_read_tile(name, value, len(text) - len(name)) for name in below]
    return Stack(_read_tile(top, value, 0), *tiles)


def _read_tile(written: str, value: Value, offset: int) -> int:
    name = " ".join(written.lower().replace("_", " ").replace("-", " ").split())
    if name in _TILES:
        return _TILES[name]
    if _CODE.fullmatch(name):
        return int(name, 16)
    raise value.mistake(
        f"unknown tile {quoted(written.strip())}{near_miss(name, _TILES)}",
        offset + len(written) - len(written.lstrip()),
    )
