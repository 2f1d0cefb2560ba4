"""The `tilecade` command. Each command imports what it needs, so that starting stays quick."""

import sys

import click

from tilecade.cli.faces import run_screens, ui_option, warn
from tilecade.cli.groups import LazyGroup
from tilecade.cli.output.streams import OutputError, guard_streams
from tilecade.cli.version import version_option

_PIPE_CLOSED = 141  # what a shell reports of a program that SIGPIPE ended


@click.group(
    cls=LazyGroup,
    homes={name: name for name in ("blocks", "chips", "led", "firmware")},
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@version_option
@ui_option
@click.pass_context
def tilecade(context: click.Context, ui: str | None) -> None:
    """Classic tile games. With no command, opens the menu."""
    if context.invoked_subcommand is None:
        from tilecade.play.home import Home

        run_screens(ui, Home)


def main() -> None:
    guard_streams()
    try:
        status = tilecade.main(prog_name="tilecade", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        status = 2
    except click.ClickException as error:
        warn(error.format_message())
        status = 2
    except click.Abort:
        status = 130
    except OutputError as error:
        if not error.reader_has_gone:
            warn(str(error))
        status = _PIPE_CLOSED if error.reader_has_gone else 2
    sys.exit(status)
