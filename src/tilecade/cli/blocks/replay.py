"""`tilecade blocks replay`"""

from pathlib import Path

import click

from tilecade.cli.blocks.options import FILE
from tilecade.cli.blocks.verify import read_replay
from tilecade.cli.faces import run_screens
from tilecade.cli.options import ui_option
from tilecade.play.blocks.replays import ReplayViewer


@click.command()
@click.argument("file", type=FILE)
@ui_option
def replay(file: Path, ui: str | None) -> None:
    """Watch a replay."""
    recorded = read_replay(file)
    run_screens(ui, lambda app: ReplayViewer(app, recorded))
