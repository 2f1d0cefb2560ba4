"""The pack that comes with the program."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from tilecade.chips.formats.text.reader import read_pack
from tilecade.chips.model.level import Level
from tilecade.chips.model.pack import Chapter, Pack, Story
from tilecade.chips.model.solution import Solution

_FOLDER = Path(__file__).parents[2] / "assets" / "levels"


@cache
def builtin_pack() -> Pack:
    """Each level has a file of its own, and takes its number from the order of their names."""
    levels: list[Level] = []
    solutions: list[Solution] = []
    chapters: dict[int, Chapter] = {}
    for number, path in enumerate(sorted(_FOLDER.glob("[0-9]*.toml")), 1):
        single = read_pack(path.read_text(encoding="utf-8"))
        (level,) = single.levels
        levels.append(replace(level, number=number))
        solutions += [replace(run, level_number=number) for run in single.solutions]
        if level.number in single.story.chapters:
            chapters[number] = single.story.chapters[level.number]
    return Pack(
        levels=tuple(levels),
        name="builtin",
        use_passwords=False,
        story=Story(chapters=chapters),
        solutions=tuple(solutions),
    )
