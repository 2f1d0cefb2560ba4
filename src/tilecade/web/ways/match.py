"""The match of the host that served the page."""

from urllib.parse import urlsplit

from tilecade.play.app import App
from tilecade.play.network.join_options import JoinOptions
from tilecade.play.network.room import RoomScreen
from tilecade.web.ways import Plan


class WayIn:
    def __init__(self, app: App, plan: Plan) -> None:
        self._app = app
        self._url = ""

    def open(self, address: str | None) -> None:
        if address:
            parts = urlsplit(address)
            scheme = "wss" if parts.scheme == "https" else "ws"
            self._url = f"{scheme}://{parts.netloc}{parts.path}"
        self._app.push(RoomScreen(self._app, JoinOptions(), self._url))

    def fragment(self) -> str:
        return ""
