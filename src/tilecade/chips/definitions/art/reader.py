"""Reading the `art` key: a picture, or a table that says how to make one."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Final

from tilecade.chips.definitions.art import model
from tilecade.chips.definitions.art.model import (
    CELL,
    STANDING,
    Art,
    Frames,
    Grid,
    Strip,
    TerminalArt,
)
from tilecade.chips.definitions.names import Mention, Use, canonical, read_choice
from tilecade.chips.definitions.thing import DIRECTIONS, Sort
from tilecade.text import width
from tilecade.textfiles.mistakes import quoted
from tilecade.textfiles.values import Table, Value

MOST_FRAMES: Final = 16
TURNS: Final = ("left", "back", "right")
# These fill one column. To ask about others loads tables, which takes 25 ms.
USUAL_CHARACTERS: Final = frozenset(
    map(
        chr,
        (*range(0x20, 0x7F), *range(0x2190, 0x2300), *range(0x2500, 0x25FD), *map(ord, "¬°·×•")),
    )
)

_MOST_LETTERS: Final = MOST_FRAMES * CELL * CELL
_MOST_TICKS: Final = 200
_LONGEST_LABEL: Final = 32
_FACINGS: Final = ("turned", "mirrored", "fixed")
_POSES: Final = (*model.STRIDES, *model.LOOPS)
_TILE_KEYS: Final = (
    *("picture", "from", "recolour", "scroll", "turn", "over"),
    *("frame_ticks", "disguise", "terminal"),
)
_CREATURE_KEYS: Final = (*_TILE_KEYS, "facings", *DIRECTIONS, *_POSES)
_ROW: Final = re.compile(r"\S[^\n]*")
_BAR: Final = "¦"


def read_art(value: Value, sort: Sort, mentions: list[Mention]) -> Art:
    """Names of other things are added to `mentions`."""
    if not isinstance(value.raw, dict):
        return Art((Strip(STANDING, "", _frames(value)),))
    table = value.table(_CREATURE_KEYS if sort is Sort.CREATURE else _TILE_KEYS)
    strips = list(_strips(STANDING, table))
    if strips and "from" in table:
        raise table["from"].bad_key("art has either from or a picture; to lay one on it, use over")
    given: dict[str, Any] = {}
    for key, each in table.items():
        match key:
            case "from" | "over" | "disguise":
                if not (name := canonical(each.text())):
                    raise each.should_be("the name of a tile, item or creature")
                mentions.append(Mention(Use.DISGUISE if key == "disguise" else Use.ART, name, each))
                given["source" if key == "from" else key] = name
            case "recolour":
                given[key] = _recolouring(each)
            case "facings":
                given[key] = read_choice(each, "choice", _FACINGS)
            case "turn":
                given[key] = read_choice(each, "turn", TURNS)
            case "scroll":
                given[key] = read_choice(each, "direction", DIRECTIONS)
            case "frame_ticks":
                given[key] = each.number(1, _MOST_TICKS)
            case "terminal":
                given[key] = _terminal(each)
            case pose if pose in _POSES:
                strips += _pose(pose, each)
    return Art(tuple(strips), **given)


def _pose(pose: str, value: Value) -> Iterator[Strip]:
    if isinstance(value.raw, dict):
        yield from _strips(pose, value.table(("picture", *DIRECTIONS)))
    else:
        yield Strip(pose, "", _frames(value))


def _strips(pose: str, table: Table) -> Iterator[Strip]:
    for key in ("picture", *DIRECTIONS):
        if key in table:
            yield Strip(pose, key if key in DIRECTIONS else "", _frames(table[key]))


def _frames(value: Value) -> Frames:
    """Frames stand side by side, or one under another. Spaces and blank lines mean nothing."""
    text = value.text()
    if "\n" not in text.strip():
        advice = '; to use another thing\'s, write art = { from = "NAME" }'
        raise value.should_be(f"{CELL} rows of {CELL} palette letters{advice}")
    if stray := _stray_letter().search(text):
        cause = f"{stray[0]!r} is no letter of the palette; {model.TRANSPARENT!r} is transparent"
        raise value.mistake(cause, stray.start())
    rows = _checked_rows(value)
    if len(rows) % CELL:
        raise value.mistake(f"this picture has {len(rows)} rows, and each frame should have {CELL}")
    return tuple(
        tuple(row[x : x + CELL] for row in rows[y : y + CELL])
        for y in range(0, len(rows), CELL)
        for x in range(0, len(rows[0]), CELL)
    )


def _checked_rows(value: Value) -> list[str]:
    rows: list[str] = []
    for found in _ROW.finditer(value.text()):
        rows.append(row := "".join(found[0].split()))
        if len(row) % CELL or len(row) != len(rows[0]):
            wanted = len(rows[0]) if rows[1:] else f"{CELL} for each frame"
            cause = f"this row has {len(row)} letters, and should have {wanted}"
            raise value.mistake(cause, found.start())
        if len(rows) * len(row) > _MOST_LETTERS:
            raise value.mistake(f"a picture may have {MOST_FRAMES} frames at most", found.start())
    return rows


@cache
def _stray_letter() -> re.Pattern[str]:
    return re.compile(rf"[^\s{re.escape(model.TRANSPARENT + ''.join(model.materials().values()))}]")


def _recolouring(value: Value) -> tuple[tuple[str, str], ...]:
    names = list(model.materials())
    if not isinstance(value.raw, dict):
        return (("", read_choice(value, "material", names)),)
    return tuple(
        (old, read_choice(new, "material", names)) for old, new in value.table(names).items()
    )


def _terminal(value: Value) -> TerminalArt:
    given: dict[str, Any] = {}
    for key, each in value.table(TerminalArt._fields).items():
        match key:
            case "text" | "ascii":
                if not 1 <= len(each.text()) <= 2:
                    raise each.should_be(f"one or two characters, not {quoted(each.text())}")
                given[key] = _characters(each.text(), each, 0, only_ascii=key == "ascii")
            case "pictures":
                given[key] = _pictures(each)
            case "ink" | "paper":
                given[key] = read_choice(each, "colour", list(model.terminal_colours()))
            case "drift":
                given[key] = read_choice(each, "direction", DIRECTIONS)
            case "drift_ticks":
                given[key] = each.number(1, _MOST_TICKS)
            case "label":
                given[key] = " ".join(each.text().split())
                if len(given[key]) > _LONGEST_LABEL or not given[key].isprintable():
                    raise each.should_be(f"{_LONGEST_LABEL} visible characters at most")
            case _:
                given[key] = each.flag()
    return TerminalArt(**given)


def _pictures(value: Value) -> tuple[Grid, ...]:
    """The five sizes stand side by side, between bars."""
    sizes, text = model.TERMINAL_SIZES, value.text()
    height = sizes[0][1]
    if len(text.strip().split("\n", height)) != height:
        raise value.should_be(f"{height} rows")
    pictures: list[list[str]] = [[] for _ in sizes]
    for y, found in enumerate(_ROW.finditer(text)):
        widths = [columns for columns, rows in sizes if y < rows]
        parts: Sequence[str] = found[0].rstrip().split(_BAR)
        if [len(part) for part in parts] != [0, *widths, 0]:
            shape = _BAR.join(["", *("x" * columns for columns in widths), ""])
            raise value.mistake(f"this row should have the shape {shape}", found.start())
        offset = found.start() + 1
        for place, part in enumerate(parts[1:-1]):
            pictures[place].append(_characters(part, value, offset, place in model.ASCII_SIZES))
            offset += len(part) + 1
    if len(pictures[0]) != height:
        raise value.should_be(f"{height} rows")
    return tuple(map(tuple, pictures))


def _characters(text: str, value: Value, offset: int, only_ascii: bool) -> str:
    for place, character in enumerate(text, offset):
        is_usual = character in USUAL_CHARACTERS
        if not (is_usual or (character.isprintable() and width(character) == 1)):
            raise value.mistake(f"{character!r} does not fill just one column", place)
        if only_ascii and not character.isascii() and character != model.FACING_MARK:
            raise value.mistake(f"{character!r} is not ASCII", place)
    return text
