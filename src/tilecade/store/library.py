"""The packs that are known by name: the one that ships, the player's and Tile World's."""

import filecmp
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from tilecade.chips.errors import FormatError
from tilecade.chips.formats.files import open_pack
from tilecade.chips.pack import Pack
from tilecade.store.companions import Companions, files_in, folded, free_name, group, read_dac_bytes
from tilecade.store.paths import data_dir

BUILTIN = "builtin"
FROM_TILE_WORLD = "from Tile World"

_ADDED = "added by you"
_MOST_PACKS_NAMED = 12


@dataclass(frozen=True)
class PackEntry:
    name: str
    origin: str
    path: Path | None  # None for the pack that ships

    def open(self) -> Pack:
        """May raise FormatError."""
        if self.path is None:
            from tilecade.chips.builtin import builtin_pack

            return builtin_pack()
        return replace(open_pack(self.path), name=self.name)


def packs_dir() -> Path:
    return data_dir() / "packs"


def known_packs() -> list[PackEntry]:
    """List them without opening them. No two have the same name."""
    entries = {BUILTIN: PackEntry(BUILTIN, "ships with tilecade", None)}
    levels: dict[str, Path] = {}
    for origin, pack in _found():
        namesake = levels.get(folded(pack.levels.stem))
        if not (namesake and _same_contents(namesake, pack.levels)):
            name = free_name(pack.levels.stem, entries)
            entries[folded(name)] = PackEntry(name, origin, pack.dac or pack.levels)
            levels[folded(name)] = pack.levels
    return list(entries.values())


def find_pack(text: str) -> Pack:
    """Open a file, or else the known pack of that name. May raise FormatError."""
    if os.path.isfile(text):  # noqa: PTH113 (Path's raises for a name that is too long)
        return open_pack(text)
    entries = known_packs()
    for entry in entries:
        if folded(entry.name) == folded(text):
            return entry.open()
    if os.path.lexists(text) or Path(text).name != text:
        return open_pack(text)
    names = ", ".join(entry.name for entry in entries[:_MOST_PACKS_NAMED])
    more = f" and {rest} more" if (rest := len(entries[_MOST_PACKS_NAMED:])) else ""
    raise FormatError(f"{text}: there is no such file or pack; the packs are {names}{more}")


def add_packs(source: str) -> list[PackEntry]:
    """Copy in the packs of a file, a zip or a URL. May raise FormatError or StoreError."""
    from tilecade.store.adding import keep_packs
    from tilecade.store.sources import parcels_from

    kept = keep_packs(parcels_from(source), packs_dir(), reserved=BUILTIN)
    added = {pack.levels: pack.dac or pack.levels for pack in _packs_in(packs_dir())}
    names = {entry.path: entry.name for entry in known_packs()}
    return [PackEntry(names.get(added[path], path.stem), _ADDED, added[path]) for path in kept]


def _found() -> Iterator[tuple[str, Companions[Path]]]:
    for pack in _packs_in(packs_dir()):
        yield _ADDED, pack
    for root in _tile_world_folders():
        for pack in _packs_in(root / "sets", root / "data"):
            yield FROM_TILE_WORLD, pack


def _packs_in(*folders: Path) -> list[Companions[Path]]:
    return group(files_in(*folders), read_dac_bytes)


def _tile_world_folders() -> list[Path]:
    """As in Tile World itself, `TWORLDDIR` takes the place of the usual ones."""
    if chosen := os.environ.get("TWORLDDIR"):
        return [Path(chosen)]
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (Path's raises where there is no home)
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


def _same_contents(one: Path, other: Path) -> bool:
    try:
        return filecmp.cmp(one, other, shallow=False)
    except OSError:
        return False
