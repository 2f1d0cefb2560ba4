"""`tilecade chips publish`"""

from pathlib import Path

import click

from tilecade.chips.errors import FormatError
from tilecade.cli.chips.inputs import label, pack_named
from tilecade.cli.errors import refusing, warn
from tilecade.cli.web import offer_runtime, write_and_tell
from tilecade.site.pack import pack_site
from tilecade.store.editing.pack_files import with_kept_runs
from tilecade.store.files import StoreError
from tilecade.text import counted


@click.command()
@click.argument("source", metavar="PACK")
@click.argument("folder", type=Path)
@click.option("--with-solutions", is_flag=True, help="Let players watch the pack's own runs.")
def publish(source: str, folder: Path, with_solutions: bool) -> None:
    """Write a pack as a web site, to share as a link.

    FOLDER is new, empty, or a site that tilecade wrote before.
    """
    pack = pack_named(source)
    if not pack.levels:
        raise click.ClickException(f"{label(pack)}: it has no levels")
    with refusing(StoreError):
        offer_runtime()
        try:
            pack = with_kept_runs(pack) if with_solutions else pack
            files = pack_site(pack, with_solutions=with_solutions)
        except FormatError as error:
            raise click.ClickException(f"cannot publish {label(pack)}: {error}") from error
    runs = counted(len(pack.solutions), "solution") if with_solutions else "no solutions"
    write_and_tell(files, folder, f"{counted(len(pack.levels), 'level')} and {runs}")
    warn(*pack.warnings)
