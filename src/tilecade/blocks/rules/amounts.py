"""The kinds of value in a rules or mode file: times, speeds, and what changes in steps."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Final

from tilecade.blocks.engine.controls import FRAMES_A_SECOND
from tilecade.blocks.engine.pieces import KINDS, LETTERS
from tilecade.blocks.engine.rules import AT_ONCE, FRAME, MICROSECOND
from tilecade.textfiles.mistakes import near_miss, quoted
from tilecade.textfiles.values import Value

PIECE_LETTERS: Final = LETTERS[1 : KINDS + 1]
WIDTHS: Final = range(4, 17)

_MOST_STEPS: Final = 100
_MOST_SECONDS_A_ROW: Final = 60
_NUMBER: Final = r"[0-9]{1,6}(?:[.,][0-9]{1,6}|/[1-9][0-9]{0,5})?"
_AMOUNT: Final = re.compile(rf"({_NUMBER})\s*([a-z]+)")
_CLOCK: Final = re.compile(r"([0-9]{1,4}):([0-5][0-9])")
_SECONDS_IN: Final = {
    **dict.fromkeys(("f", "frame", "frames"), Fraction(1, FRAMES_A_SECOND)),
    "ms": Fraction(1, 1000),
    **dict.fromkeys(("s", "second", "seconds"), Fraction(1)),
    **dict.fromkeys(("min", "minute", "minutes"), Fraction(60)),
}


def word_of(value: Value) -> str:
    """Return its text as words are compared, or nothing if it is no text."""
    text = value.raw if isinstance(value.raw, str) else ""
    return " ".join(text.lower().replace("_", " ").replace("-", " ").split())


def choice(value: Value, words: Sequence[str]) -> str:
    if (word := word_of(value)) not in words:
        advice = near_miss(word, words) or f"; choose from {', '.join(map(repr, words))}"
        raise value.mistake(f"{quoted(value.text())} is not known here{advice}")
    return word


def seconds(value: Value, most: int) -> Fraction:
    """A time has its unit, unless it is 0."""
    text = _text_of(value)
    if clock := _CLOCK.fullmatch(text):
        time = Fraction(60 * int(clock[1]) + int(clock[2]))
    elif (amount := _amount(text)) and amount[1] in _SECONDS_IN:
        time = amount[0] * _SECONDS_IN[amount[1]]
    elif text == "0":
        time = Fraction(0)
    else:
        raise value.should_be('a time with its unit, such as "30 frames", "500 ms" or "2 s"')
    if time > most:
        raise value.should_be(f"{most} s at most")
    return time


def frames(value: Value, most_seconds: int = 10) -> int:
    return int(seconds(value, most_seconds) * FRAMES_A_SECOND + Fraction(1, 2))


def row_time(value: Value) -> int:
    """Return the time to fall one row, in the engine's unit. G is rows a frame."""
    text = _text_of(value)
    if text == "instant":
        return AT_ONCE
    number, unit = _amount(text) or (Fraction(0), "")
    if not number or (unit != "g" and unit not in _SECONDS_IN):
        raise value.should_be('a speed, such as "0.8 s" or "48 frames" a row, "2 G" or "instant"')
    time = FRAME / number if unit == "g" else number * _SECONDS_IN[unit] * FRAMES_A_SECOND * FRAME
    if time > _MOST_SECONDS_A_ROW * FRAMES_A_SECOND * FRAME:
        raise value.should_be(f"at least a row in {_MOST_SECONDS_A_ROW} s")
    return max(MICROSECOND, int(time))


def numbered(value: Value, most: int) -> list[tuple[int, Value]]:
    """Return the entries of a table whose keys are numbers, in their order."""
    entries: dict[int, Value] = {}
    for key, each in value.entries():
        if not (re.fullmatch("[0-9]{1,9}", key) and int(key) <= most):
            raise each.bad_key(f"the keys here are numbers from 0 to {most}, not {quoted(key)}")
        if int(key) in entries:
            raise each.bad_key(f"{int(key)} is given twice")
        if len(entries) == _MOST_STEPS:
            raise each.bad_key(f"a table may have {_MOST_STEPS} steps at most")
        entries[int(key)] = each
    return sorted(entries.items())


def steps(
    value: Value, read: Callable[[Value], int], first: int = 0
) -> tuple[tuple[int, int], ...]:
    """Read one value, which holds from `first`, or a table of values by where each starts."""
    if not isinstance(value.raw, dict):
        return ((first, read(value)),)
    if not value.raw:
        raise value.should_be("one value, or a table with at least one step")
    return tuple((start, read(each)) for start, each in numbered(value, 9999))


def kinds(value: Value) -> tuple[int, ...]:
    """Read pieces' letters, in the order in which they are written."""
    found = []
    for offset, letter in enumerate(value.text()):
        if letter.upper() in list(PIECE_LETTERS):
            found.append(LETTERS.index(letter.upper()))
        elif not (letter.isspace() or letter == ","):
            raise value.mistake(f"{letter!r} is no piece; they are {PIECE_LETTERS}", offset)
    return tuple(found)


def _text_of(value: Value) -> str:
    return str(value.raw).strip().lower() if type(value.raw) in (str, int) else ""


def _amount(text: str) -> tuple[Fraction, str] | None:
    found = _AMOUNT.fullmatch(text)
    return (Fraction(found[1].replace(",", ".")), found[2]) if found else None
