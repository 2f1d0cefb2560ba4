"""The text of the classic things. Their art is set aside, as it would double the time to parse."""

import re
from functools import cache
from importlib.resources import files
from typing import Final

_GROUPS: Final = (
    *("basics", "player", "ground", "slides"),
    *("items", "machines", "monsters", "oddities"),
)
_ART_HEADING: Final = re.compile(r'\w+\."?([\w ]+)"?\.art\]')


def without_art() -> str:
    return _parted()[0]


def art_of(name: str) -> str:
    """Return the TOML under a thing's `art` heading."""
    return _parted()[1][name]


@cache
def _parted() -> tuple[str, dict[str, str]]:
    folder = files("tilecade") / "assets/tiles/classic"
    text = "".join((folder / f"{group}.toml").read_text(encoding="utf-8") for group in _GROUPS)
    tables, arts = [], {}
    for table in text.split("\n["):
        if heading := _ART_HEADING.match(table):
            arts[heading[1]] = table[heading.end() :]
        else:
            tables.append(table)
    return "\n[".join(tables), arts
