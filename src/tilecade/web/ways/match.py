"""The match of the host that served the page."""

from urllib.parse import urljoin

from tilecade.net.address import fragment_of, room_in
from tilecade.play.app import App
from tilecade.play.network.guest import GuestMenu
from tilecade.web.ways import Plan


class WayIn:
    def __init__(self, app: App, plan: Plan) -> None:
        self._app = app
        self._menu: GuestMenu | None = None

    def open(self, address: str | None) -> None:
        app = self._app
        if address and app.platform.tab:
            url = "ws" + urljoin(address, ".").removeprefix("http")
            self._menu = GuestMenu(app, app.platform.tab, url, room_in(address))
        assert self._menu is not None
        app.push(self._menu)
        if address:
            self._menu.come_back()

    def fragment(self) -> str:
        return fragment_of(self._menu.room if self._menu else "")
