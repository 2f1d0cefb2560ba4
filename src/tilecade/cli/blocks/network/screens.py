"""Showing a network game in a window or a terminal."""

from collections.abc import Callable

from tilecade.cli.errors import refusing
from tilecade.cli.faces import new_app, shown
from tilecade.net.address import NetError
from tilecade.play.app import App, Screen
from tilecade.play.blocks.start import BlocksMenu
from tilecade.play.home import Home


def show_over_menus(ui: str | None, make_screen: Callable[[App], Screen]) -> None:
    with new_app() as app:
        with refusing(NetError):
            screen = make_screen(app)
        with shown(app, ui):
            app.push(Home(app))
            app.push(BlocksMenu(app))
            app.push(screen)
