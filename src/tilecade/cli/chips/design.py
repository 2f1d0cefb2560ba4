"""The `tilecade chips` commands for those who make levels."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tilecade.chips.errors import FormatError
from tilecade.cli.chips.inputs import RULES, level_index, pack_named
from tilecade.cli.faces import warn
from tilecade.text import counted, plain

if TYPE_CHECKING:
    from tilecade.chips.checks.findings import Finding
    from tilecade.chips.model.level import Point, Ruleset
    from tilecade.chips.model.pack import Pack

_MOST_CELLS_NAMED = 8
_ABOUT_A_LEVEL = re.compile(r": level \d+ ")  # the file's name, and then a `Level.label`
_TEXT_SUFFIX = ".toml"
_DAT_SUFFIXES = (".dat", ".ccl")


@click.command()
@click.argument("name", metavar="PACK")
@click.option("--rules", type=RULES, help="Check under these alone.")
@click.option("--level", "number", type=int, metavar="N", help="Check this level alone.")
@click.pass_context
def check(context: click.Context, name: str, rules: str | None, number: int | None) -> None:
    """Look for mistakes in a pack's levels.

    Cells are (x, y), from (0, 0) at the top left. The exit status is 1 if there are errors under
    --rules, or else under the pack's own ruleset.
    """
    from tilecade.chips.checks.findings import check_pack
    from tilecade.chips.model.level import Ruleset

    pack = pack_named(name, with_story=False)
    only = None if number is None else level_index(pack, number)
    levels = pack.levels if only is None else (pack.levels[only],)
    deciding = Ruleset(rules) if rules else pack.ruleset
    rulesets = [deciding] if rules else sorted(Ruleset, key=lambda each: each is not deciding)
    labels = {level.number: level.label for level in reversed(levels)}
    findings = check_pack(pack, rulesets, only)
    # What the reader said of single levels is among the findings.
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
    context.exit(1 if _counts(findings, deciding)[0] else 0)


@click.command()
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT", type=Path)
def convert(source: str, target: Path) -> None:
    """Write a pack as text, or as a DAT.

    IN is a DAT, CCL, DAC or TOML file, or the name of a pack. OUT ends in .toml, .dat or .ccl,
    which says what to write.
    """
    from tilecade.store.editing.pack_files import holds_levels_of, with_kept_runs
    from tilecade.store.files import StoreError
    from tilecade.store.packs.library import find_pack

    suffix = target.suffix.lower()
    if suffix not in (_TEXT_SUFFIX, *_DAT_SUFFIXES):
        raise click.ClickException(f"{target}: OUT should end in .toml, .dat or .ccl")
    try:
        pack = with_kept_runs(find_pack(source))
    except FormatError as error:
        raise click.ClickException(str(error)) from error
    if pack.path and holds_levels_of(target, pack.path):
        raise click.ClickException(f"{target}: OUT is the same file as IN")
    try:
        notes = _write_text(pack, target) if suffix == _TEXT_SUFFIX else _write_dat(pack, target)
    except FormatError as error:
        raise click.ClickException(f"cannot write {target}: {error}") from error
    except StoreError as error:
        raise click.ClickException(str(error)) from error
    click.echo(plain(f"Wrote {counted(len(pack.levels), 'level')} to {target}."))
    warn(*pack.warnings, *notes)


def _lines(findings: Iterable["Finding"]) -> Iterator[str]:
    """Say each thing once, with its cells."""
    places: dict[str, list[Point]] = {}
    for each in findings:
        scope = f" ({each.ruleset.value})" if each.ruleset else ""
        cells = places.setdefault(f"{each.severity.value}{scope}: {each.message}", [])
        cells += [each.cell] if each.cell else []
    for words, cells in places.items():
        named = ", ".join(f"({x}, {y})" for x, y in cells[:_MOST_CELLS_NAMED])
        more = f" and {rest} more" if (rest := len(cells[_MOST_CELLS_NAMED:])) else ""
        yield f"{words}; at {named}{more}" if cells else words


def _counts(findings: list["Finding"], ruleset: "Ruleset") -> tuple[int, int]:
    """Count the errors and the warnings."""
    from tilecade.chips.checks.findings import Severity

    severities = [each.severity for each in findings if each.ruleset in (None, ruleset)]
    return severities.count(Severity.ERROR), severities.count(Severity.WARNING)


def _write_text(pack: "Pack", target: Path) -> list[str]:
    from tilecade.chips.formats.text import encode_text
    from tilecade.store.originals import replace_file

    # A pack that is named after its file goes on being so.
    has_own_name = pack.path is not None and pack.name != pack.path.stem
    return replace_file(target, encode_text(pack if has_own_name else replace(pack, name="")))


def _write_dat(pack: "Pack", target: Path) -> list[str]:
    from tilecade.chips.formats.dat import decode_dat, encode_dat
    from tilecade.store.editing.pack_files import save_dat

    warnings = decode_dat(encode_dat(pack)).warnings
    notes = save_dat(pack, target, keep_old=True, is_output=True)
    return [*(f"{target}: {each}" for each in warnings if not _was_said(each, pack)), *notes]


def _was_said(warning: str, pack: "Pack") -> bool:
    return any(said.endswith(warning) for said in pack.warnings)
