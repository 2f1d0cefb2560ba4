"""`tilecade chips ...`"""

import click

from tilecade.cli.groups import LazyGroup

_HOMES = {
    "play": "chips.play",
    "packs": "chips.library",
    "add": "chips.library",
    "replay": "chips.play",
    "import": "chips.library",
    "export": "chips.library",
    "verify": "chips.verify",
    "edit": "chips.edit",
    "check": "chips.design",
    "solve": "chips.solve",
    "convert": "chips.design",
    "render": "chips.render",
}


@click.group(cls=LazyGroup, homes=_HOMES)
def chips() -> None:
    """The puzzle game.

    PACK is a DAT, CCL, DAC or TOML file, or a name that `tilecade chips packs` lists.
    """
