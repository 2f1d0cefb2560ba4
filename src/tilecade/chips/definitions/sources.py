"""Each definition's own lines, comments and all, so that it can be written back as it was typed."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any, Final

from tilecade.textfiles.mistakes import Address
from tilecade.textfiles.values import Value

_MOST_SECTIONS: Final = 2000  # any more are lines of a long string
_HEADING: Final = re.compile(
    r"""[ \t]*\[\[?[ \t]*["']?(?:(tile|item|creature)|level|run)["']?[ \t]*[.\]]""", re.IGNORECASE
)


def as_typed(text: str, definitions: Mapping[str, Value]) -> dict[str, str]:
    """Return the TOML of each definition, in the order of the text.

    One that has no heading of its own, as in an inline table, is written afresh, and comes last.
    """
    parts: defaultdict[Address, list[str]] = defaultdict(list)
    parsed = cache(_parsed)
    for section in islice(_sections(text), _MOST_SECTIONS):
        for sort, things in parsed(section).items():
            if isinstance(things, dict) and len(things) == 1:
                parts[(sort, *things)].append(section)
    typed = {address: "".join(sections) for address, sections in parts.items()}
    names = {value.address: name for name, value in definitions.items()}
    sources = {
        names[address]: f"{source.strip()}\n"
        for address, source in typed.items()
        if address in names and parsed(source) == _alone(definitions[names[address]])
    }
    rest = {name: value for name, value in definitions.items() if name not in sources}
    return sources | {name: _written_afresh(value) for name, value in rest.items()}


def _sections(text: str) -> Iterator[str]:
    """Yield each definition's table, with the comments above its heading."""
    lines: list[str] = []
    comments: list[str] = []
    is_definition = False
    for line in text.split("\n"):
        if heading := _HEADING.match(line):
            if is_definition:
                yield "".join(lines)
            lines, is_definition = [], bool(heading[1])
        comments.append(f"{line}\n")
        if line.strip() and not line.lstrip().startswith("#"):
            lines += comments
            comments = []
    if is_definition:
        yield "".join(lines + comments)


def _parsed(text: str) -> dict[str, Any]:
    """A line in a long string can look like a heading, so a section may be no TOML."""
    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads(text)
    return {}


def _alone(definition: Value) -> dict[Any, Any]:
    sort, name = definition.address
    return {sort: {name: definition.raw}}


def _written_afresh(definition: Value) -> str:
    import tomlkit  # it takes longer to import than a pack takes to open, and few packs need it

    return tomlkit.dumps(_alone(definition))
