"""Opening a pack to edit it, and saving it with nothing lost."""

import hashlib
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tilecade.chips.errors import FormatError
from tilecade.chips.formats.dac import decode_dac, is_dac
from tilecade.chips.formats.dat import MAGICS, decode_dat, encode_dat
from tilecade.chips.formats.files import find_dat, open_pack
from tilecade.chips.model.level import Level
from tilecade.chips.model.pack import Pack
from tilecade.store.editing.beside_dat import ccx_of, dacs_of, save_dacs, save_story
from tilecade.store.editing.kept_runs import load_kept_runs, run_files, save_kept_runs
from tilecade.store.editing.text_layout import laid_out_as
from tilecade.store.files import real_path, saving, write_atomically
from tilecade.store.originals import contents_of, replace_file
from tilecade.store.packs.companions import read_dac_bytes

_TEXT_SUFFIX = ".toml"
_DAT_SUFFIXES = (".dat", ".ccl")
_SUFFIXES = (_TEXT_SUFFIX, *_DAT_SUFFIXES)
_REPLACED = "was replaced"


Digests = frozenset[bytes]  # of the name and contents of each of a pack's files


def load_for_editing(path: Path) -> Pack:
    """Open a pack with its kept runs, old ones too, as its solutions. May raise FormatError."""
    pack = open_pack(path)
    dat = dat_of(path)
    if dat and path.suffix.lower() in _SUFFIXES:  # a DAC so named could not be saved through
        pack = replace(pack, path=dat)
    return load_kept_runs(pack, dat, with_retired=True) if dat else pack


def with_kept_runs(pack: Pack) -> Pack:
    """Add the winning runs that lie beside the pack's DAT, if it has one."""
    dat = pack.path and dat_of(pack.path)
    return load_kept_runs(pack, dat, with_retired=False) if dat else pack


def dat_of(path: Path) -> Path | None:
    """Return the file itself if it is a DAT, or the DAT that it names if it is a DAC."""
    with suppress(OSError, FormatError):  # a pack as text may have a line that a DAC could have
        start = read_dac_bytes(path) if path.is_file() else b""
        if start.startswith(tuple(MAGICS.values())):
            return path
        if is_dac(start):
            return find_dat(path.parent, decode_dac(start))
    return None


def holds_levels_of(path: Path, pack_file: Path) -> bool:
    """Say whether `path` is, by whatever link or spelling, `pack_file` or the DAT that it names."""
    try:
        return path.samefile(pack_file) or path.samefile(dat_of(pack_file) or pack_file)
    except OSError:
        return False


def digests_of(path: Path) -> Digests:
    """Note how the pack's files are now, for `changed_since`. May raise StoreError."""
    return frozenset(_digests(path).values())


def digest_of(file: Path, data: bytes) -> bytes:
    return hashlib.sha256(os.fsencode(real_path(file).name) + b"\0" + data).digest()


def is_text(path: Path) -> bool:
    return path.suffix.lower() == _TEXT_SUFFIX


def changed_since(path: Path, seen: Digests) -> list[Path]:
    """Return the pack's files that are new or different. One that is gone has nothing to lose."""
    return [file for file, digest in _digests(path).items() if digest not in seen]


def levels_file(path: Path) -> Path:
    """Return the file that saving to `path` puts the levels in: for a DAC, that is its DAT."""
    return path if path.suffix.lower() in _SUFFIXES else dat_of(path) or path


def save_pack(pack: Pack, path: Path, *, keep_old: bool = False) -> list[str]:
    """Write a DAT or text, by extension, and return what the designer should be told.

    `path` may also be a DAC that exists. Without `keep_old`, the old file is kept only if it has
    more in it than a pack. Raise FormatError, having written nothing, for what the format cannot
    hold. May raise StoreError. Each file is replaced wholly or not at all.
    """
    target = levels_file(path)
    if is_text(target):
        with saving(path):
            return _save_text(pack, path, keep_old)
    if target.suffix.lower() not in _DAT_SUFFIXES:
        raise FormatError(f"{target}: the name should end in .dat, .ccl or .toml")
    return save_dat(pack, target, None if target == path else path, keep_old=keep_old)


def save_dat(
    pack: Pack, path: Path, dac: Path | None = None, *, keep_old: bool, is_output: bool = False
) -> list[str]:
    """Write the DAT, and beside it all that a DAT has no place for."""
    data = encode_dat(pack)
    with saving(path):
        old, why = contents_of(path), "could not all be read"
        old_levels: tuple[Level, ...] = ()
        with suppress(FormatError):
            old_pack = decode_dat(old)
            old_levels = old_pack.levels
            if encode_dat(old_pack) == old and not any(level.damage for level in old_levels):
                why = _REPLACED if keep_old else ""
            if dac and decode_dac(contents_of(dac)).ruleset:  # which overrides the DAT's
                data = encode_dat(replace(pack, ruleset=old_pack.ruleset))
        notes = replace_file(path, data) if is_output else _write(path, data, old, why)
        notes += save_story(pack, path, old_levels) + save_dacs(pack, path, old_levels, dac)
    return notes + save_kept_runs(pack, path, old_levels)


def _digests(path: Path) -> dict[Path, bytes]:
    files = [path]
    if (dat := levels_file(path)).suffix.lower() in _DAT_SUFFIXES:
        files += [dat, ccx_of(dat), *dacs_of(dat), *run_files(dat)]
    contents = {real_path(file): contents_of(file) for file in files}
    return {file: digest_of(file, data) for file, data in contents.items() if data}


def _save_text(pack: Pack, path: Path, keep_old: bool) -> list[str]:
    """Under another name too, the pack keeps the comments and layout of its own file."""
    if pack.path and pack.name == pack.path.stem:  # it goes on being named after its file
        pack = replace(pack, name="")
    old = contents_of(path)
    model = contents_of(pack.path) if keep_old and pack.path and is_text(pack.path) else old
    data, loss = laid_out_as(model, pack)
    return _write(path, data, old, _REPLACED if keep_old else loss)


def _write(path: Path, data: bytes, old: bytes, why_keep: str) -> list[str]:
    if data == old:
        return []
    if why_keep:
        return replace_file(path, data, why_keep, is_output=False)
    write_atomically(path, data)
    return []
