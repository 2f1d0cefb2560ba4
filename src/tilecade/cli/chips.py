"""`tilecade chips ...`"""

import click

from tilecade.cli.groups import LazyGroup

_HOMES = {
    "play": "chips_play",
    "packs": "chips_library",
    "add": "chips_library",
    "replay": "chips_play",
    "import": "chips_library",
    "export": "chips_library",
    "verify": "chips_verify",
    "edit": "chips_edit",
    "check": "chips_design",
    "solve": "chips_solve",
    "convert": "chips_design",
    "render": "chips_render",
}


@click.group(cls=LazyGroup, homes=_HOMES)
def chips() -> None:
    """The puzzle game.

    PACK is a DAT, CCL, DAC or TOML file, or a name that `tilecade chips packs` lists.
    """
