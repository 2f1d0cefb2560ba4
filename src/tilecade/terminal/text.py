"""Text measured in columns, with nothing in it that a terminal would act on."""

import unicodedata
from functools import lru_cache

import wcwidth

_LONGEST_CLUSTER = 8  # code points; a pile of accents would spill over other rows
_UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")


@lru_cache(maxsize=2048)
def columns(text: str) -> tuple[str, ...]:
    """Return what goes in each column. A wide character is followed by an empty string."""
    if text.isascii() and text.isprintable():
        return tuple(text)
    result: list[str] = []
    for cluster in wcwidth.iter_graphemes("".join(map(_harmless, text))):
        shown = unicodedata.normalize("NFC", cluster)[:_LONGEST_CLUSTER]
        if (size := wcwidth.wcswidth(shown)) > 0:
            result += [shown] + [""] * (size - 1)
    return tuple(result)


def _harmless(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf":  # changes of direction, and joiners that terminals measure differently
        return ""
    if category in _UNPRINTABLE:
        return " " if character.isspace() else "?"
    return character


def width(text: str) -> int:
    return len(columns(text))


def _head(text: str, room: int) -> int:
    """Return how many columns of a longer text fit without halving a wide character."""
    while room > 0 and not columns(text)[room]:
        room -= 1
    return room


def shorten(text: str, room: int) -> str:
    if width(text) <= room:
        return text
    return "".join(columns(text)[: _head(text, room - 1)]) + "…" if room > 0 else ""


def tail(text: str, room: int) -> str:
    return "".join(columns(text)[max(0, width(text) - room) :])


def align(text: str, room: int, *, right: bool = False) -> str:
    text = shorten(text, room)
    padding = " " * (room - width(text))
    return padding + text if right else text + padding


@lru_cache(maxsize=256)
def wrap(text: str, room: int) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        lines += wcwidth.wrap("".join(columns(paragraph)), max(2, room)) or [""]
    return tuple(lines)
