"""An installed Tile World: where its packs are, and the solutions that its player has saved."""

import os
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tilecade.chips.errors import FormatError
from tilecade.chips.formats.files import read_solutions
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import SolutionSet
from tilecade.store.packs.companions import files_in, folded


@dataclass(frozen=True)
class Saved:
    path: Path
    runs: SolutionSet
    pack: Pack | None  # None if no known pack has its levels


def roots() -> list[Path]:
    """As in Tile World itself, `TWORLDDIR` takes the place of the usual ones."""
    if chosen := os.environ.get("TWORLDDIR"):
        return [Path(chosen)]
    home = _home()
    if sys.platform == "win32":
        variables = ("ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA", "APPDATA")
        parents = [home, *(Path(os.environ[name]) for name in variables if name in os.environ)]
        names = ("Tile World", "Tile World 2", "tworld", "tworld2")
        return [parent / name for parent in parents for name in names]
    if sys.platform == "darwin":
        return [
            home / "Library/Application Support/Tile World",
            Path("/Applications/Tile World.app/Contents/Resources"),
            Path("/opt/homebrew/share/tworld"),
            Path("/usr/local/share/tworld"),
        ]
    shares = ("/usr/share/games", "/usr/share", "/usr/local/share/games", "/usr/local/share")
    return [home / ".tworld", *(Path(share, "tworld") for share in shares)]


def solution_files() -> list[Path]:
    if chosen := os.environ.get("TWORLDSAVEDIR"):
        folders = [Path(chosen)]
    else:
        folders = [_home() / ".tworld", *(root / "save" for root in roots())]
    return sorted(path for path in files_in(*folders) if path.suffix.lower() == ".tws")


def saved_solutions(packs: list[Pack]) -> list[Saved]:
    """Return each file that has runs. Names vary too much, so a file's pack goes by passwords."""
    found = []
    for path in solution_files():
        with suppress(FormatError):
            if (runs := read_solutions(path)).solutions:
                found.append(Saved(path, runs, _pack_of(path, runs, packs)))
    return found


def _pack_of(path: Path, runs: SolutionSet, packs: list[Pack]) -> Pack | None:
    """A pack and its Lynx edition can share all their passwords. Then the name and rules decide."""
    counts = Counter({at: len(runs.match(pack.levels)[0]) for at, pack in enumerate(packs)})

    def likeness(at: int) -> tuple[int, bool, bool]:
        is_named = folded(packs[at].name) in folded(f"{path.name} {runs.name}")
        return counts[at], is_named, packs[at].ruleset is runs.ruleset

    best = max(counts, key=likeness, default=None)
    return packs[best] if best is not None and 2 * counts[best] > len(runs.solutions) else None


def _home() -> Path:
    return Path(os.path.expanduser("~"))  # noqa: PTH111 (Path's raises where there is no home)
