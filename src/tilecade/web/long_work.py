"""Long work in a page, which has no threads: in a worker, or else between two frames."""

import pickle
from collections.abc import Callable
from typing import Generic, TypeVar

from tilecade.play.platform import Job, WorkError
from tilecade.web.browser import Browser, Errand
from tilecade.workers import result_in

T = TypeVar("T")

_FRAMES_TO_SAY_SO = 3


class PageWork:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser

    def run(self, function: Callable[[], T]) -> Job[T]:
        return _Deferred(function)

    def compute(self, function: Callable[[], T]) -> Job[T]:
        return _Sent(self._browser.compute(pickle.dumps(function)))


class _Deferred(Generic[T]):
    """It needs the page's files, so the page waits for it, once it has shown why."""

    def __init__(self, function: Callable[[], T]) -> None:
        self._function = function
        self._frames = 0

    def done(self) -> bool:
        self._frames += 1
        return self._frames > _FRAMES_TO_SAY_SO

    def result(self) -> T:
        return self._function()

    def cancel(self) -> None:
        """It has not begun."""


class _Sent(Generic[T]):
    def __init__(self, errand: Errand) -> None:
        self._errand = errand

    def done(self) -> bool:
        return self._errand.reply() is not None

    def result(self) -> T:
        if (received := self._errand.reply()) is None or not (reply := received.to_bytes()):
            raise WorkError
        result: T = result_in(reply)
        return result

    def cancel(self) -> None:
        self._errand.cancel()
