"""The packs that come with the program."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Final

from tilecade.chips.formats.text import decode_text
from tilecade.chips.model.level import Level
from tilecade.chips.model.pack import Chapter, Pack, Story
from tilecade.chips.model.solution import Solution

# The one name that never means a pack of the player's. The others give way to theirs.
DEFAULT_PACK: Final = "builtin"

_ASSETS = Path(__file__).parents[2] / "assets"


@cache
def builtin_pack() -> Pack:
    """Each level has a file of its own, and takes its number from the order of their names."""
    levels: list[Level] = []
    solutions: list[Solution] = []
    chapters: dict[int, Chapter] = {}
    for number, path in enumerate(sorted((_ASSETS / "levels").glob("[0-9]*.toml")), 1):
        single = _read(path)
        (level,) = single.levels
        levels.append(replace(level, number=number))
        solutions += [replace(run, level_number=number) for run in single.solutions]
        if level.number in single.story.chapters:
            chapters[number] = single.story.chapters[level.number]
    return Pack(
        levels=tuple(levels),
        name=DEFAULT_PACK,
        use_passwords=False,
        story=Story(chapters=chapters),
        solutions=tuple(solutions),
    )


@cache
def _workshop_pack() -> Pack:
    return _read(_ASSETS / "packs" / "workshop.toml")


def _read(path: Path) -> Pack:
    """Our own files are UTF-8, so no time goes on finding their encoding."""
    pack = decode_text(path.read_text("utf-8"))
    return replace(pack, name=pack.name or path.stem)


# None has a path, so the editor takes a copy and nothing is written beside them.
BUILT_IN_PACKS: Final[dict[str, Callable[[], Pack]]] = {
    DEFAULT_PACK: builtin_pack,
    "workshop": _workshop_pack,
}
