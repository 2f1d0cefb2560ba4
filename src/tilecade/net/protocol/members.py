"""Who is in a room, and the messages that wait to be sent to them."""

from collections.abc import Iterable
from dataclasses import dataclass

from tilecade.net.protocol.messages import Reply, encode

Connection = int  # the transport's own number for it


@dataclass(eq=False)
class Member:
    """One machine. It outlives a connection that breaks during a match."""

    id: int
    token: str
    connection: Connection | None
    last_heard: float
    returns: int = 0
    returned_at: float = float("-inf")
    vote: bool | None = None


class Outbox:
    def __init__(self) -> None:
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
