"""Opening a window or a terminal, and running screens in it."""

import gc
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace

import click

from tilecade.cli.errors import warn
from tilecade.desktop.platform import desktop_platform
from tilecade.play.app import App, Screen
from tilecade.play.loop import Face, FaceError, Loop
from tilecade.store.database.connection import Database
from tilecade.store.settings.file import Settings


def run_screens(ui: str | None, *screens: Callable[[App], Screen]) -> None:
    """Stack the screens, the last on top, and run until the player leaves."""
    with new_app() as app, shown(app, ui):
        for screen in screens:
            app.push(screen(app))


@contextmanager
def new_app() -> Iterator[App]:
    """It has no face yet, so a command can still refuse in plain words."""
    with closing(Database()) as database, desktop_platform() as platform:
        app = App(Settings.load(), database, platform)
        yield app
        warn(*app.problems, *database.take_problems())


@contextmanager
def shown(app: App, ui: str | None) -> Iterator[None]:
    """Open a face, let the block push screens, and then run until the player leaves."""
    with ExitStack() as stack:
        face = _open_face(ui or click.get_current_context().find_root().params["ui"], app, stack)
        stack.callback(app.quit)  # stores a game under way, however the loop ends
        yield
        gc.freeze()  # or a full collection goes through every module, and drops a frame
        Loop(app, face).run()


def _open_face(ui: str | None, app: App, stack: ExitStack) -> Face:
    """Only the face that is tried is imported: pygame and blessed are each slow to load."""
    try:
        if ui != "terminal":
            try:
                from tilecade.window.face import Window

                window = stack.enter_context(Window(app.display()))
                app.platform = replace(app.platform, has_editor=True, has_clipboard=True)
                return window
            except FaceError:
                if ui == "window":
                    raise
        from tilecade.terminal.face import Terminal

        return stack.enter_context(Terminal())
    except FaceError as error:
        neither = "there is neither a display for a window nor a terminal to play in"
        raise click.ClickException(str(error) if ui else neither) from error
