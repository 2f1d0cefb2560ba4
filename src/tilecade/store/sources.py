"""Reading the packs in a file, a zip or a download into memory. No name in them is trusted."""

import io
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from tilecade.chips.errors import FormatError
from tilecade.chips.formats.dac import Dac, decode_dac, is_dac
from tilecade.chips.formats.dat import MAGICS
from tilecade.store.companions import (
    files_in,
    folded,
    group,
    may_be_part,
    nearest,
    read_dac_bytes,
)
from tilecade.store.files import cause

MOST_FILE_BYTES = 32 << 20
MOST_UNPACKED_BYTES = 64 << 20
MOST_MEMBERS = 2000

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
_ENCRYPTED = 0x1
_SAMPLE_BYTES = 1 << 16


@dataclass(frozen=True)
class Parcel:
    """What may be a pack."""

    label: str  # how a message names it
    file_name: PurePosixPath
    levels: bytes
    dac: Dac | None = None
    story: bytes | None = None


def parcels_from(source: str) -> list[Parcel]:
    """Return at least one. May raise FormatError or StoreError."""
    if "://" not in source:
        data = _read(Path(source))
        return (
            _unzipped(source, data)
            if data.startswith(_ZIP_STARTS)
            else [_local(Path(source), data)]
        )
    from tilecade.store.download import download  # slow to import

    name, data = download(source)
    if data.startswith(_ZIP_STARTS):
        return _unzipped(source, data)
    if _is_dac(_any_path(name), data):
        raise FormatError(f"{source}: a DAC holds no levels; add its DAT, or a zip of both")
    return [Parcel(source, _any_path(name), data)]


def _local(path: Path, data: bytes) -> Parcel:
    """Gather the companions from beside the file, or from Tile World's `sets` and `data`."""
    real = path.parent.resolve() / path.name
    folder = real.parent
    dac = None
    if _is_dac(_any_path(path.name), data):
        try:
            dac = decode_dac(data)
        except FormatError as error:
            raise FormatError(f"{path}: {error}") from error
        near = files_in(folder, folder / "data", folder.parent / "data")
        namesakes = [other for other in near if folded(other.name) == folded(dac.file)]
        if not namesakes:
            raise FormatError(
                f"{path}: its DAT, {dac.file}, is neither beside it nor in a data folder"
            )
        path = real = nearest(namesakes, real)
        data = _read(path)
    packs = group(files_in(real.parent, folder.parent / "sets"), read_dac_bytes)
    found = next((pack for pack in packs if pack.levels == real), None)
    if found and found.dac and not dac:
        dac = decode_dac(read_dac_bytes(found.dac))
    story = _read(found.story) if found and found.story else None
    return Parcel(str(path), _any_path(path.name), data, dac, story)


def _unzipped(source: str, data: bytes) -> list[Parcel]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = _members(archive)
    except FormatError as error:
        raise FormatError(f"{source}: {error}") from error
    except _ZIP_ERRORS as error:
        raise FormatError(f"{source}: the zip is damaged: {cause(error)}") from error
    parcels = [
        Parcel(
            f"{source}: {pack.levels}",
            pack.levels,
            files[pack.levels],
            decode_dac(files[pack.dac][:_SAMPLE_BYTES]) if pack.dac else None,
            files[pack.story] if pack.story else None,
        )
        for pack in group(files, files.__getitem__)
    ]
    if not parcels:
        raise FormatError(f"{source}: the zip holds no DAT, CCL or TOML file")
    return parcels


def _members(archive: zipfile.ZipFile) -> dict[PurePosixPath, bytes]:
    if len(archive.infolist()) > MOST_MEMBERS:
        raise FormatError(f"the zip has over {MOST_MEMBERS} files, the limit")
    files = {}
    room = MOST_UNPACKED_BYTES
    for member in archive.infolist():
        path = _any_path(member.filename)
        if not may_be_part(path) or member.is_dir():
            continue
        if member.flag_bits & _ENCRYPTED or member.compress_type not in _BOUNDED_METHODS:
            raise FormatError(f"{path} is encrypted or unusually compressed; unpack it first")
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
        if path.is_dir():
            raise FormatError(f"{path}: it is a folder, not a file")
        with path.open("rb") as file:
            data = file.read(MOST_FILE_BYTES + 1)
    except OSError as error:
        raise FormatError(f"{path}: {cause(error)}") from error
    if len(data) > MOST_FILE_BYTES:
        raise FormatError(f"{path}: it is larger than {MOST_FILE_BYTES >> 20} MB, the limit")
    return data
