"""From the text form to a pack."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Final

from tilecade.chips.definitions.catalogue import CLASSIC, Definitions, classic_things
from tilecade.chips.definitions.reader import checked_names, read_own
from tilecade.chips.definitions.thing import Sort
from tilecade.chips.engine.codes import CELLS
from tilecade.chips.errors import FormatError
from tilecade.chips.formats.text import VERSION
from tilecade.chips.formats.text.legend import Legend
from tilecade.chips.formats.text.picture import monsters_on, read_picture
from tilecade.chips.formats.text.runs import RunReader, read_ruleset, with_origins
from tilecade.chips.model.level import ALL_CHIPS, Level, Point, Ruleset, Wire
from tilecade.chips.model.pack import Chapter, Pack, Page, Story
from tilecade.chips.runs.start import lynx_only
from tilecade.text import shortened
from tilecade.textfiles.encoding import decode
from tilecade.textfiles.mistakes import TextError, TomlSyntaxError
from tilecade.textfiles.source import read_toml
from tilecade.textfiles.values import Document, Table, Value

_PACK_KEYS: Final = (
    *("version", "name", "ruleset", "last_level", "use_passwords"),
    *("description", "author", "copyright", "level", "run"),
    *(sort.value for sort in Sort),
)
_LEVEL_KEYS: Final = (
    *("number", "title", "password", "hint", "author", "time", "chips"),
    *("traps", "clones", "monsters", "map", "legend", "story", "run"),
    *("top_length", "bottom_length", "fields", "damage", "record"),
)
_STORY_KEYS: Final = ("author", "prologue", "epilogue", *(ruleset.value for ruleset in Ruleset))
_BLANK_LINE: Final = re.compile(r"\n\s*\n")
_LEVEL_HEADING: Final = re.compile(r"^[ \t]*\[\[[ \t]*level[ \t]*\]", re.IGNORECASE | re.MULTILINE)
_DEFINITION_HEADING: Final = re.compile(r"\n[ \t]*\[(?:tile|item|creature)\.")
_PLENTY_OF_HEADINGS: Final = 1000
_MOST_LABEL: Final = 60


def read_pack(data: bytes | str) -> Pack:
    reader = _PackReader()
    try:
        text = data if isinstance(data, str) else decode(data).text
        _refuse_countless_definitions(text)
        return read_toml(text, reader.read)
    except TextError as error:
        label = reader.level_label
        if isinstance(error, TomlSyntaxError):
            levels = len(_LEVEL_HEADING.findall(error.text_so_far))
            label = f"level {levels}" if levels else ""
        raise FormatError(f"{label}, {error}" if label else str(error)) from None


def _refuse_countless_definitions(text: str) -> None:
    """Megabytes take seconds to parse, and their start is enough to show that they are too many."""
    if cut := next(islice(_DEFINITION_HEADING.finditer(text), _PLENTY_OF_HEADINGS, None), None):
        with suppress(TomlSyntaxError):  # the cut may be within a string
            read_toml(text[: cut.start()], _check_names)


def _check_names(document: Document) -> None:
    _check_version(document)
    checked_names(document.table(_PACK_KEYS), classic_things())


class _PackReader:
    def __init__(self) -> None:
        self.level_label = ""  # of the level being read
        self._levels: list[Level] = []
        self._chapters: dict[int, Chapter] = {}

    def read(self, document: Document) -> Pack:
        _check_version(document)
        table = document.table(_PACK_KEYS)
        self._definitions = _definitions(table, document.source)
        self._legend = Legend(self._definitions)
        self._runs = RunReader(self._definitions)
        author = table.optional("author", "").text()
        for level in table.optional("level", []).tables():
            self._add_level(level, author)
        self.level_label = ""
        if not self._levels:
            raise document.mistake("it has no levels; each starts with [[level]]")
        for run in table.optional("run", []).tables():
            self._runs.add_stray(run)
        return Pack(
            levels=tuple(self._levels),
            ruleset=read_ruleset(table.optional("ruleset", Ruleset.MS.value)),
            name=table.optional("name", "").text(),
            last_level=table["last_level"].number(1) if "last_level" in table else None,
            use_passwords=table.optional("use_passwords", True).flag(),
            story=Story(
                description=table.optional("description", "").text(),
                author=author,
                copyright=table.optional("copyright", "").text(),
                chapters=self._chapters,
            ),
            solutions=with_origins(self._runs.solutions, document.source),
        )

    def _add_level(self, value: Value, pack_author: str) -> None:
        number = self._levels[-1].number + 1 if self._levels else 1
        self.level_label = f"level {number}"
        level = _named_level(value, number)
        self.level_label = shortened(level.label, _MOST_LABEL)
        table = value.table(_LEVEL_KEYS, _PACK_KEYS)
        level = _filled(replace(level, definitions=self._definitions), table, self._legend)
        self._levels.append(level)
        if "story" in table:
            self._chapters[level.number] = _chapter(table["story"], pack_author)
        for run in table.optional("run", []).tables():
            self._runs.add(run, level, _LEVEL_KEYS)


def _check_version(document: Value) -> None:
    """This comes first, as a newer file may well have keys that are unknown here."""
    for key, value in document.entries():
        if key.strip().lower() == "version" and (version := value.number(1)) > VERSION:
            cause = f"it is of version {version}, and this tilecade reads {VERSION}; upgrade it"
            raise value.mistake(cause)


def _definitions(table: Table, text: str) -> Definitions:
    definitions = Definitions(read_own(table, text, classic_things(), _PACK_KEYS))
    if not definitions:
        return CLASSIC
    first = next(table[sort] for sort in Sort if table.optional(sort, {}).raw)
    if table.optional("version", 1).number(1) < VERSION:
        cause = f"a pack with definitions needs version = {VERSION}, at the top of the file"
        raise table["version"].mistake(cause) if "version" in table else first.bad_key(cause)
    if read_ruleset(table.optional("ruleset", Ruleset.MS.value)) is Ruleset.MS:
        cause = f'{lynx_only(definitions)}; put ruleset = "lynx" at the top of the file'
        raise table["ruleset"].mistake(cause) if "ruleset" in table else first.bad_key(cause)
    return definitions


def _named_level(value: Value, number: int) -> Level:
    """Read just enough for a message to name the level."""
    given = {key.strip().lower(): each for key, each in value.entries()}
    return Level(
        number=given["number"].number() if "number" in given else number,
        title=given["title"].text() if "title" in given else "",
    )


def _filled(level: Level, table: Table, legend: Legend) -> Level:
    meanings = legend.read(table.optional("legend", {}), _LEVEL_KEYS)
    top, bottom = read_picture(table["map"], meanings)
    top = top[: table.optional("top_length", CELLS).number(0, CELLS)]
    bottom = bottom[: table.optional("bottom_length", CELLS).number(0, CELLS)]
    listed = table.get("monsters")
    return replace(
        level,
        password=table.optional("password", "").text(),
        hint=table.optional("hint", "").text(),
        author=table.optional("author", "").text(),
        time_limit=table.optional("time", 0).number(),
        chips_needed=chips.number() if (chips := table.get("chips")) else ALL_CHIPS,
        top=top,
        bottom=bottom,
        trap_wires=tuple(map(_wire, table.optional("traps", []).items())),
        clone_wires=tuple(map(_wire, table.optional("clones", []).items())),
        monsters=tuple(map(_point, listed.items())) if listed else monsters_on(top, bottom),
        unknown_fields=tuple(map(_field, table.optional("fields", []).items())),
        damage=table.optional("damage", "").text(),
        _record=table.optional("record", "").hex_bytes(),
    )


def _point(value: Value) -> Point:
    x, y = value.pair("a point, [x, y]")
    return Point(x.number(), y.number())


def _wire(value: Value) -> Wire:
    shape = "a wire, [[button x, y], [target x, y]]"
    button, target = value.pair(shape)
    if not isinstance(button.raw, list):
        raise value.should_be(shape)
    return Wire(_point(button), _point(target))


def _field(value: Value) -> tuple[int, bytes]:
    kind, data = value.pair('a field, [type, "bytes in hexadecimal"]')
    return kind.number(0, 0xFF), data.hex_bytes()


def _chapter(value: Value, pack_author: str) -> Chapter:
    table = value.table(_STORY_KEYS, _LEVEL_KEYS)
    return Chapter(
        author=table.optional("author", pack_author).text(),
        prologue=tuple(map(_page, table.optional("prologue", []).items())),
        epilogue=tuple(map(_page, table.optional("epilogue", []).items())),
        compatibility={
            rules: table[rules.value].flag() for rules in Ruleset if rules.value in table
        },
    )


def _page(value: Value) -> Page:
    return tuple(filter(None, map(str.strip, _BLANK_LINE.split(value.text()))))
