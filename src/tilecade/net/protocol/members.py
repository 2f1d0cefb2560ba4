"""Who is in a room, and the messages that wait to be sent to them."""

from collections.abc import Iterable
from dataclasses import dataclass

from tilecade.net.protocol import limits
from tilecade.net.protocol.messages import Handling, Reply, encode

Connection = int  # the transport's own number for it


@dataclass(eq=False)
class Member:
    """One machine. It outlives a connection that breaks."""

    id: int
    token: str
    connection: Connection | None
    address: str
    last_heard: float
    bot: bool  # this and the handling are for the seats that it takes
    handling: Handling
    name: str = ""
    offline: bool = False  # its connection is broken, or silent
    returns: int = 0


class Outbox:
    def __init__(self) -> None:
        self.batch_frames = limits.BATCH_FRAMES  # of the matches that start now
        self._post: list[tuple[Connection, bytes | None]] = []

    def send(self, connections: Iterable[Connection | None], message: Reply) -> None:
        data = encode(message)
        self._post += [(each, data) for each in connections if each is not None]

    def close(self, connection: Connection | None, last_word: Reply | None = None) -> None:
        if last_word:
            self.send([connection], last_word)
        if connection is not None:
            self._post.append((connection, None))

    def take(self) -> list[tuple[Connection, bytes | None]]:
        """Return what to send on each connection, in order. None means: close it."""
        post, self._post = self._post, []
        return post
