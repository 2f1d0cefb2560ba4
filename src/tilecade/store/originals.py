"""Replacing a user's file, with the old one kept beside it.

What a command wrote itself, and nobody has changed since, is kept as NAME.earlier-N. All else is
kept as NAME.kept-N. The two are limited apart, so a script cannot push out a person's work.
"""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

from tilecade.store.files import StoreError, cause, real_path, saving, write_atomically

_KEPT, _EARLIER = "kept", "earlier"
_LATEST_COPIES = 4  # of each kind, besides the first that was kept

_last_written: dict[Path, bytes] = {}


def contents_of(path: Path) -> bytes:
    """Return nothing where there is no file yet. May raise StoreError."""
    try:
        return path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise StoreError(f"cannot read {path}: {cause(error)}") from error


def replace_file(
    path: Path, data: bytes, why: str = "was replaced", *, is_output: bool = True
) -> list[str]:
    """Write `data`. If that loses other contents, keep them, and return a note that says where.

    Pass `is_output=False` for work that no command could make again. May raise StoreError.
    """
    notes = []
    with saving(path):
        real = real_path(path)
        old, copy = contents_of(path), _copy_dated_as(real)
        if old and old != data:
            copy = _keep(real, old, _EARLIER if copy else _KEPT)
            notes.append(f"{path.name} {why}; the old one is kept as {_seen_from(path, copy)}")
        write_atomically(path, data)
        with suppress(OSError):  # the file is saved, and at worst there is a copy too many
            if copy:
                _date_now(copy, *[real] * is_output)
                _prune(real)
    return notes


def rewrite_file(path: Path, data: bytes) -> list[str]:
    """As `replace_file`, but with no copy of what this process last wrote there."""
    with saving(path):
        if _last_written.get(path) == contents_of(path):
            write_atomically(path, data)
            notes = []
        else:
            notes = replace_file(path, data)
    _last_written[path] = data
    return notes


def _keep(path: Path, old: bytes, kind: str) -> Path:
    for copy in [*_copies(path, _KEPT).values(), *_copies(path, kind).values()]:
        with suppress(OSError):
            if copy.stat().st_size == len(old) and copy.read_bytes() == old:
                return copy
    number = max(_copies(path, kind), default=0) + 1
    copy = path.with_name(f"{path.name}.{kind}-{number}")
    write_atomically(copy, old, like=path)
    return copy


def _copies(path: Path, kind: str) -> dict[int, Path]:
    pattern = re.compile(rf"{re.escape(path.name)}\.{kind}-([1-9][0-9]*)", re.IGNORECASE)
    matches = (pattern.fullmatch(other.name) for other in path.parent.iterdir())
    return {int(match[1]): path.with_name(match[0]) for match in matches if match}


def _date_now(*paths: Path) -> None:
    """Output gets the very date of the copy that made way for it, which any later change undoes."""
    now = time.time_ns()
    for path in paths:
        os.utime(path, ns=(now, now))


def _copy_dated_as(path: Path) -> Path | None:
    with suppress(OSError):
        for copy in [*_copies(path, _KEPT).values(), *_copies(path, _EARLIER).values()]:
            if _date(copy) == _date(path):
                return copy
    return None


def _prune(path: Path) -> None:
    kept = _copies(path, _KEPT)
    kept.pop(min(kept, default=0), None)
    for copies in (kept, _copies(path, _EARLIER)):
        by_age = sorted(copies, key=lambda number: (_date(copies[number]), number))
        for number in by_age[:-_LATEST_COPIES]:
            copies[number].unlink()


def _date(path: Path) -> int:
    return path.stat().st_mtime_ns


def _seen_from(path: Path, copy: Path) -> str:
    """A link's file may be in another folder, and the copy with it."""
    return copy.name if copy.parent == real_path(path.parent) else str(copy)
