"""The option that every command with a screen has."""

import click

ui_option = click.option(
    "--ui",
    type=click.Choice(["window", "terminal"], case_sensitive=False),
    help="Where to play.  [default: a window if there is a display]",
)
