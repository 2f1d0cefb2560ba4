"""Keeping unfinished work on a level, so that leaving or a crash costs at most a second of it."""

from collections.abc import Callable
from typing import Generic, TypeVar

from tilecade.play.app import App
from tilecade.play.platform import Job
from tilecade.store.files import StoreError
from tilecade.store.level_files import LevelFile

T = TypeVar("T")

_PRESENT = ""  # the name of the work in hand
_FRAMES_BETWEEN_SAVES = 60


class Autosave(Generic[T]):
    def __init__(self, app: App, file: LevelFile[T], present: Callable[[], T | None]) -> None:
        """`present` gives the work in hand, or None if none is worth keeping."""
        self._app = app
        self._file = file
        self._present = present
        self._job: Job[None] | None = None
        self._frames = 0
        self.named: dict[str, T] = {}
        self._trying(lambda: self.named.update(file.read()))
        self.found = self._last = self.named.pop(_PRESENT, None)

    def put(self, name: str, value: T | None) -> None:
        """None removes it."""
        self.named.pop(name, None)
        if value is not None:
            self.named[name] = value
        self._file.note(name, value)
        self.save_now()

    def tick(self) -> None:
        self._frames += 1
        if self._job and self._job.done():
            self._trying(self._job.result)
            self._job = None
        elif not self._job and self._frames >= _FRAMES_BETWEEN_SAVES:
            self._frames = 0
            self._note_present()
            if self._file.has_changes:
                self._job = self._app.platform.long_work.run(self._file.flush)

    def save_now(self) -> None:
        self._note_present()
        self._trying(self._file.flush)

    def _note_present(self) -> None:
        if (present := self._present()) != self._last:
            self._last = present
            self._file.note(_PRESENT, present)

    def _trying(self, work: Callable[[], object]) -> None:
        try:
            work()
        except StoreError as error:
            if str(error) not in self._app.problems:
                self._app.report(str(error))
