"""The database of a page, which another tab may save to at the same moment.

`static/storage.js` copies the files to the browser's storage. If the other tab came first, its
database replaces this one, and what this tab had written meanwhile is written again.
"""

from typing import TypeVar

from tilecade.store.database.connection import Database, Work
from tilecade.store.files import StoreError

T = TypeVar("T")


class PageDatabase(Database):
    def __init__(self) -> None:
        super().__init__()
        self._unstored: list[Work[object]] = []

    def write(self, work: Work[T]) -> T:
        result = super().write(work)
        self._unstored.append(work)
        return result

    def write_again(self) -> None:
        for work in self._unstored:
            try:
                super().write(work)
            except StoreError as error:
                self.report(str(error))

    def count_unstored(self) -> int:
        return len(self._unstored)

    def note_stored(self, count: int) -> None:
        del self._unstored[:count]
