"""Opening a window or a terminal, and running screens in it."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

import click

from tilecade.text import plain

if TYPE_CHECKING:
    from tilecade.play.app import App, Screen
    from tilecade.play.loop import Face

ui_option = click.option(
    "--ui",
    type=click.Choice(["window", "terminal"], case_sensitive=False),
    help="Where to play.  [default: a window if there is a display]",
)


def run_screens(ui: str | None, *screens: Callable[["App"], "Screen"]) -> None:
    """Stack the screens, the last on top, and run until the player leaves."""
    from tilecade.audio.speaker import Speaker
    from tilecade.play.app import App
    from tilecade.play.loop import Loop
    from tilecade.store.database import Database
    from tilecade.store.settings import Settings

    ui = ui or click.get_current_context().find_root().params["ui"]
    with closing(Database()) as database, Speaker() as speaker:
        app = App(Settings.load(), database, speaker)
        with ExitStack() as stack:
            face = _open_face(ui, app, stack)
            stack.callback(app.quit)  # stores a game under way, however the loop ends
            for screen in screens:
                app.push(screen(app))
            Loop(app, face).run()
        warn(*app.problems, *database.take_problems())


def warn(*problems: str) -> None:
    for problem in problems:
        click.echo(f"tilecade: {plain(problem)}", err=True)


def _open_face(ui: str | None, app: "App", stack: ExitStack) -> "Face":
    from tilecade.play.loop import FaceError

    try:
        if ui != "terminal":
            try:
                from tilecade.window.face import Window

                return stack.enter_context(Window(app.display()))
            except FaceError:
                if ui == "window":
                    raise
        from tilecade.terminal.face import Terminal

        return stack.enter_context(Terminal())
    except FaceError as error:
        neither = "there is neither a display for a window nor a terminal to play in"
        raise click.ClickException(str(error) if ui else neither) from error
