"""A screen that waits for slow work, so that the picture and the keys stay alive."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from tilecade.play.app import App
from tilecade.play.widgets.menu import Item, Menu, action, text

T = TypeVar("T")


class Task(Menu, Generic[T]):
    def __init__(
        self,
        app: App,
        title: str,
        work: Callable[[], T],
        done: Callable[[T], object],
        expected: tuple[type[Exception], ...],
    ) -> None:
        """The `expected` errors become notices."""
        super().__init__(app)
        self.title = title
        self._done = done
        self._expected = expected
        self._result: Future[T] = Future()
        # A daemon, so that work which hangs cannot keep the program from ending.
        threading.Thread(target=self._work, args=(work,), daemon=True).start()

    def items(self) -> list[Item]:
        return [text("One moment..."), text(), action("Stop waiting", self.back)]

    def tick(self) -> None:
        if self._result.done():
            self.app.pop()
            try:
                self._done(self._result.result())
            except self._expected as error:
                self.app.notify(str(error))

    def _work(self, work: Callable[[], T]) -> None:
        try:
            self._result.set_result(work())
        except Exception as error:
            self._result.set_exception(error)
