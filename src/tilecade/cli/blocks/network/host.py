"""`tilecade blocks host`"""

from pathlib import Path
from typing import Any

import click

from tilecade.cli.blocks.network.options import (
    host_options,
    make_join_options,
    make_match_options,
    password_option,
    player_options,
)
from tilecade.cli.blocks.network.screens import show_over_menus
from tilecade.cli.options import ui_option
from tilecade.net.protocol.room import HostOptions
from tilecade.play.network.start import hosting


@click.command()
@host_options
@player_options
@password_option
@ui_option
def host(
    bind: str | None,
    port: int,
    start_at: int | None,
    names: tuple[str, ...],
    players: int | None,
    record: Path | None,
    password_file: Path | None,
    ui: str | None,
    **choices: Any,
) -> None:
    """Open a game that others on the network can join."""
    options = make_join_options(names, players, "", password_file, record)
    settings = HostOptions(make_match_options(**choices), start_at or 0, password=options.password)
    show_over_menus(ui, lambda app: hosting(app, options, settings, bind, port))
