"""The `tilecade` command. Each command imports what it needs, so that starting stays quick."""

import os
import sys

import click

from tilecade.cli.faces import run_screens, ui_option
from tilecade.cli.groups import LazyGroup
from tilecade.cli.version import version_option
from tilecade.text import plain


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
    for stream in (sys.stdout, sys.stderr):
        # A name that the output's encoding lacks must not end the program.
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    try:
        status = tilecade.main(prog_name="tilecade", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        status = 2
    except click.ClickException as error:
        click.echo(f"tilecade: {plain(error.format_message())}", err=True)
        status = 2
    except click.Abort:
        status = 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0
    sys.exit(status)
