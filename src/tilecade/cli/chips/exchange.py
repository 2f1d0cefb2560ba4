"""`tilecade chips import` and `export`"""

from pathlib import Path

import click

from tilecade.cli.chips.inputs import RULES, label, pack_named, ruleset_for, runs_for
from tilecade.cli.chips.library import stored_progress
from tilecade.cli.errors import warn
from tilecade.store.editing.pack_files import with_kept_runs
from tilecade.store.packs.exchange import export_runs, import_runs, save_runs, shipped_runs
from tilecade.text import counted, plain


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
    with stored_progress() as progress:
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
    pack = pack_named(name, with_story=False)
    ruleset = ruleset_for(pack, rules)
    if shipped:
        pack = with_kept_runs(pack)
        warn(*pack.warnings)
    with stored_progress() as progress:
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
