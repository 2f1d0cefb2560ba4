"""A client's connection to its host: a WebSocket, kept off the game's loop."""

import asyncio
import errno
import logging
import socket
import ssl
from collections import deque
from contextlib import suppress
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from tilecade.net.protocol import limits
from tilecade.net.transport.background import Background

# The library's debug log would show whole messages, and so the password.
SILENT = logging.Logger("websockets", logging.CRITICAL + 1)
_OPEN_SECONDS = limits.HOST_GONE_SECONDS - 1  # so that the cause is known before a client gives up
_CLOSE_SECONDS = 1.0


class SocketLink:
    """The `Link` of a real client."""

    def __init__(self, url: str) -> None:
        self.url = url
        self._connection: _Connection | None = None

    def dial(self) -> None:
        if self._connection:
            self._connection.hang_up(politely=False)
        self._connection = _Connection(self.url)

    def send(self, data: bytes) -> None:
        if self._connection:
            self._connection.send(data)

    def poll(self) -> list[bytes | ConnectionError]:
        return self._connection.poll() if self._connection else []

    def close(self) -> None:
        if self._connection:
            self._connection.hang_up(politely=True)
        self._connection = None


class _Connection:
    """One connection. Nothing of it reaches the next."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._unsent: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._unread: deque[bytes | ConnectionError] = deque()
        self._bytes_received = self._bytes_polled = 0  # one thread writes each
        self._polite = True
        self._background = Background(self._run)

    def send(self, data: bytes) -> None:
        self._background.call(lambda: self._unsent.put_nowait(data))

    def poll(self) -> list[bytes | ConnectionError]:
        items = [self._unread.popleft() for _ in range(len(self._unread))]
        self._bytes_polled += sum(len(item) for item in items if isinstance(item, bytes))
        return items

    def hang_up(self, politely: bool) -> None:
        self._polite = politely
        self._background.stop()

    async def _run(self, stopping: asyncio.Event) -> None:
        talking = asyncio.create_task(self._talk())
        talking.add_done_callback(lambda _: stopping.set())
        await stopping.wait()
        if self._polite:
            self._unsent.put_nowait(None)
            await asyncio.wait([talking], timeout=_CLOSE_SECONDS)

    async def _talk(self) -> None:
        try:
            # asyncio sets TCP_NODELAY on the connections that it makes.
            connection = await connect(
                self._url,
                proxy=None,
                compression=None,
                max_size=limits.MOST_REPLY_BYTES,
                max_queue=1,
                open_timeout=_OPEN_SECONDS,
                ping_interval=None,
                logger=SILENT,
            )
        except (OSError, ValueError, WebSocketException) as error:
            self._unread.append(ConnectionError(_why_not(error, self._url)))
            return
        writing = asyncio.create_task(self._write(connection))
        try:
            self._unread.append(ConnectionError(await self._read(connection)))
        finally:
            writing.cancel()
            connection.transport.abort()

    async def _write(self, connection: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            while (data := await self._unsent.get()) is not None:
                await connection.send(data)
            await connection.close()

    async def _read(self, connection: ClientConnection) -> str:
        """Return why there is no more."""
        with suppress(ConnectionClosed):
            async for data in connection:
                if isinstance(data, str):
                    return "what answers there is not a tilecade host"
                self._unread.append(data)
                self._bytes_received += len(data)
                while self._bytes_received - self._bytes_polled > limits.MOST_REPLY_BYTES:
                    await asyncio.sleep(limits.TICK_SECONDS)
        return "the host closed the connection"


def _why_not(error: Exception, url: str) -> str:
    scheme, place, *_ = urlsplit(url)
    match error:
        case socket.gaierror():
            return f"no machine is known as {place}: check the address"
        case ssl.SSLCertVerificationError():
            return f"the certificate of {place} is not trusted: {error.verify_message}"
        case ssl.SSLError() | ConnectionResetError() if scheme == "wss":
            return f"{place} does not speak TLS: try ws:// for wss://"
        case OSError(errno=errno.ENETUNREACH | errno.ENETDOWN):
            return f"there is no network that reaches {place}"
        case OSError():
            return f"nothing answers at {place}: check the address and the host's firewall"
        case InvalidStatus():
            return f"{place} answers HTTP {error.response.status_code}, not as a tilecade host"
    return f"what answers at {place} is not a tilecade host"
