"""What the characters of a map stand for."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Final, NamedTuple

from tilecade.chips.definitions.catalogue import Definitions
from tilecade.chips.definitions.names import canonical
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.engine.codes import VOID
from tilecade.textfiles.mistakes import near_miss, quoted
from tilecade.textfiles.values import Value, misplaced


class Stack(NamedTuple):
    """The two tiles of a cell."""

    top: int
    bottom: int = Tile.FLOOR


_CODE: Final = re.compile("0x[0-9a-f]{1,2}")
_ON: Final = re.compile(r"(?<=\s)on(?=\s)", re.IGNORECASE)

_SPARE: Final = "012345689%(){}lnzNZabdeipq"
# Latin and Cyrillic letters, one column wide: enough for every cell to differ.
_OVERFLOW: Final = (range(0xC0, 0x2B0), range(0x400, 0x482), range(0x48A, 0x530))
_LAST_RESORT: Final = range(0x1E00, 0x1F00)
_QUOTE: Final = "'"  # three in a row would end a map


class Legend:
    """Reads and writes the legends of one pack."""

    def __init__(self, definitions: Definitions) -> None:
        self._definitions = definitions
        self.standard = {key: Stack(code) for key, code in definitions.symbols.items()}

    def read(self, legend: Value, level_keys: Sequence[str]) -> dict[str, Stack]:
        """Return the meaning of every character, standard ones included."""
        meanings = self.standard.copy()
        for character, value in legend.entries():
            if len(character) != 1 or character.isspace():
                raise value.bad_key(
                    f"a legend's key should be one visible character, not {quoted(character)}"
                    + misplaced(character.lower(), level_keys)
                )
            meanings[character] = self._read_stack(value)
        return meanings

    def name_of(self, stack: Stack) -> str:
        top, bottom = map(self._definitions.name_of, stack)
        return top if stack.bottom == Tile.FLOOR else f"{top} on {bottom}"

    def choose_characters(self, stacks: Iterable[Stack]) -> dict[Stack, str]:
        """A stack's character depends on no place or count, so an edit seldom changes it."""
        present = sorted(set(stacks))
        symbols = {stack: key for key, stack in self.standard.items() if key != _QUOTE}
        chosen = {stack: symbols[stack] for stack in present if stack in symbols}
        taken = {*chosen.values(), _QUOTE}
        for candidates in (self._mnemonics, self._spares):
            for stack in present:
                if stack not in chosen:
                    character = next((each for each in candidates(stack) if each not in taken), "")
                    if character:
                        chosen[stack] = character
                        taken.add(character)
        return chosen

    def _mnemonics(self, stack: Stack) -> Iterable[str]:
        """What moves keeps its own letter if that is free, in either case."""
        if not self._definitions[stack.top].is_creature:
            return ""
        letter = self._definitions.symbol_of(stack.top)
        small = letter.lower()
        return letter if small in self.standard or len(small) > 1 else small + letter

    def _spares(self, stack: Stack) -> Iterable[str]:
        start = (stack.top + 7 * stack.bottom) % len(_SPARE)
        return chain(_SPARE[start:], _SPARE[:start], map(chr, chain(*_OVERFLOW, _LAST_RESORT)))

    def _read_stack(self, value: Value) -> Stack:
        text = value.text()
        top, *below = _ON.split(text)
        if len(below) > 1:
            raise value.mistake(f"a cell holds two tiles at most, not {len(below) + 1}")
        tiles = [self._read_tile(name, value, len(text) - len(name)) for name in below]
        return Stack(self._read_tile(top, value, 0), *tiles)

    def _read_tile(self, written: str, value: Value, offset: int) -> int:
        name, known = canonical(written), self._definitions.legend
        offset += len(written) - len(written.lstrip())
        if name in known:
            return known[name]
        if not _CODE.fullmatch(name):
            cause = f"unknown tile {quoted(written.strip())}{near_miss(name, known)}"
            raise value.mistake(cause, offset)
        if self._definitions and int(name, 16) >= VOID:
            cause = f"a pack with definitions may not use codes from 0x{VOID:X}; give a name"
            raise value.mistake(cause, offset)
        return int(name, 16)
