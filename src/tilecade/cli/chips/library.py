"""`tilecade chips packs`, `add`, `rename`, `remove` and `adopt`"""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import click

from tilecade.chips.errors import FormatError
from tilecade.chips.model.level import Ruleset
from tilecade.cli.errors import refusing, warn
from tilecade.cli.output.reports import echo_table
from tilecade.store.database.connection import Database
from tilecade.store.database.progress import Progress, Standing
from tilecade.store.files import StoreError
from tilecade.store.packs import tile_world
from tilecade.store.packs.exchange import import_runs, marks_among
from tilecade.store.packs.library import PackEntry, add_all, find_entry, known_packs, opened_packs
from tilecade.store.packs.managing import remove_pack, rename_pack
from tilecade.text import plain


@click.command()
def packs() -> None:
    """List the known packs, and the levels won."""
    with stored_progress() as progress:
        rows = [
            (plain(entry.name), *_counts(entry, progress), entry.origin) for entry in known_packs()
        ]
    echo_table(("Pack", "Levels", "Won: MS", "Lynx", "Origin"), rows)


@click.command()
@click.argument("sources", metavar="FILE_OR_URL...", nargs=-1, required=True)
@click.pass_context
def add(context: click.Context, sources: tuple[str, ...]) -> None:
    """Add packs: files, zips, folders or URLs.

    The community publishes packs at sets.bitbusters.club; its wiki is wiki.bitbusters.club.
    The exit status is 2 if one gives no pack; the others are added all the same.
    """
    from tilecade.store.packs.download import download  # aiohttp: 200 ms

    with refusing(FormatError, StoreError):
        added = add_all(sources, download)
        for line in added.lines:
            click.echo(plain(line))
        warn(*dict.fromkeys(line for entry in added.entries for line in entry.open().warnings))
    warn(*(f"left out {line}" for line in added.left_out), *added.faults)
    context.exit(2 if added.faults else 0)


@click.command()
@click.argument("name", metavar="PACK")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Rename a pack that you added."""
    with closing(Database()) as database, refusing(FormatError, StoreError):
        rename_pack(entry := find_entry(name), new_name, database)
    click.echo(plain(f"{entry.name} is now {new_name}."))


@click.command()
@click.argument("name", metavar="PACK")
def remove(name: str) -> None:
    """Remove a pack that you added. Your progress stays."""
    with refusing(FormatError, StoreError):
        folder = remove_pack(entry := find_entry(name))
    click.echo(plain(f"Removed {entry.name}. Your progress stays, and its files are in {folder}."))


@click.command()
@click.pass_context
def adopt(context: click.Context) -> None:
    """Import all the solutions that Tile World has saved.

    The exit status is 1 if there are none.
    """
    found = tile_world.saved_solutions(opened_packs())
    with stored_progress() as progress:
        for each in found:
            if each.pack:
                summary = import_runs(progress, each.pack, each.runs).summary
                click.echo(plain(f"{each.pack.name}, from {each.path.name}: {summary}"))
            else:
                warn(f"{each.path}: no known pack has its levels; add that pack first")
    if not found:
        warn("Tile World has no saved solutions here; TWORLDSAVEDIR names their folder")
    context.exit(0 if found else 1)


@contextmanager
def stored_progress() -> Iterator[Progress]:
    database = Database()
    try:
        with refusing(FormatError, StoreError):
            yield Progress(database)
    finally:
        database.close()
        warn(*database.take_problems())


def _counts(entry: PackEntry, progress: Progress) -> list[str]:
    try:
        levels = entry.open().levels
    except FormatError as error:
        warn(str(error))
        return ["", "", ""]
    wins = (
        [best for best in progress.standings(levels, ruleset) if best.ticks is not None]
        for ruleset in (Ruleset.MS, Ruleset.LYNX)
    )
    return [str(len(levels)), *map(_won, wins)]


def _won(bests: list[Standing]) -> str:
    """Count the wins, and in brackets those of levels that were only ever won with help."""
    marked = marks_among(best.origin for best in bests if best.unaided_ticks is None)
    return f"{len(bests)} ({marked})" if marked else str(len(bests))
