"""What is kept of unfinished work on a level: a half-played try, and the route room's states."""

from threading import Lock
from typing import Annotated, Any, Generic, TypeVar

import msgspec

from tilecade.chips.engine.codes import LAST_TICK
from tilecade.chips.model.level import Level, Ruleset
from tilecade.paths import data_dir
from tilecade.store.database.progress import fingerprint
from tilecade.store.files import StoreError, saving, set_aside, write_atomically
from tilecade.store.originals import contents_of

_VERSION = 1
_Tick = Annotated[int, msgspec.Meta(ge=0, le=LAST_TICK)]
_Move = Annotated[int, msgspec.Meta(ge=0, le=511)]
_Start = tuple[  # the seed, the stepping and the force direction
    Annotated[int, msgspec.Meta(ge=0, le=0xFFFFFFFF)],
    Annotated[int, msgspec.Meta(ge=0, le=7)],
    Annotated[int, msgspec.Meta(ge=0, le=3)],
]
T = TypeVar("T")


class SavedTry(msgspec.Struct, frozen=True):
    start: _Start
    moves: tuple[tuple[_Tick, _Move], ...]
    tick: _Tick
    assisted: bool


class SavedState(msgspec.Struct, frozen=True):
    start: _Start
    turns: tuple[_Move, ...]
    position: _Tick
    clock: _Tick  # at that position


class _File(msgspec.Struct):
    version: int
    saved: Any = None


class LevelFile(Generic[T]):
    """Named values for one level and ruleset. Changes are noted at once, and written by `flush`."""

    def __init__(self, folder: str, kind: type[T], level: Level, ruleset: Ruleset) -> None:
        self._path = data_dir() / folder / f"{fingerprint(level)}-{ruleset.value}.json"
        self._kind = kind
        self._unwritten: dict[str, T | None] = {}
        self._writing = Lock()

    @property
    def has_changes(self) -> bool:
        return bool(self._unwritten)

    def read(self) -> dict[str, T]:
        """May raise StoreError."""
        if not (data := contents_of(self._path)):
            return {}
        try:
            file = msgspec.json.decode(data, type=_File)
            if file.version > _VERSION:
                raise StoreError(f"{self._path} is from a newer tilecade, and is left alone")
            saved = msgspec.convert(file.saved, dict[str, Any])
            return {name: msgspec.convert(each, self._kind) for name, each in saved.items()}
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            aside = set_aside(self._path)
            raise StoreError(f"{self._path} is damaged, and is kept as {aside.name}") from error

    def note(self, name: str, value: T | None) -> None:
        """None removes it."""
        self._unwritten[name] = value

    def flush(self) -> None:
        """Any thread may call it. Other names stay as another program left them.

        May raise StoreError, and then the changes wait for the next call.
        """
        with self._writing:
            if not (changes := self._unwritten.copy()):
                return
            with saving(self._path):
                merged = {**self.read(), **changes}
                if saved := {name: value for name, value in merged.items() if value is not None}:
                    write_atomically(self._path, msgspec.json.encode(_File(_VERSION, saved)))
                else:
                    self._path.unlink(missing_ok=True)
            for name, value in changes.items():
                if self._unwritten[name] is value:
                    del self._unwritten[name]


def tries_of(level: Level, ruleset: Ruleset) -> LevelFile[SavedTry]:
    return LevelFile("unfinished", SavedTry, level, ruleset)


def states_of(level: Level, ruleset: Ruleset) -> LevelFile[SavedState]:
    return LevelFile("route-states", SavedState, level, ruleset)
