"""The packs that are known by name: those that ship, the player's and Tile World's."""

import filecmp
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from tilecade.chips.errors import FormatError
from tilecade.chips.formats.builtin import BUILT_IN_PACKS, DEFAULT_PACK
from tilecade.chips.formats.dac import Dac
from tilecade.chips.formats.files import open_pack
from tilecade.chips.model.pack import Pack
from tilecade.paths import data_dir
from tilecade.store.files import StoreError
from tilecade.store.packs import tile_world
from tilecade.store.packs.companions import (
    Companions,
    files_in,
    folded,
    free_name,
    group,
    read_dac_bytes,
    same_settings,
)
from tilecade.text import counted

if TYPE_CHECKING:
    from tilecade.store.packs.sources import Download

FROM_TILE_WORLD = "from Tile World"

_SHIPPED = "ships with tilecade"
_ADDED = "added by you"
_MOST_PACKS_NAMED = 12


@dataclass(frozen=True)
class PackEntry:
    name: str
    origin: str
    path: Path | None  # None for a pack that ships
    family: str = ""  # if its DAT has several DACs, the DAT's name, which opens the first
    built_in: str = ""  # if it ships, its key in BUILT_IN_PACKS

    @property
    def is_added(self) -> bool:
        return self.origin == _ADDED

    def open(self) -> Pack:
        """May raise FormatError."""
        pack = open_pack(self.path) if self.path else BUILT_IN_PACKS[self.built_in]()
        return replace(pack, name=self.name)


@dataclass(frozen=True)
class Addition:
    entries: list[PackEntry]  # new or not
    lines: list[str]  # what was done, in sentences
    left_out: list[str]  # each a file's name and why
    faults: tuple[str, ...] = ()  # of sources that gave nothing


def packs_dir() -> Path:
    return data_dir() / "packs"


def ruleset_key(name: str) -> str:
    """The database remembers under this which rules a pack was last played with."""
    return f"chips.rules.{name}"


def opened_packs() -> list[Pack]:
    """Return all the known packs that open."""
    packs = []
    for entry in known_packs():
        with suppress(FormatError):
            packs.append(entry.open())
    return packs


def known_packs() -> list[PackEntry]:
    """List them without opening them, one for each DAC. No two have the same name."""
    entries = []
    taken = {DEFAULT_PACK}
    listed: dict[str, tuple[Path, Dac | None]] = {}
    for origin, pack in _found():
        family = pack.levels.stem if len(pack.dacs) > 1 else ""
        for path in pack.dacs or [pack.levels]:
            name, dac = path.stem if family else pack.levels.stem, pack.dacs.get(path)
            if not _is_repeat(pack.levels, dac, listed.get(folded(name))):
                name = free_name(name, taken)
                entries.append(PackEntry(name, origin, path, family))
                listed[folded(name)] = (pack.levels, dac)
                taken.add(folded(name))
        taken.add(folded(pack.levels.stem))
    taken.remove(DEFAULT_PACK)
    shipped = [
        PackEntry(free_name(name, taken), _SHIPPED, None, built_in=name) for name in BUILT_IN_PACKS
    ]
    return shipped + entries


def _is_repeat(levels: Path, dac: Dac | None, namesake: tuple[Path, Dac | None] | None) -> bool:
    if not (namesake and _same_contents(namesake[0], levels)):
        return False
    return dac is None or same_settings(dac, namesake[1] or Dac(file=""))


def find_entry(name: str) -> PackEntry:
    """May raise FormatError."""
    for entry in (entries := known_packs()):
        if folded(entry.name) == folded(name):
            return entry
    raise FormatError(f"{name}: there is no such pack; {_names_of(entries)}")


def _names_of(entries: list[PackEntry]) -> str:
    names = ", ".join(entry.name for entry in entries[:_MOST_PACKS_NAMED])
    more = f" and {rest} more" if (rest := len(entries[_MOST_PACKS_NAMED:])) else ""
    return f"the packs are {names}{more}"


def find_pack(text: str) -> Pack:
    """Open a file, or else the known pack of that name. May raise FormatError."""
    if os.path.isfile(text):  # noqa: PTH113 (Path's raises for a name that is too long)
        return open_pack(text)
    entries = known_packs()
    by_name = [entry for entry in entries if folded(entry.name) == folded(text)]
    by_family = [entry for entry in entries if text and folded(entry.family) == folded(text)]
    if found := by_name or by_family:
        return found[0].open()
    if os.path.lexists(text) or Path(text).name != text:
        return open_pack(text)
    raise FormatError(f"{text}: there is no such file or pack; {_names_of(entries)}")


def add_all(sources: Sequence[str], download: "Download | None" = None) -> Addition:
    """Each is a file, a zip, a folder or a URL. One that fails costs the others nothing."""
    from tilecade.store.packs.sources import pack_files_in

    added, left_out, faults = [], [], []
    for source in sources:
        try:
            if not os.path.isdir(source):  # noqa: PTH112 (Path's raises for a name that is too long)
                added.append(add_packs(source, download))
                continue
            before, passed_over = len(added), []
            for path in pack_files_in(Path(source)):
                try:
                    added.append(add_packs(str(path)))
                except FormatError as error:
                    passed_over.append(str(error))
            if len(added) == before:
                raise FormatError(
                    "; ".join([f"{source}: the folder holds no pack", *passed_over[:1]])
                )
            left_out += passed_over
        except (FormatError, StoreError) as error:
            faults.append(str(error))
    return Addition(
        list(dict.fromkeys(entry for each in added for entry in each.entries)),
        [line for each in added for line in each.lines],
        [*(line for each in added for line in each.left_out), *left_out],
        tuple(faults),
    )


def add_packs(source: str, download: "Download | None" = None) -> Addition:
    """Copy in the packs of a file, a zip or a URL. May raise FormatError or StoreError."""
    # These take 36 ms to import, and few runs add a pack.
    from tilecade.store.packs.adding import keep_packs
    from tilecade.store.packs.sources import read_source

    contents = read_source(source, download)
    outcomes = keep_packs(contents, packs_dir(), reserved=DEFAULT_PACK)
    known = {entry.path: entry for entry in known_packs()}
    entries, lines = [], []
    for kept in outcomes:
        for path, is_new in kept.openers.items():
            entries.append(entry := known.get(path, PackEntry(path.stem, _ADDED, path)))
            if is_new:
                lines.append(f"Added {entry.name}: {counted(len(kept.pack.levels), 'level')}.")
            elif parts := kept.updated[path]:
                lines.append(f"Updated {entry.name}: its {' and '.join(parts)}.")
            else:
                lines.append(f"{entry.name} is there already.")
        lines += [f"{note}." for note in kept.notes]
    return Addition(list(dict.fromkeys(entries)), lines, contents.left_out)


def _found() -> Iterator[tuple[str, Companions[Path]]]:
    for pack in _packs_in(packs_dir()):
        yield _ADDED, pack
    for root in tile_world.roots():
        for pack in _packs_in(root / "sets", root / "data"):
            yield FROM_TILE_WORLD, pack


def _packs_in(*folders: Path) -> list[Companions[Path]]:
    return group(files_in(*folders), read_dac_bytes)


def _same_contents(one: Path, other: Path) -> bool:
    try:
        return filecmp.cmp(one, other, shallow=False)
    except OSError:
        return False
