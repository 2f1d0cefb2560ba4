"""`tilecade chips ...`"""

import click

from tilecade.cli.chips_edit import edit
from tilecade.cli.chips_library import add, export, import_, packs
from tilecade.cli.chips_play import play, replay
from tilecade.cli.chips_verify import verify


@click.group(commands=[play, edit, packs, add, replay, import_, export, verify])
def chips() -> None:
    """The puzzle game.

    PACK is a DAT, CCL, DAC or TOML file, or a name that `tilecade chips packs` lists.
    """
