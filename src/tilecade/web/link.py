"""A client's connection to its host, on the browser's WebSocket."""

from urllib.parse import urlsplit

from tilecade.web.browser import Browser, Socket

# A browser does not tell a page why a connection failed.
_ENDINGS = {
    "unanswered": "the host at {place} does not answer: check that you are on its network",
    "closed": "the host closed the connection",
    "foreign": "what answers at {place} is not a tilecade host",
}


class BrowserLink:
    """A `net.protocol.client.Link`."""

    def __init__(self, browser: Browser, url: str) -> None:
        self._browser = browser
        self._url = url
        self._socket: Socket | None = None

    def dial(self) -> None:
        self.close()
        self._socket = self._browser.connect(self._url)

    def send(self, data: bytes) -> None:
        if self._socket:
            self._socket.send(data)

    def poll(self) -> list[bytes | ConnectionError]:
        if not (socket := self._socket):
            return []
        items: list[bytes | ConnectionError] = []
        while (message := socket.receive()) is not None:
            items.append(message.to_bytes())
        if ending := _ENDINGS.get(socket.state):
            items.append(ConnectionError(ending.format(place=urlsplit(self._url).netloc)))
            self._socket = None
        return items

    def close(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket = None
