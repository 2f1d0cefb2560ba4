"""Both games, from the home menu."""

from tilecade.play.app import App
from tilecade.play.home import Home
from tilecade.web.ways import Plan


class WayIn:
    def __init__(self, app: App, plan: Plan) -> None:
        self._app = app

    def open(self, address: str | None) -> None:
        self._app.push(Home(self._app))

    def fragment(self) -> str:
        return ""
