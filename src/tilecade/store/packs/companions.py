"""Which files belong together as one pack: its levels, any DACs, and perhaps a CCX."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path, PurePath
from typing import Generic, TypeVar

from tilecade.chips.errors import FormatError
from tilecade.chips.formats.dac import Dac, decode_dac
from tilecade.chips.model.level import Ruleset

AnyPath = TypeVar("AnyPath", bound=PurePath)

LEVEL_SUFFIXES = (".dat", ".ccl", ".toml")
SUFFIXES = (*LEVEL_SUFFIXES, ".dac", ".ccx", ".tws")
_MOST_DAC_BYTES = 1 << 16


@dataclass(frozen=True)
class Companions(Generic[AnyPath]):
    levels: AnyPath
    dacs: Mapping[AnyPath, Dac]  # those for Lynx rules last
    story: AnyPath | None


def folded(name: str) -> str:
    """What all spellings of a file's name have in common."""
    return unicodedata.normalize("NFD", name).casefold()


def free_name(name: str, taken: Container[str]) -> str:
    """Return NAME, or else NAME-2 and so on. The names that are `taken` are folded."""
    candidates = chain([name], (f"{name}-{number}" for number in count(2)))
    return next(candidate for candidate in candidates if folded(candidate) not in taken)


def same_settings(one: Dac, other: Dac) -> bool:
    """Whether they play a DAT alike, wherever they say it is."""
    return replace(one, file=other.file, file_in_sets_folder=other.file_in_sets_folder) == other


def files_in(*folders: Path) -> list[Path]:
    """Return the ordinary files that may be part of a pack, as far as they can be listed."""
    found = []
    for folder in folders:
        with suppress(OSError):
            for path in sorted(folder.iterdir()):
                with suppress(OSError):
                    if may_be_part(path) and path.is_file():
                        found.append(path)
    return found


def may_be_part(path: PurePath) -> bool:
    return path.suffix.lower() in SUFFIXES and not path.name.startswith(".")


def read_dac_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_MOST_DAC_BYTES)


def group(paths: Iterable[AnyPath], read: Callable[[AnyPath], bytes]) -> list[Companions[AnyPath]]:
    """Return one for each file of levels."""
    paths = list(paths)
    named = defaultdict(list)
    for path in paths:
        named[folded(path.name)].append(path)
    dacs: defaultdict[AnyPath, dict[AnyPath, Dac]] = defaultdict(dict)
    for path, dac in sorted(_dacs(paths, read), key=lambda each: each[1].ruleset is Ruleset.LYNX):
        if namesakes := next(filter(None, (named[folded(name)] for name in dac.file_names)), None):
            dacs[nearest(namesakes, path)][path] = dac

    def story_of(levels: AnyPath) -> AnyPath | None:
        stories = named[folded(f"{levels.stem}.ccx")]
        return next((story for story in stories if story.parent == levels.parent), None)

    return [
        Companions(path, dacs[path], story_of(path))
        for path in sorted(paths, key=lambda path: folded(path.stem))
        if path.suffix.lower() in LEVEL_SUFFIXES
    ]


def nearest(namesakes: list[AnyPath], dac: PurePath) -> AnyPath:
    """Choose the DAT that a DAC means. Tile World keeps DACs in `sets` and DATs in `data`."""

    def remoteness(path: AnyPath) -> tuple[bool, bool]:
        in_data = folded(path.parent.name) == "data" and path.parent.parent in dac.parents[:2]
        beside = path.parent == dac.parent
        return (
            (not in_data, not beside)
            if folded(dac.parent.name) == "sets"
            else (not beside, not in_data)
        )

    return min(namesakes, key=remoteness)


def _dacs(paths: list[AnyPath], read: Callable[[AnyPath], bytes]) -> Iterator[tuple[AnyPath, Dac]]:
    for path in paths:
        if path.suffix.lower() == ".dac":
            with suppress(OSError, FormatError):
                yield path, decode_dac(read(path)[:_MOST_DAC_BYTES])
