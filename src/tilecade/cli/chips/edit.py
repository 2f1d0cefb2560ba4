"""`tilecade chips edit`"""

import os
from pathlib import Path

import click

from tilecade.chips.editing import Document
from tilecade.chips.errors import FormatError
from tilecade.chips.model.pack import Pack
from tilecade.cli.chips.inputs import level_index, pack_named
from tilecade.cli.errors import refusing
from tilecade.cli.faces import new_app, shown
from tilecade.play.editor.files.open_pack import for_editing
from tilecade.play.editor.screen import Editor

_SUFFIXES = (".dat", ".ccl", ".toml")


@click.command()
@click.argument("name", metavar="[PACK]", required=False)
@click.option("--level", "number", type=int, metavar="N", help="[default: the first]")
def edit(name: str | None, number: int | None) -> None:
    """Draw, try, check and solve levels, in a window.

    A PACK that ends in .dat, .ccl or .toml and is not there yet is begun. The pack that ships and
    Tile World's are edited as copies.
    """
    if click.get_current_context().find_root().params["ui"] == "terminal":
        raise click.ClickException("the level editor needs a window, and cannot run in a terminal")
    pack = _pack_to_edit(name)
    index = 0 if number is None else level_index(pack, number)
    with new_app() as app:
        # Made before the slow window opens, so that it notices if the files change meanwhile.
        editor = Editor(app, pack, index)
        with shown(app, "window"):
            editor.open()


def _pack_to_edit(name: str | None) -> Pack:
    if name is None:
        return Document().pack
    if name.lower().endswith(_SUFFIXES) and not os.path.lexists(name):
        return Document(Pack(levels=(), path=Path(name))).pack
    with refusing(FormatError):
        return for_editing(pack_named(name))
