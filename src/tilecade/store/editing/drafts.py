"""The editor's unsaved work, kept so that it outlives a kill.

A draft's editor holds a lock on it. The system drops the lock when the editor dies, and that is
how a draft is known to be abandoned.
"""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

import msgspec
from filelock import BaseFileLock

from tilecade.chips.definitions.catalogue import CLASSIC, Definitions, read_definitions
from tilecade.chips.model.level import counting_if_all_needed
from tilecade.chips.model.pack import Pack
from tilecade.paths import data_dir
from tilecade.store.files import StoreError, cause, lock_at, set_aside, write_atomically
from tilecade.textfiles.mistakes import TextError

_VERSION = 2


class _Versioned(msgspec.Struct):
    version: int


class _Header(_Versioned, kw_only=True):
    path: bytes | None  # bytes, as a file's name need not be Unicode
    seen: frozenset[bytes] = frozenset()  # not in version 1


class _Contents(_Header):
    name: bytes
    pack: Pack
    chips_set: frozenset[int] = frozenset()  # indices of levels that do not count; since version 2
    definitions: str = ""  # of all its levels, as typed; likewise


class Draft:
    """The unsaved work of one editor. Nothing is written until the first `keep`."""

    def __init__(self, path: Path | None, seen: frozenset[bytes] = frozenset()) -> None:
        self.path = path  # of the pack's own file, if it has one yet
        self.seen = seen  # digests of the pack's files, as last opened or saved
        self._file = _folder() / f"{os.urandom(8).hex()}.draft"
        self._lock: BaseFileLock | None = None

    def keep(self, pack: Pack) -> None:
        """May raise StoreError, and then what was kept before is still there."""
        path = os.fsencode(self.path.absolute()) if self.path else None
        name = pack.name.encode(errors="surrogatepass")
        bare = replace(pack, name="", path=None, warnings=())
        chips_set = frozenset(at for at, level in enumerate(pack.levels) if not level.counts_chips)
        contents = _Contents(
            _VERSION, name, bare, chips_set, pack.definitions.text, path=path, seen=self.seen
        )
        try:
            data = msgspec.msgpack.encode(contents, enc_hook=_plain)
            if self._lock is None:
                lock = lock_at(_lock_of(self._file))
                lock.acquire(blocking=False)
                self._lock = lock
        except (OSError, OverflowError, UnicodeError) as error:
            raise StoreError(f"cannot save {self._file}: {cause(error)}") from error
        write_atomically(self._file, data)

    def discard(self) -> None:
        """The work is saved, or not wanted. The draft can be used again."""
        _remove(self._file)
        if self._lock:
            self._lock.release()
            self._lock = None
        _remove(_lock_of(self._file))


@dataclass(frozen=True)
class AbandonedDraft:
    path: Path | None  # of the pack's own file, if it had one
    time: datetime  # of the last `keep`, in local time
    seen: frozenset[bytes]
    _file: Path

    def pack(self) -> Pack:
        """May raise StoreError. The draft stays until it is discarded."""
        try:
            contents = msgspec.msgpack.decode(
                self._file.read_bytes(), type=_Contents, dec_hook=lambda *_: CLASSIC
            )
            definitions = read_definitions(contents.definitions)
            name = contents.name.decode(errors="surrogatepass")
        except OSError as error:
            raise StoreError(f"cannot read {self._file}: {cause(error)}") from error
        except (msgspec.DecodeError, UnicodeError, TextError) as error:
            raise StoreError(f"a draft is damaged, and kept as {set_aside(self._file)}") from error
        levels = tuple(
            level if at in contents.chips_set else counting_if_all_needed(level)
            for at, level in enumerate(contents.pack.levels)
        )
        levels = tuple(replace(level, definitions=definitions) for level in levels)
        return replace(contents.pack, levels=levels, name=name, path=self.path)

    def discard(self) -> None:
        _remove(self._file, _lock_of(self._file))


def abandoned_drafts() -> list[AbandonedDraft]:
    """Return those that no running editor holds, the newest first."""
    found = []
    with suppress(OSError):
        for file in _folder().glob("*.draft"):
            with suppress(OSError), lock_at(_lock_of(file)).acquire(blocking=False):
                header = _header_of(file.read_bytes())
                if header.version <= _VERSION:
                    path = Path(os.fsdecode(header.path)) if header.path else None
                    time = datetime.fromtimestamp(file.stat().st_mtime)
                    found.append(AbandonedDraft(path, time, header.seen, file))
    return sorted(found, key=lambda draft: draft.time, reverse=True)


def _plain(value: int | Definitions) -> int | None:
    """A count of chips is a subclass of int. Definitions are kept once, not with each level."""
    return int(value) if isinstance(value, int) else None


def _header_of(data: bytes) -> _Header:
    """A damaged draft is listed all the same, so that its loss does not go unsaid."""
    version = _VERSION
    with suppress(msgspec.DecodeError, UnicodeError):
        version = msgspec.msgpack.decode(data, type=_Versioned).version
        return msgspec.msgpack.decode(data, type=_Header)
    return _Header(version, path=None)


def _folder() -> Path:
    return data_dir() / "drafts"


def _lock_of(file: Path) -> Path:
    return file.with_suffix(".lock")


def _remove(*files: Path) -> None:
    for file in files:
        with suppress(OSError):  # at worst, the draft is offered once more
            file.unlink()
