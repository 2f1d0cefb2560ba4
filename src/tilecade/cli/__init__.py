"""The `tilecade` command."""

import gc
import sys

import click

from tilecade.cli.errors import warn
from tilecade.cli.groups import LazyCommand, OrderedGroup
from tilecade.cli.options import ui_option
from tilecade.cli.output.streams import OutputError, guard_streams
from tilecade.cli.version import version_option
from tilecade.jobs import WorkerError

_OBJECTS_BETWEEN_COLLECTIONS = 10_000  # at the usual 700, collecting is 7% of a short command
_PIPE_CLOSED = 141  # what a shell reports of a program that SIGPIPE ended
_COMMANDS = [
    LazyCommand("blocks", "blocks:blocks", "The falling-blocks game."),
    LazyCommand("chips", "chips:chips", "The puzzle game."),
    LazyCommand("web", "web:web", "Play in a browser, or write the games as a web site."),
    LazyCommand("led", "led.command:led", "Play blocks on an LED panel, real or simulated."),
    LazyCommand("firmware", "firmware:firmware", "Write blocks for a MicroPython board."),
]


@click.group(
    cls=OrderedGroup,
    commands=_COMMANDS,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@version_option
@ui_option
@click.pass_context
def tilecade(context: click.Context, ui: str | None) -> None:
    """Classic tile games. With no command, opens the menu."""
    if context.invoked_subcommand is None:
        # The screens take 75 ms to import, and most commands show none.
        from tilecade.cli.faces import run_screens
        from tilecade.play.home import Home

        run_screens(ui, Home)


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    guard_streams()
    try:
        status = tilecade.main(prog_name="tilecade", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        status = 2
    except click.ClickException as error:
        warn(error.format_message())
        status = 2
    except WorkerError as error:
        warn(str(error))
        status = 2
    except click.Abort:
        status = 130
    except OutputError as error:
        if not error.reader_has_gone:
            warn(str(error))
        status = _PIPE_CLOSED if error.reader_has_gone else 2
    sys.exit(status)
