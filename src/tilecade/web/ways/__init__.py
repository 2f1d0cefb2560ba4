"""The ways in: what a site opens with. Each is a module here, which the site's plan names."""

from collections.abc import Mapping
from importlib import import_module
from typing import Protocol

from tilecade.play.app import App

Plan = Mapping[str, str]


class Way(Protocol):
    def open(self, address: str | None) -> None:
        """Push the first screen. If the page's address is given, go on to what it names."""

    def fragment(self) -> str:
        """Return what names the present screen in an address, after the "#"."""


def way_in(app: App, plan: Plan) -> Way:
    """Only that way's screens are imported, as each would delay the first menu."""
    way: Way = import_module(f"{__name__}.{plan['way']}").WayIn(app, plan)
    return way
