"""`tilecade chips packs` and `add`"""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from tilecade.chips.errors import FormatError
from tilecade.chips.model.level import Ruleset
from tilecade.cli.errors import refusing, warn
from tilecade.cli.output.reports import echo_table
from tilecade.store.database.connection import Database
from tilecade.store.database.progress import Progress, Standing
from tilecade.store.files import StoreError
from tilecade.store.packs.exchange import (
    marks_among,
)
from tilecade.store.packs.library import PackEntry, add_packs, known_packs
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
@click.argument("source", metavar="FILE_OR_URL")
def add(source: str) -> None:
    """Add a pack, or a zip of packs.

    The community publishes packs at sets.bitbusters.club; its wiki is wiki.bitbusters.club.
    """
    from tilecade.store.packs.download import download  # aiohttp: 200 ms

    with refusing(FormatError, StoreError):
        added = add_packs(source, download)
        for line in added.lines:
            click.echo(plain(line))
        warn(*dict.fromkeys(line for entry in added.entries for line in entry.open().warnings))
    warn(*(f"left out {line}" for line in added.left_out))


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
