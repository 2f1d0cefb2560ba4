"""`tilecade chips packs`, `add`, `import` and `export`"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from tilecade.chips.errors import FormatError
from tilecade.chips.model.level import Ruleset
from tilecade.cli.chips.inputs import RULES, label, pack_named, runs_for
from tilecade.cli.errors import refusing, warn
from tilecade.cli.output.reports import echo_table
from tilecade.store.database.connection import Database
from tilecade.store.database.progress import Progress, Standing
from tilecade.store.editing.pack_files import with_kept_runs
from tilecade.store.files import StoreError
from tilecade.store.packs.exchange import (
    export_runs,
    import_runs,
    marks_among,
    save_runs,
    shipped_runs,
)
from tilecade.store.packs.library import PackEntry, add_packs, known_packs
from tilecade.text import counted, plain


@click.command()
def packs() -> None:
    """List the known packs, and the levels won."""
    with _progress() as progress:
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


@click.command("import")
@click.argument("name", metavar="PACK")
@click.argument("tws", type=Path)
@click.pass_context
def import_(context: click.Context, name: str, tws: Path) -> None:
    """Add the wins of a TWS file to your progress.

    Each run is played first. The exit status is 1 if any does not win.
    """
    pack = pack_named(name, with_story=False)
    recorded = runs_for(pack, tws)
    warn(*pack.warnings, *recorded.warnings)
    with _progress() as progress:
        imported = import_runs(progress, pack, recorded)
    click.echo(imported.summary)
    context.exit(1 if imported.failed else 0)


@click.command()
@click.argument("name", metavar="PACK")
@click.argument("tws", type=Path)
@click.option("--rules", type=RULES, required=True)
@click.option("--shipped", is_flag=True, help="The runs in the pack or kept beside it, not yours.")
@click.pass_context
def export(context: click.Context, name: str, tws: Path, rules: str, shipped: bool) -> None:
    """Write your best runs to a TWS file.

    A file that exists keeps its other runs, and its faster wins. The exit status is 1 if there is
    nothing to export.
    """
    pack, ruleset = pack_named(name, with_story=False), Ruleset(rules)
    if shipped:
        pack = with_kept_runs(pack)
        warn(*pack.warnings)
    with _progress() as progress:
        runs = shipped_runs(pack, ruleset) if shipped else export_runs(progress, pack, ruleset)
        written, notes = save_runs(tws, pack, runs)
    warn(*runs.warnings, *notes)
    if not runs.solutions:
        whose = "shipped runs" if shipped else "wins"
        warn(f"{label(pack)}: there are no {whose} under {ruleset.label} rules to export")
        context.exit(1)
    rest = len(runs.solutions) - written
    kept = f"; for {counted(rest, 'level')} it has a win at least as fast" if rest else ""
    click.echo(plain(f"Wrote {counted(written, 'run')} to {tws}{kept}."))


@contextmanager
def _progress() -> Iterator[Progress]:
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
