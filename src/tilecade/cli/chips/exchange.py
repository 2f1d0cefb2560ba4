"""`tilecade chips import` and `export`"""

from dataclasses import replace
from pathlib import Path

import click

from tilecade.chips.errors import FormatError
from tilecade.chips.formats import route
from tilecade.cli.chips.inputs import (
    RULES,
    label,
    level_index,
    pack_named,
    ruleset_for,
    runs_for,
)
from tilecade.cli.chips.library import stored_progress
from tilecade.cli.errors import warn
from tilecade.store.editing.pack_files import with_kept_runs
from tilecade.store.originals import replace_file
from tilecade.store.packs.exchange import (
    Imported,
    export_runs,
    import_runs,
    save_runs,
    shipped_runs,
)
from tilecade.store.packs.run_files import route_file, run_files_in, save_routes
from tilecade.text import counted, plain


@click.command("import")
@click.argument("name", metavar="PACK")
@click.argument("paths", metavar="FILE...", type=Path, nargs=-1, required=True)
@click.option("--level", "number", type=int, metavar="N", help="[default: what each file says]")
@click.pass_context
def import_(context: click.Context, name: str, paths: tuple[Path, ...], number: int | None) -> None:
    """Add the wins of TWS and route files to your progress.

    A folder stands for the files in it. A route's level is in its file's name, as in
    "137_Thief Street-MS.json". Each run is played first. The exit status is 1 if any does not
    win, and 2 if a file cannot be used; the others are imported all the same.
    """
    pack = pack_named(name, with_story=False)
    level = None if number is None else pack.levels[level_index(pack, number)]
    files, sets, faults = [], [], []
    for path in paths:
        try:
            files += run_files_in(path)
        except FormatError as error:
            faults.append(str(error))
    for file in files:
        try:
            sets.append((file, runs_for(pack, file, level)))
        except click.ClickException as error:
            faults.append(error.message)
    if sets:
        warn(*pack.warnings, *(line for _, runs in sets for line in runs.warnings))
        with stored_progress() as progress:
            parts = {file: import_runs(progress, pack, runs) for file, runs in sets}
        failed = [file for file, part in parts.items() if part.failed]
        warn(*(f"{file}: not all that it holds wins" for file in failed if len(sets) > 1))
        click.echo(Imported.sum_of(list(parts.values())).summary)
    warn(*faults)
    context.exit(2 if faults else 1 if failed else 0)


@click.command()
@click.argument("name", metavar="PACK")
@click.argument("out", type=Path)
@click.option("--rules", type=RULES, required=True)
@click.option("--shipped", is_flag=True, help="The runs in the pack or kept beside it, not yours.")
@click.option("--level", "number", type=int, metavar="N", help="Only this level's run.")
@click.option("--routes", is_flag=True, help="OUT is a folder, for a route file of each run.")
@click.pass_context
def export(
    context: click.Context,
    name: str,
    out: Path,
    rules: str,
    shipped: bool,
    number: int | None,
    routes: bool,
) -> None:
    """Write your best runs to a TWS file, or as routes.

    A TWS that exists keeps its other runs, and its faster wins. An OUT that ends in .json or .route
    is one level's route. The exit status is 1 if there is nothing to export.
    """
    pack = pack_named(name, with_story=False)
    ruleset = ruleset_for(pack, rules)
    is_one_route = not routes and out.suffix.lower() in route.SUFFIXES
    if is_one_route and number is None:
        try:
            number = route.level_named(out.stem, pack.levels).number
        except FormatError as error:
            raise click.ClickException(f"{out}: {error}; use --level") from error
    levels = set(pack.levels if number is None else [pack.levels[level_index(pack, number)]])
    if shipped:
        pack = with_kept_runs(pack)
        warn(*pack.warnings)
    with stored_progress() as progress:
        runs = shipped_runs(pack, ruleset) if shipped else export_runs(progress, pack, ruleset)
        matched = [(level, run) for level, run in runs.match(pack.levels)[0] if level in levels]
        if number is not None:
            runs = replace(runs, solutions=tuple(run for _, run in matched))
        if routes:
            written, notes = save_routes(out, matched)
        elif is_one_route:
            written = len(matched)
            notes = replace_file(out, route_file(*matched[0])[1]) if matched else []
        else:
            written, notes = save_runs(out, pack, runs)
    warn(*runs.warnings, *notes)
    if not runs.solutions:
        whose = "shipped runs" if shipped else "wins"
        warn(f"{label(pack)}: there are no {whose} under {ruleset.label} rules to export")
        context.exit(1)
    rest = 0 if routes else len(runs.solutions) - written
    kept = f"; for {counted(rest, 'level')} it has a win at least as fast" if rest else ""
    click.echo(plain(f"Wrote {counted(written, 'run')} to {out}{kept}."))
