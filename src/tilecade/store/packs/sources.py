"""Reading the packs in a file, a zip or a download into memory. No name in them is trusted."""

import io
import os
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from tilecade.chips.errors import FormatError
from tilecade.chips.formats.dac import Dac, decode_dac, is_dac
from tilecade.chips.formats.dat import MAGICS
from tilecade.chips.formats.files import MOST_PACK_BYTES, find_dat
from tilecade.store.files import cause
from tilecade.store.packs.companions import (
    LEVEL_SUFFIXES,
    files_in,
    folded,
    group,
    may_be_part,
    read_dac_bytes,
)
from tilecade.textfiles.limits import read_limited

Download = Callable[[str], tuple[str, bytes]]  # from a URL to the file's name and contents

MOST_FILE_BYTES = 32 << 20
MOST_UNPACKED_BYTES = 64 << 20
MOST_MEMBERS = 2000
MOST_IN_A_FOLDER = 5000

_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    ValueError,
    OverflowError,
)
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile unpacks others unchecked
_SEQUEL_SUFFIXES = (".c2m", ".c2g")
_ENCRYPTED = 0x1
_SAMPLE_BYTES = 1 << 16


@dataclass(frozen=True)
class Candidate:
    """Files that may be a pack, and have not been opened yet."""

    file_name: PurePosixPath
    levels: bytes
    dacs: tuple[tuple[str, Dac], ...] = ()  # each with its name, less the suffix
    story: bytes | None = None


@dataclass
class Contents:
    """What a file, zip or download holds. Each file has the name that messages give it."""

    candidates: dict[str, Candidate] = field(default_factory=dict)
    runs: dict[str, bytes] = field(default_factory=dict)  # TWS files
    left_out: list[str] = field(default_factory=list)  # each a name and why
    archive: str = ""  # the source, if it is a zip
    has_sequel_levels: bool = False

    def refusal(self, faults: list[str]) -> FormatError:
        """Say why it is of no use, given the fault of every candidate."""
        if self.has_sequel_levels:
            why = "it is a zip of Chip's Challenge 2 levels, which tilecade does not play"
        elif faults:
            why = faults[0]
        else:
            why = "; ".join(["the zip holds no DAT, CCL or TOML file to use", *self.left_out[:1]])
        return FormatError(f"{self.archive}: {why}" if self.archive else why)


def read_source(source: str, download: Download | None) -> Contents:
    """May raise FormatError or StoreError."""
    if "://" not in source:
        data = _read(Path(source))
        return (
            _unzipped(source, data) if data.startswith(_ZIP_STARTS) else _local(Path(source), data)
        )
    if download is None:
        raise FormatError(f"{source}: nothing can be downloaded here; add a file instead")
    name, data = download(source)
    if data.startswith(_ZIP_STARTS):
        return _unzipped(source, data)
    if _is_dac(_any_path(name), data):
        raise FormatError(f"{source}: a DAC holds no levels; add its DAT, or a zip of both")
    return Contents({source: Candidate(_any_path(name), data)})


def pack_files_in(folder: Path) -> list[Path]:
    """Return the levels and zips in it and beneath it, hidden ones apart. May raise FormatError."""
    found, seen = [], 0
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        if (seen := seen + len(folders) + len(names)) > MOST_IN_A_FOLDER:
            raise FormatError(f"{folder}: it holds over {MOST_IN_A_FOLDER:,} files, the limit")
        found += [Path(parent, name) for name in sorted(names) if not name.startswith(".")]
    suffixes = (*LEVEL_SUFFIXES, ".zip")
    return [path for path in found if path.suffix.lower() in suffixes and path.is_file()]


