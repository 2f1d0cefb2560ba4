"""A screen that waits for slow work, so that the picture and the keys stay alive."""

from collections.abc import Callable
from typing import Generic, TypeVar

from tilecade.play.app import App
from tilecade.play.platform import Job, WorkError
from tilecade.play.widgets.menu import Item, Menu, action, text

T = TypeVar("T")


class Task(Menu, Generic[T]):
    def __init__(
        self,
        app: App,
        title: str,
        job: Job[T],
        done: Callable[[T], object],
        expected: tuple[type[Exception], ...],
    ) -> None:
        """The `expected` errors become notices."""
        super().__init__(app)
        self.title = title
        self._done = done
        self._expected: tuple[type[Exception], ...] = (WorkError, *expected)
        self._job = job

    def items(self) -> list[Item]:
        return [text("One moment..."), text(), action("Stop waiting", self.back)]

    def close(self) -> None:
        self._job.cancel()

    def tick(self) -> None:
        if self._job.done():
            try:
                result = self._job.result()  # a page does the work only now
                self.app.leave(self)
                self._done(result)
            except self._expected as error:
                self.app.leave(self)
                self.app.notify(str(error))
