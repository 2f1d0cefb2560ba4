"""A published pack. An address that ends in "#level=3" opens that level."""

from urllib.parse import parse_qs, urlsplit

from tilecade.chips.formats.files import open_pack
from tilecade.play.app import App
from tilecade.play.chips.menus.levels import LevelsMenu
from tilecade.play.chips.pack_level import PackLevel, open_level
from tilecade.play.chips.playthrough import Playthrough
from tilecade.text import shortened
from tilecade.web.ways import Plan


class WayIn:
    def __init__(self, app: App, plan: Plan) -> None:
        self._app = app
        self._pack = open_pack(plan["pack"])

    def open(self, address: str | None) -> None:
        playthrough = Playthrough.resumed(self._app, self._pack)
        self._app.push(LevelsMenu(playthrough))
        parts = urlsplit(address or "")
        for wanted in parse_qs(parts.fragment or parts.query).get("level", [])[:1]:
            numbers = [str(level.number) for level in self._pack.levels]
            if wanted in numbers:
                open_level(playthrough, numbers.index(wanted))
            else:
                self._app.notify(f"This pack has no level {shortened(wanted, 12)}.")

    def fragment(self) -> str:
        playing = (each for each in self._app.screens if isinstance(each, PackLevel))
        return next((f"level={self._pack.levels[each.index].number}" for each in playing), "")
