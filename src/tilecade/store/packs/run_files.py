"""Files of runs, of either kind: Tile World's TWS and SuperCC's routes."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from tilecade.chips.errors import FormatError, UnplayableError
from tilecade.chips.formats import route
from tilecade.chips.formats.files import read_run_file
from tilecade.chips.model.level import Level
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.route import Route
from tilecade.chips.model.solution import Solution, SolutionSet
from tilecade.chips.routes.conversion import route_of, solution_of
from tilecade.store.files import cause
from tilecade.store.originals import replace_file

SUFFIXES = (".tws", *route.SUFFIXES)


def run_files_in(path: Path) -> list[Path]:
    """Return a folder's files of runs, or else the path itself. May raise FormatError."""
    try:
        if not path.is_dir():
            return [path]
        found = sorted(each for each in path.iterdir() if each.suffix.lower() in SUFFIXES)
    except OSError as error:
        raise FormatError(f"{path}: {cause(error)}") from error
    if files := [each for each in found if not each.name.startswith(".")]:
        return files
    raise FormatError(f"{path}: it is a folder with no TWS or route file")


def read_runs(path: Path, pack: Pack, level: Level | None = None) -> SolutionSet:
    """A route is of `level`, or else of the one that its name says. May raise FormatError."""
    read = read_run_file(path)
    if not isinstance(read, Route):
        if level is None:
            return read
        runs = tuple(run for each, run in read.match(pack.levels)[0] if each is level)
        if not runs:
            raise FormatError(f"{path}: it holds no run of {level.label}")
        return replace(read, solutions=runs)
    try:
        level = level or route.level_named(path.stem, pack.levels)
    except FormatError as error:
        raise FormatError(f"{path}: {error}; rename it, or use --level") from error
    try:
        return SolutionSet(ruleset=read.start.ruleset, solutions=(solution_of(level, read),))
    except UnplayableError as error:
        raise FormatError(f"{path}: {level.label} cannot be played: {error}") from error


def route_file(level: Level, run: Solution) -> tuple[str, bytes]:
    """Return its usual name, and its contents. May raise FormatError."""
    try:
        return route.file_name(level, run.ruleset), route.encode_route(route_of(level, run))
    except UnplayableError as error:
        raise FormatError(f"{level.label} cannot be played: {error}") from error


def save_routes(folder: Path, runs: Iterable[tuple[Level, Solution]]) -> tuple[int, list[str]]:
    """Return how many were written, and notes for the player. May raise StoreError."""
    count, notes = 0, []
    for level, run in runs:
        try:
            name, data = route_file(level, run)
        except FormatError as error:
            notes.append(f"{error}; its run is left out")
        else:
            notes += replace_file(folder / name, data)
            count += 1
    return count, notes
