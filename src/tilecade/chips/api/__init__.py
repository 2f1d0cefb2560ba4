"""Gathers the public API, which the package loads on first use."""

# mypy: implicit-reexport
# ruff: noqa: F401
import os

from tilecade.chips import solver
from tilecade.chips.api.game import Game, Snapshot
from tilecade.chips.checks.findings import Finding, check_pack
from tilecade.chips.checks.remarks import Severity
from tilecade.chips.definitions.catalogue import Definitions
from tilecade.chips.definitions.tiles import OwnTile, Tile
from tilecade.chips.errors import FormatError, UnplayableError
from tilecade.chips.formats import files
from tilecade.chips.formats.builtin import BUILT_IN_PACKS, DEFAULT_PACK
from tilecade.chips.formats.dat import encode_dat
from tilecade.chips.formats.files import read_solutions
from tilecade.chips.formats.route import decode_route as _decode_route
from tilecade.chips.formats.route import encode_route as _encode_route
from tilecade.chips.formats.text import decode_text, encode_text
from tilecade.chips.formats.tws import encode_tws
from tilecade.chips.model.level import ALL_CHIPS, Level, Point, Ruleset, Wire
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import Origin, Solution, SolutionSet
from tilecade.chips.model.vocabulary import Death, Event, EventKind, Move, Outcome, click
from tilecade.chips.routes.conversion import route_of, solution_of
from tilecade.chips.solver import Answer, Result


def open_pack(path: str | os.PathLike[str], *, with_story: bool = True) -> Pack:
    """Open a DAT, CCL, DAC or TOML file, or a pack that ships: "builtin" or "workshop"."""
    is_file = path != DEFAULT_PACK and os.path.isfile(path)  # noqa: PTH113 (Path's can raise)
    if isinstance(path, str) and path in BUILT_IN_PACKS and not is_file:
        return BUILT_IN_PACKS[path]()
    return files.open_pack(path, with_story=with_story)


def decode_route(data: bytes, level: Level) -> Solution:
    """Read a SuperCC route as a run of the level. It need not win."""
    return solution_of(level, _decode_route(data))


def encode_route(level: Level, run: Solution) -> bytes:
    """Raises FormatError if a route cannot hold the run's mouse clicks."""
    return _encode_route(route_of(level, run))


def check(levels: Level | Pack, ruleset: Ruleset | str | None = None) -> list[Finding]:
    """Return each level's errors and then its warnings, under one ruleset or both."""
    pack = levels if isinstance(levels, Pack) else Pack(levels=(levels,))
    return check_pack(pack, Ruleset if ruleset is None else [Ruleset(ruleset)])


def solve(level: Level, ruleset: Ruleset | str, *, seconds: float = 2) -> Answer:
    """Search for a win for `seconds` of CPU time. Raises UnplayableError if Lynx refuses."""
    return solver.solve(level, Ruleset(ruleset), seconds=seconds)


def improve(level: Level, run: Solution, *, seconds: float = 2) -> Solution:
    """Return a faster win, or else the run itself. Raises ValueError if the run does not win."""
    return solver.improve(level, run, seconds=seconds)
