"""Putting packs into the player's folder, under names of our own making."""

import os
import re
import tempfile
import unicodedata
from pathlib import Path

from tilecade.chips.errors import FormatError
from tilecade.chips.formats.dac import Dac
from tilecade.chips.formats.files import open_pack
from tilecade.store.companions import files_in, folded, free_name, group, read_dac_bytes
from tilecade.store.files import StoreError, cause, locked, write_atomically
from tilecade.store.sources import Parcel

_LONGEST_NAME = 48  # in characters, each of up to four bytes
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\w|lpt\w) *(\.|$)", re.IGNORECASE)


def keep_packs(parcels: list[Parcel], folder: Path, reserved: str) -> list[Path]:
    """Keep them if every one opens, and return where their levels are."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for parcel in parcels:
            _check(parcel, folder)
        with locked(folder):
            return list(dict.fromkeys([_keep(parcel, folder, reserved) for parcel in parcels]))
    except OSError as error:
        raise StoreError(f"cannot save in {folder}: {cause(error)}") from error


def _check(parcel: Parcel, folder: Path) -> None:
    with tempfile.TemporaryDirectory(prefix=".", dir=folder) as trial:
        path = Path(trial, f"pack{_suffix(parcel)}")
        path.write_bytes(parcel.levels)
        _write_companions(parcel, path)
        try:
            open_pack(path.with_suffix(".dac") if parcel.dac else path, with_story=False)
        except FormatError as error:
            why = str(error).rpartition(f"{path}: ")[2]
            raise FormatError(f"{parcel.label}: {why}") from error


def _keep(parcel: Parcel, folder: Path, reserved: str) -> Path:
    """A pack that is there already gains only the companions that it lacks."""
    for twin in group(files_in(folder), read_dac_bytes):
        path = twin.levels
        if path.stat().st_size == len(parcel.levels) and path.read_bytes() == parcel.levels:
            _write_companions(parcel, path)
            return path
    taken = {reserved, *(folded(path.stem) for path in folder.iterdir())}
    path = folder / (free_name(_safe_name(parcel.file_name.stem), taken) + _suffix(parcel))
    write_atomically(path, parcel.levels)
    _write_companions(parcel, path)
    return path


def _write_companions(parcel: Parcel, levels: Path) -> None:
    dac = _dac_for(levels, parcel.dac) if parcel.dac else None
    for suffix, data in ((".dac", dac), (".ccx", parcel.story)):
        if data and not os.path.lexists(path := levels.with_suffix(suffix)):
            write_atomically(path, data)


def _dac_for(levels: Path, dac: Dac) -> bytes:
    lines = [
        f"file={levels.name}",
        f"ruleset={dac.ruleset.value}" if dac.ruleset else "",
        f"lastlevel={dac.last_level}" if dac.last_level else "",
        "" if dac.use_passwords else "usepasswords=n",
        "fixlynx=y" if dac.fix_lynx else "",
    ]
    return "".join(f"{line}\n" for line in lines if line).encode(errors="surrogateescape")


def _suffix(parcel: Parcel) -> str:
    return ".toml" if parcel.file_name.suffix.lower() == ".toml" else ".dat"


def _safe_name(name: str) -> str:
    """Return a name that no system takes for a path or a device, and no command for an option."""
    letters = re.sub(r"[^\w .,'()+&!-]", "_", unicodedata.normalize("NFC", name))
    name = letters[:_LONGEST_NAME].strip(" .-") or "pack"
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name
