"""`tilecade chips check`"""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import click

from tilecade.chips.checks.findings import Finding, check_pack
from tilecade.chips.checks.remarks import Severity
from tilecade.chips.model.level import Point, Ruleset
from tilecade.cli.chips.inputs import RULES, level_index, pack_named, ruleset_for
from tilecade.cli.chips.report import named_cells
from tilecade.cli.errors import warn
from tilecade.text import counted, plain

_ABOUT_A_LEVEL = re.compile(r": level \d+ ")  # the file's name, and then a `Level.label`


@click.command()
@click.argument("name", metavar="PACK")
@click.option("--rules", type=RULES, help="Check under these alone.")
@click.option("--level", "number", type=int, metavar="N", help="Check this level alone.")
@click.option("--solve", is_flag=True, help="Also look for wins that do less than your own runs.")
@click.option(
    "--seconds",
    type=click.FloatRange(0, 86400, min_open=True),
    default=4,
    metavar="S",
    help="With --solve: CPU time for each level.  [default: 4]",
)
@click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="With --solve: processes to use."
)
@click.option(
    "--out", type=Path, metavar="TWS", help="With --solve: keep the short cuts, to watch."
)
@click.pass_context
def check(
    context: click.Context,
    name: str,
    rules: str | None,
    number: int | None,
    solve: bool,
    seconds: float,
    jobs: int | None,
    out: Path | None,
) -> None:
    """Look for mistakes in a pack's levels.

    Cells are (x, y), from (0, 0) at the top left. The exit status is 1 if there are errors under
    --rules, or else under the pack's own ruleset.
    """
    if math.isnan(seconds):
        raise click.ClickException("--seconds should be a number")
    pack = pack_named(name, with_story=False)
    only = None if number is None else level_index(pack, number)
    levels = pack.levels if only is None else (pack.levels[only],)
    deciding = Ruleset(rules) if rules else pack.ruleset
    other_rules = (
        [] if rules or pack.definitions else [each for each in Ruleset if each is not deciding]
    )
    rulesets = [deciding, *other_rules]
    labels = {level.number: level.label for level in reversed(levels)}
    findings = check_pack(pack, rulesets, only)
    # The pack's warnings about single levels are printed below, as findings.
    warn(*(each for each in pack.warnings if not _ABOUT_A_LEVEL.search(each)))
    for level_number, own in groupby(findings, key=lambda each: each.level_number):
        click.echo(plain(labels[level_number]))
        for line in _lines(own):
            click.echo(f"  {plain(line)}")
    for ruleset in rulesets:
        errors, warnings = _counts(findings, ruleset)
        tally = f"{counted(errors, 'error')}, {counted(warnings, 'warning')}"
        aside = "" if ruleset is deciding else " (not the pack's own rules)"
        click.echo(f"{counted(len(levels), 'level')} under {ruleset.label}: {tally}{aside}")
    is_sound = not _counts(findings, deciding)[0]
    if solve:
        from tilecade.cli.chips.short_cuts import report_short_cuts  # with the solver: 40 ms

        is_sound &= report_short_cuts(pack, levels, ruleset_for(pack, deciding), seconds, jobs, out)
    context.exit(0 if is_sound else 1)


def _lines(findings: Iterable[Finding]) -> Iterator[str]:
    """Say each thing once, with its cells."""
    places: dict[str, list[Point]] = {}
    for each in findings:
        scope = f" ({each.ruleset.value})" if each.ruleset else ""
        cells = places.setdefault(f"{each.severity.value}{scope}: {each.message}", [])
        cells += [each.cell] if each.cell else []
    for words, cells in places.items():
        yield words + named_cells(cells)


def _counts(findings: list[Finding], ruleset: Ruleset) -> tuple[int, int]:
    """Count the errors and the warnings."""
    severities = [each.severity for each in findings if each.ruleset in (None, ruleset)]
    return severities.count(Severity.ERROR), severities.count(Severity.WARNING)
