"""Opening a pack to edit it, and saving it with nothing lost."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tilecade.chips.errors import FormatError
from tilecade.chips.formats.dac import decode_dac, is_dac
from tilecade.chips.formats.dat import MAGICS, decode_dat, encode_dat
from tilecade.chips.formats.files import find_dat, open_pack
from tilecade.chips.formats.text import decode_text, encode_text
from tilecade.chips.level import Level
from tilecade.chips.pack import Pack, Story
from tilecade.store.companions import read_dac_bytes
from tilecade.store.files import write_atomically
from tilecade.store.kept_runs import load_kept_runs, save_kept_runs
from tilecade.store.originals import contents_of, replace_file

_TEXT_SUFFIX = ".toml"
_DAT_SUFFIXES = (".dat", ".ccl")
_LEVEL_HEADING = re.compile(rb"^(?=\[\[level\]\])", re.MULTILINE)


def load_for_editing(path: Path) -> Pack:
    """Open a pack with its kept runs as its solutions. May raise FormatError.

    A DAC leads to its DAT, which then gives the pack its path and its ruleset.
    """
    pack = open_pack(path)
    try:
        start = read_dac_bytes(path)
    except OSError as error:
        raise FormatError(f"{path}: {error.strerror}") from error
    if start.startswith(tuple(MAGICS.values())):
        return load_kept_runs(pack, path)
    if is_dac(start):
        with suppress(FormatError):  # a pack as text may have a line that a DAC could have
            return load_for_editing(find_dat(path.parent, decode_dac(start)))
    return pack


def save_pack(pack: Pack, path: Path) -> list[str]:
    """Write a DAT or text, by extension, and return what the designer should be told.

    Raise FormatError, having written nothing, for what the format cannot hold. May raise
    StoreError. Each file is replaced wholly or not at all.
    """
    suffix = path.suffix.lower()
    if suffix not in (_TEXT_SUFFIX, *_DAT_SUFFIXES):
        raise FormatError(f"{path}: the name should end in .dat, .ccl or .toml")
    return _save_text(pack, path) if suffix == _TEXT_SUFFIX else _save_dat(pack, path)


def _save_dat(pack: Pack, path: Path) -> list[str]:
    data, old = encode_dat(pack), contents_of(path)
    old_levels: tuple[Level, ...] = ()
    is_understood = not old
    with suppress(FormatError):
        old_pack = decode_dat(old)
        old_levels = old_pack.levels
        is_understood = encode_dat(old_pack) == old and not any(lv.damage for lv in old_levels)
    notes = _write(path, data, old, "" if is_understood else "could not all be read")
    if pack.story not in (Story(), _story_beside(path)):
        notes.append("a DAT has no place for the story, and no CCX file is written or changed")
    return notes + save_kept_runs(pack, path, old_levels)


def _story_beside(path: Path) -> Story:
    try:
        return open_pack(path).story
    except FormatError:
        return Story()


def _save_text(pack: Pack, path: Path) -> list[str]:
    """The text of a level that is unchanged is kept, with its comments and its layout."""
    if pack.path and pack.name == pack.path.stem:  # it goes on being named after its file
        pack = replace(pack, name="")
    plain, old = encode_text(pack), contents_of(path)
    as_written = _as_written(old)
    sections = _sections(plain)
    data = _joined([as_written.get(section.strip(), section) for section in sections])
    if not _means_the_same(data, plain):
        data, sections = plain, []
    kept = {section.strip() for section in sections}
    reworded = [tidy for tidy, own in as_written.items() if own.strip() != tidy]
    if not as_written:
        return _write(path, data, old, "could not be rewritten as it was")
    why = "" if kept.issuperset(reworded) else "had comments or a layout of its own"
    return _write(path, data, old, why)


def _write(path: Path, data: bytes, old: bytes, why_keep: str) -> list[str]:
    if data == old:
        return []
    if why_keep:
        return replace_file(path, data, why_keep, is_output=False)
    write_atomically(path, data)
    return []


def _as_written(text: bytes) -> dict[bytes, bytes]:
    """Map each section, as we would write it, to the same in the file."""
    try:
        tidy, own = _sections(encode_text(decode_text(text))), _sections(text)
    except FormatError:
        return {}
    return dict(zip(map(bytes.strip, tidy), own, strict=True)) if len(tidy) == len(own) else {}


def _sections(text: bytes) -> list[bytes]:
    """Return the pack's heading, and then each level."""
    return _LEVEL_HEADING.split(text)


def _joined(sections: list[bytes]) -> bytes:
    """What used to end the file may lack a line's end."""
    ended = [each if each.endswith(b"\n") or not each else each + b"\n" for each in sections[:-1]]
    return b"".join(ended + sections[-1:])


def _means_the_same(one: bytes, other: bytes) -> bool:
    try:
        return one == other or decode_text(one) == decode_text(other)
    except FormatError:
        return False
