"""Keeping a copy of a file whose contents a save would not carry over."""

import os
from itertools import count
from pathlib import Path

from tilecade.store.files import StoreError, cause, write_atomically


def contents_of(path: Path) -> bytes:
    """Return nothing where there is no file yet. May raise StoreError."""
    try:
        return path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise StoreError(f"cannot read {path}: {cause(error)}") from error


def keep_original(path: Path, data: bytes, why: str) -> str:
    """Write `data` to the first free NAME.original-N, and return a note that says so."""
    names = (path.with_name(f"{path.name}.original-{number}") for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    write_atomically(copy, data)
    return f"{path.name} {why}, so it is kept as {copy.name}"
