"""What the page's JavaScript does for the program. `static/main.js` makes it."""

from array import array
from typing import Protocol

from tilecade.play.platform import Tab


class Socket(Protocol):
    def send(self, data: bytes) -> None:
        """Send as soon as the connection is up."""

    def receive(self) -> "Received | None":
        """Take the oldest message that has come."""

    @property
    def state(self) -> str:
        """It is "open" from the start, and ends as "unanswered", "closed" or "foreign"."""

    def close(self) -> None: ...


class Received(Protocol):
    def to_bytes(self) -> bytes: ...


class Speakers(Protocol):
    """Sounds have numbers, so that each is sent once."""

    def load(self, number: int, samples: bytearray, rate: int) -> None: ...

    def play(self, number: int, gain: float) -> None: ...

    def loop(self, number: int, gain: float) -> None: ...

    def adjust(self, gain: float, paused: bool) -> None: ...

    def stop(self) -> None: ...


class Errand(Protocol):
    """A worker that has been asked a question."""

    def reply(self) -> Received | None:
        """It is empty if the worker has failed or was cancelled."""

    def cancel(self) -> None: ...


class Browser(Protocol):
    @property
    def address(self) -> str:
        """The page's URL."""

    @property
    def tab(self) -> Tab: ...

    @property
    def speakers(self) -> Speakers: ...

    def paint(self, commands: "array[int]", pixels: bytearray) -> None:
        """Carry out a `drawing.canvas.DrawList`."""

    def show(self, part: str, description: str) -> None:
        """Bring a part of the page into line with its description, which is JSON."""

    def connect(self, url: str) -> Socket: ...

    def compute(self, question: bytes) -> Errand:
        """Start a worker, which passes this to `workers.answer`."""

    def pick(self, suffixes: str) -> None:
        """Open the file picker."""

    def download(self, name: str, data: bytes) -> None: ...
