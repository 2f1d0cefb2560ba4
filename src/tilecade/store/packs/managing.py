"""Renaming and removing the packs that were added. Progress goes by contents, and stays."""

from pathlib import Path

from tilecade.paths import data_dir
from tilecade.store.database.connection import Database
from tilecade.store.files import StoreError, cause, locked, write_atomically
from tilecade.store.packs.adding import dac_for, safe_name
from tilecade.store.packs.companions import (
    Companions,
    files_in,
    folded,
    free_name,
    group,
    read_dac_bytes,
)
from tilecade.store.packs.library import PackEntry, known_packs, packs_dir, ruleset_key


def rename_pack(entry: PackEntry, name: str, database: Database) -> None:
    """May raise StoreError."""
    if (safe := safe_name(name)) != name:
        raise StoreError(f"{name!r} cannot be a file's name everywhere; try {safe!r}")
    try:
        with locked(packs_dir()):
            pack = _files_of(entry, "renamed")
            others = [each for each in known_packs() if each.path != entry.path]
            if folded(name) in {folded(n) for each in others for n in (each.name, each.family)}:
                raise StoreError(f"there is a pack called {name} already")
            if entry.family and entry.path:
                _move({entry.path: entry.path.with_stem(name)}, {})
            else:
                _rename_all(pack, name)
    except OSError as error:
        raise StoreError(f"cannot rename {entry.name}: {cause(error)}") from error
    if rules := database.recall(ruleset_key(entry.name), ""):
        database.remember(ruleset_key(name), rules)


def remove_pack(entry: PackEntry) -> Path:
    """Return the folder that its files go to, since they may hold edits. May raise StoreError."""
    removed = data_dir() / "removed-packs"
    try:
        with locked(packs_dir()):
            pack = _files_of(entry, "removed")
            removed.mkdir(exist_ok=True)
            taken = {folded(path.name) for path in removed.iterdir()}
            (folder := removed / free_name(entry.name, taken)).mkdir()
            whole = [pack.levels, *pack.dacs, *_beside(pack)]
            for path in [entry.path] if entry.family and entry.path else whole:
                path.rename(folder / path.name)
    except OSError as error:
        raise StoreError(f"cannot remove {entry.name}: {cause(error)}") from error
    return folder


def _files_of(entry: PackEntry, verb: str) -> Companions[Path]:
    for pack in group(files_in(packs_dir()), read_dac_bytes):
        if entry.path in (pack.levels, *pack.dacs):
            return pack
    raise StoreError(f"{entry.name} cannot be {verb}: only packs that you have added can")


def _beside(pack: Companions[Path]) -> list[Path]:
    """Return its story and kept runs."""
    names = {folded(f"{pack.levels.stem}-{rules}.tws") for rules in ("ms", "lynx")}
    runs = [path for path in files_in(pack.levels.parent) if folded(path.name) in names]
    return [*runs, *filter(None, [pack.story])]


def _rename_all(pack: Companions[Path], name: str) -> None:
    levels, old = pack.levels.with_stem(name), len(pack.levels.stem)
    moves = {path: path.with_name(name + path.name[old:]) for path in _beside(pack)}
    moves |= {path: path.with_stem(name) for path in pack.dacs}
    dacs = {path: dac_for(levels, dac) for path, dac in pack.dacs.items()}
    _move({**moves, pack.levels: levels}, dacs)


def _move(moves: dict[Path, Path], new_contents: dict[Path, bytes]) -> None:
    """Copy all before removing any, so that a crash leaves one of the names whole."""
    moves = {old: new for old, new in moves.items() if old != new}
    for old, new in moves.items():
        if new.exists() and not new.samefile(old):
            raise StoreError(f"{new} is in the way")
    for old, new in moves.items():
        if new.exists():  # the system ignores the case of letters
            old.rename(new)
        write_atomically(new, new_contents.get(old) or old.read_bytes())
    for old, new in reversed(moves.items()):
        if not old.samefile(new):
            old.unlink()
