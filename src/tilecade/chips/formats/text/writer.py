"""From a pack to the text form. Whatever the reader would assume is left out."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Final

from tilecade.chips.definitions.thing import DIRECTIONS
from tilecade.chips.engine.codes import CELLS
from tilecade.chips.errors import FormatError
from tilecade.chips.formats.dat import unwritable
from tilecade.chips.formats.text import CLASSIC_VERSION, VERSION
from tilecade.chips.formats.text.legend import Legend
from tilecade.chips.formats.text.moves import write_moves
from tilecade.chips.formats.text.picture import draw_picture, monsters_on
from tilecade.chips.formats.text.reader import read_pack
from tilecade.chips.model.level import Level, Point, Ruleset, Wire
from tilecade.chips.model.pack import Chapter, Pack, Page
from tilecade.chips.model.solution import Origin, Solution

_WIDTH: Final = 80
_INDENT: Final = "    "
_MOST_WIRES_A_LINE: Final = 2
_BARE_KEY: Final = re.compile("[A-Za-z0-9]")
_ESCAPES: Final = {'"': r"\"", "\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t"}


def write_pack(pack: Pack) -> bytes:
    data = "".join(f"{line}\n" for line in _pack_lines(pack)).encode()
    try:
        read_pack(data)
    except FormatError as error:
        raise FormatError(f"the text form cannot hold this pack: {error}") from error
    return data


def _pack_lines(pack: Pack) -> Iterator[str]:
    definitions = pack.definitions
    if odd := next((level for level in pack.levels if level.definitions != definitions), None):
        raise FormatError(f"{odd.label} has other definitions than the first level has")
    yield f"version = {VERSION if definitions else CLASSIC_VERSION}"
    yield from _texts(name=pack.name, description=pack.story.description)
    yield from _texts(author=pack.story.author, copyright=pack.story.copyright)
    if pack.ruleset is Ruleset.LYNX or definitions:
        yield from _texts(ruleset=Ruleset.LYNX.value)
    yield from _numbers(last_level=pack.last_level or 0)
    if not pack.use_passwords:
        yield "use_passwords = false"
    if definitions:
        yield from ("", definitions.text.rstrip("\n"))
    legend = Legend(definitions)
    runs: dict[tuple[int, str], list[Solution]] = {}
    for run in pack.solutions:
        runs.setdefault((run.level_number, run.password), []).append(run)
    previous = 0
    for level in pack.levels:
        yield from ("", "[[level]]")
        if level.number != previous + 1:
            yield f"number = {level.number}"
        previous = level.number
        yield from _level_lines(level, legend)
        if level.number in pack.story.chapters:
            yield from _story_lines(pack.story.chapters[level.number], pack.story.author)
        for run in runs.pop((level.number, level.password), []):
            yield from ("", f"[[level.run]]{_origin(run)}", *_run_lines(run))
    for (number, password), strays in runs.items():
        for run in strays:
            yield from (
                "",
                f"[[run]]{_origin(run)}",
                f"level = {number}",
                f"password = {_string(password)}",
            )
            yield from _run_lines(run)


def _level_lines(level: Level, legend: Legend) -> Iterator[str]:
    yield from _texts(title=level.title, password=level.password)
    yield from _texts(hint=level.hint, author=level.author)
    yield from _numbers(time=level.time_limit)
    if not level.counts_chips:
        yield f"chips = {level.chips_needed}"
    yield from _wire_lines("traps", level.trap_wires)
    yield from _wire_lines("clones", level.clone_wires)
    if level.monsters != monsters_on(level.top, level.bottom):
        yield from _point_lines("monsters", level.monsters)
    yield from _oddity_lines(level)
    yield from picture_lines(level, legend)


def picture_lines(level: Level, legend: Legend) -> Iterator[str]:
    rows, additions = draw_picture(level.top[:CELLS], level.bottom[:CELLS], legend)
    yield from ("map = '''", *rows, "'''")
    if additions:
        yield from ("", "[level.legend]")
    for character, name in additions.items():
        yield f'{character if _BARE_KEY.match(character) else _string(character)} = "{name}"'


def _oddity_lines(level: Level) -> Iterator[str]:
    for key, layer in (("top_length", level.top), ("bottom_length", level.bottom)):
        if len(layer) != CELLS:
            yield f"{key} = {len(layer)}"
    fields = [f'[{kind}, "{data.hex(" ").upper()}"]' for kind, data in level.unknown_fields]
    yield from _list_lines("fields", fields)
    yield from _texts(damage=level.damage)
    # A malformed record, such as one with no room for a title's NUL, goes back only as it came.
    if unwritable(replace(level, _record=b"")) and not unwritable(level):
        yield from _wrapped("record", level._record.hex(" ").upper())


def _story_lines(chapter: Chapter, pack_author: str) -> Iterator[str]:
    yield from ("", "[level.story]")
    if chapter.author != pack_author:
        yield f"author = {_string(chapter.author)}"
    for ruleset, works in chapter.compatibility.items():
        yield f"{ruleset.value} = {str(works).lower()}"
    yield from _list_lines("prologue", map(_page, chapter.prologue))
    yield from _list_lines("epilogue", map(_page, chapter.epilogue))


def _origin(run: Solution) -> str:
    return "" if run.origin is Origin.UNKNOWN else f"  # origin: {run.origin.value}"


def _run_lines(run: Solution) -> Iterator[str]:
    yield from _texts(rules=run.ruleset.value)
    yield f"ticks = {run.ticks}"
    yield from _numbers(seed=run.seed, step=run.step)
    if run.force_direction:
        yield from _texts(force_direction=DIRECTIONS[run.force_direction % len(DIRECTIONS)])
    yield from _wrapped("moves", write_moves(run.moves))


def _wire_lines(key: str, wires: Sequence[Wire]) -> list[str]:
    items = [f"[{_point(button)}, {_point(target)}]" for button, target in wires]
    if 0 < len(items) <= _MOST_WIRES_A_LINE:
        return [f"{key} = [{', '.join(items)}]"]
    return _list_lines(key, items)


def _point_lines(key: str, points: Sequence[Point]) -> list[str]:
    items, a_line = list(map(_point, points)), 7
    lines = [", ".join(items[start : start + a_line]) for start in range(0, len(items), a_line)]
    return _list_lines(key, lines) if len(lines) > 1 else [f"{key} = [{''.join(lines)}]"]


def _list_lines(key: str, items: Iterable[str]) -> list[str]:
    lines = [f"{_INDENT}{item}," for item in items]
    return [f"{key} = [", *lines, "]"] if lines else []


def _wrapped(key: str, words: str) -> list[str]:
    if len(line := f'{key} = "{words}"') <= _WIDTH:
        return [line]
    return [f"{key} = '''", *textwrap.wrap(words, _WIDTH, break_on_hyphens=False), "'''"]


def _texts(**texts: str) -> list[str]:
    return [f"{key} = {_string(text)}" for key, text in texts.items() if text]


def _numbers(**numbers: int) -> list[str]:
    return [f"{key} = {number}" for key, number in numbers.items() if number]


def _point(point: Point) -> str:
    return f"[{point.x}, {point.y}]"


def _page(page: Page) -> str:
    paragraphs = ("\n".join(map(_escaped, each.split("\n"))) for each in page)
    text = "\n\n".join(paragraphs)
    if r"\"\"" not in text:  # only a row of quotes could end it
        text = text.replace(r"\"", '"')
    return f'"""\n{text}"""'


def _string(text: str) -> str:
    return f'"{_escaped(text)}"'


def _escaped(text: str) -> str:
    """Nothing unprintable is left for an editor to lose or a terminal to act on."""
    return "".join(_ESCAPES.get(each) or _printable(each) for each in text)


def _printable(character: str) -> str:
    if character.isprintable():
        return character
    code = ord(character)
    return f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"
