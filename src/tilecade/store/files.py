"""File operations that survive a crash, a full disk and a second copy of the program."""

import errno
import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tilecade.text import printable

if TYPE_CHECKING:
    from filelock import BaseFileLock

LOCK_TIMEOUT = 5.0  # seconds
_IS_ALONE = sys.platform == "emscripten"  # no other program can reach a page's files
_LOCK_POLL = 0.002  # seconds
_RENAME_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)  # seconds
_ABANDONED_AFTER = 3600  # seconds; a temporary file this old belongs to a save that was killed


class StoreError(Exception):
    """Something cannot be read or saved. The message is one line: the file and the cause."""


def cause(error: Exception) -> str:
    """Why an operation failed, without error numbers or temporary names."""
    return printable(getattr(error, "strerror", None) or str(error))


def real_path(path: Path) -> Path:
    """Follow symbolic links. Unlike `Path.resolve`, leave a loop for the next use to report."""
    return Path(os.path.realpath(path))


def write_atomically(path: Path, data: bytes, like: Path | None = None) -> None:
    """Replace the file's contents wholly or not at all, making its folder if need be.

    It keeps its permissions, or gets those of `like`.
    """
    try:
        _replace(real_path(path), data, like)
    except OSError as error:
        raise StoreError(f"cannot save {path}: {cause(error)}") from error


def set_aside(path: Path) -> Path:
    """Rename an unreadable file to the first free NAME.damaged-N, and return that."""
    number = 1
    try:
        while not _create_new(aside := path.with_name(f"{path.name}.damaged-{number}")):
            number += 1
        try:
            _rename(path, aside)
        except OSError:
            aside.unlink()
            raise
    except OSError as error:
        raise StoreError(f"cannot set {path} aside: {cause(error)}") from error
    return aside


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Take turns at changing `path` with other copies of the program. May raise OSError.

    The system drops the lock when its holder dies, so it is never stale.
    """
    _make_folder(path.parent)
    with nullcontext() if _IS_ALONE else _holding(lock_at(_lock_file(path))):
        yield


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """As `locked`, for a file in a user's folder: it leaves no lock file there, and can be nested.

    An OSError, also from within, becomes a StoreError.
    """
    try:
        _mode_to_keep(real := real_path(path))
        if _IS_ALONE:
            yield
            return
        with _holding(lock := lock_at(_lock_file(real), reentrant=True)):
            try:
                yield
            finally:
                # filelock starts afresh if the file that it has locked is gone. Windows refuses
                # this removal, and there filelock does it on release.
                if lock.lock_counter == 1:
                    with suppress(OSError):
                        _lock_file(real).unlink()
    except OSError as error:
        raise StoreError(f"cannot save {path}: {cause(error)}") from error


def lock_at(file: Path, *, reentrant: bool = False) -> "BaseFileLock":
    from filelock import FileLock  # takes 30 ms, and most runs lock nothing

    _make_folder(file.parent)
    return FileLock(file, is_singleton=reentrant)


def _lock_file(path: Path) -> Path:
    return path.with_name(f".{path.name}.lock")


@contextmanager
def _holding(lock: "BaseFileLock") -> Iterator[None]:
    try:
        held = lock.acquire(LOCK_TIMEOUT, _LOCK_POLL)
    except TimeoutError:
        raise TimeoutError("another copy of tilecade has it locked") from None
    with held:
        yield


def _rename(source: Path, target: Path) -> None:
    """Windows refuses while a virus scanner or an indexer has either file open."""
    for pause in _RENAME_PAUSES:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def _create_new(path: Path) -> bool:
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise NotADirectoryError(errno.ENOTDIR, f"{folder} is not a folder") from None


def _replace(path: Path, data: bytes, like: Path | None) -> None:
    _make_folder(path.parent)
    mode = _mode_to_keep(like or path)
    _remove_old_temporaries(path)
    temporary = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            if mode is not None:
                temporary.chmod(mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _rename(temporary, path)
    finally:
        with suppress(OSError):
            temporary.unlink()
    _flush_folder(path.parent)


def _mode_to_keep(path: Path) -> int | None:
    """A rename would replace anything at all, so refuse here what is not ours to replace."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError("it is not an ordinary file")
    if not (mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError("it is read-only")
    return stat.S_IMODE(mode)


def _remove_old_temporaries(path: Path) -> None:
    with suppress(OSError):
        for other in path.parent.glob(".*.????????.tmp"):
            is_ours = other.name.startswith(f".{path.name}.")
            if is_ours and time.time() - other.stat().st_mtime > _ABANDONED_AFTER:
                other.unlink()


def _flush_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some file systems cannot
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
