"""The names of things, traits and signals: how they are compared, and where each was used."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from typing import Final, NamedTuple

from tilecade.chips.definitions.thing import ALL_CHIPS
from tilecade.textfiles.mistakes import Mistake, near_miss, quoted
from tilecade.textfiles.values import Value

_MOST_LETTERS: Final = 32
_SHAPE: Final = re.compile(r"[^\W\d_][\w ]*")
_RESERVED: Final = ("on", "by", "with", "without")  # these join names, in a legend or a rule


class Use(Enum):
    """What a name must stand for, where it is written."""

    TILE = auto()  # or item
    ITEM = auto()
    CREATURE = auto()
    SPAWNED = auto()  # a creature that is no player
    WORD = auto()
    ITEM_WORD = auto()
    SENT = auto()
    HEARD = auto()
    ART = auto()  # any thing, or "classic" and a classic one
    DISGUISE = auto()


class Mention(NamedTuple):
    """A name that can be checked only once every definition has been read."""

    use: Use
    name: str
    value: Value
    offset: int | None = None

    def mistake(self, cause: str) -> Mistake:
        return self.value.mistake(cause, self.offset)


def canonical(written: str) -> str:
    text = unicodedata.normalize("NFC", written).lower()
    return " ".join(text.replace("_", " ").replace("-", " ").split())


def fault_in(name: str) -> str:
    """Say why a canonical name cannot be given to anything, if so."""
    words = name.split()
    if len(name) > _MOST_LETTERS:
        return f"{quoted(name)} has {len(name)} characters, and the most is {_MOST_LETTERS}"
    if not _SHAPE.fullmatch(name):
        return f"{quoted(name)} should start with a letter, and have only letters, digits, spaces"
    if words[0] == "all":
        return f"{name!r} may not start with the word 'all'"
    reserved = next((word for word in words if word in _RESERVED), "")
    return f"{name!r} may not hold the word {reserved!r}" if reserved else ""


def read_choice(value: Value, what: str, choices: Sequence[str]) -> str:
    if (word := canonical(value.text())) not in choices:
        advice = near_miss(word, choices) or f"; the {what}s are {', '.join(choices)}"
        raise value.mistake(f"unknown {what} {quoted(value.text())}{advice}")
    return word


def read_word(written: str, value: Value, offset: int | None = None) -> str:
    word = canonical(written)
    if word != ALL_CHIPS and (fault := fault_in(word)):
        raise value.mistake(fault, offset)
    return word