def _local(path: Path, data: bytes) -> Contents:
    """Gather the companions from beside the file, or from Tile World's `sets` and `data`."""
    folder = path.parent.resolve()
    dacs: tuple[tuple[str, Dac], ...] = ()
    if _is_dac(_any_path(path.name), data):
        try:
            dacs = ((path.stem, chosen := decode_dac(data)),)
            path = find_dat(path.parent, chosen)
        except FormatError as error:
            raise FormatError(f"{path}: {error}") from error
        data = _read(path)
    real = path.parent.resolve() / path.name
    near = files_in(*dict.fromkeys([real.parent, folder, folder.parent / "sets"]))
    found = next((pack for pack in group(near, read_dac_bytes) if pack.levels == real), None)
    if found and not dacs:
        dacs = tuple((dac_path.stem, dac) for dac_path, dac in found.dacs.items())
    story = _read(found.story) if found and found.story else None
    contents = Contents({str(path): Candidate(_any_path(path.name), data, dacs, story)})
    stems, endings = (path.stem, *dict(dacs)), ("", "-ms", "-lynx", ".dac", path.suffix)
    names = {folded(f"{stem}{ending}.tws") for stem in stems for ending in endings}
    for tws in (other for other in near if folded(other.name) in names):
        try:
            contents.runs[str(tws)] = _read(tws)
        except FormatError as error:
            contents.left_out.append(str(error))
    return contents


def _unzipped(source: str, data: bytes) -> Contents:
    contents = Contents(archive=source)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = _members(archive, contents)
    except FormatError as error:
        raise FormatError(f"{source}: {error}") from error
    except _ZIP_ERRORS as error:
        raise FormatError(f"{source}: the zip is damaged: {cause(error)}") from error
    used: set[PurePosixPath | None] = set()
    for pack in group(files, files.__getitem__):
        dacs = tuple((path.stem, dac) for path, dac in pack.dacs.items())
        story = files[pack.story] if pack.story else None
        contents.candidates[str(pack.levels)] = Candidate(
            pack.levels, files[pack.levels], dacs, story
        )
        used.update((pack.levels, *pack.dacs, pack.story))
    for path in (path for path in files if path not in used):
        if path.suffix.lower() == ".tws":
            contents.runs[str(path)] = files[path]
        else:
            contents.left_out.append(f"{path}: {_why_unused(path, files[path])}")
    return contents


def _why_unused(path: PurePosixPath, data: bytes) -> str:
    if path.suffix.lower() != ".dac":
        return "no DAT of its name is beside it"
    try:
        return f"its DAT, {decode_dac(data[:_SAMPLE_BYTES]).file}, is not in the zip"
    except FormatError as error:
        return str(error)


def _members(archive: zipfile.ZipFile, contents: Contents) -> dict[PurePosixPath, bytes]:
    """Read those that may be part of a pack, and note in `contents` what is passed over."""
    if len(archive.infolist()) > MOST_MEMBERS:
        raise FormatError(f"the zip has over {MOST_MEMBERS} files, the limit")
    files = {}
    room = MOST_UNPACKED_BYTES
    for member in archive.infolist():
        path = _any_path(member.filename)
        contents.has_sequel_levels |= path.suffix.lower() in _SEQUEL_SUFFIXES
        if not may_be_part(path) or member.is_dir():
            continue
        if member.flag_bits & _ENCRYPTED or member.compress_type not in _BOUNDED_METHODS:
            why = "it is encrypted or unusually compressed; unpack it first"
            contents.left_out.append(f"{path}: {why}")
        elif member.file_size > MOST_PACK_BYTES:
            why = f"it is larger than {MOST_PACK_BYTES >> 20} MB, the limit"
            contents.left_out.append(f"{path}: {why}")
        else:
            with archive.open(member) as file:
                files[path] = file.read(room + 1)
            room -= len(files[path])
        if room < 0:
            raise FormatError(f"it unpacks to over {MOST_UNPACKED_BYTES >> 20} MB, the limit")
    return files


def _is_dac(name: PurePosixPath, data: bytes) -> bool:
    holds_levels = data.startswith(tuple(MAGICS.values())) or name.suffix.lower() == ".toml"
    return not holds_levels and is_dac(data[:_SAMPLE_BYTES])


def _any_path(name: str) -> PurePosixPath:
    return PurePosixPath(name.replace("\\", "/"))


def _read(path: Path) -> bytes:
    try:
        return read_limited(path, MOST_FILE_BYTES)
    except OSError as error:
        raise FormatError(f"{path}: {cause(error)}") from error
