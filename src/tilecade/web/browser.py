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


class Browser(Protocol):
    @property
    def address(self) -> str:
        """The page's URL."""

    @property
    def tab(self) -> Tab: ...

    def paint(self, commands: "array[int]", pixels: bytearray) -> None:
        """Carry out a `drawing.canvas.DrawList`."""

    def show(self, part: str, description: str) -> None:
        """Bring a part of the page into line with its description, which is JSON."""

    def connect(self, url: str) -> Socket: ...
