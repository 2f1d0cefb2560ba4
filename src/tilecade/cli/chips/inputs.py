"""What the `chips` commands read: packs, levels and runs. Bad input becomes a line and status 2."""

import os
from pathlib import Path

import click

from tilecade.chips.errors import FormatError
from tilecade.chips.formats.files import open_pack, read_run_file
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import Solution, SolutionSet
from tilecade.chips.runs.start import lynx_only
from tilecade.cli.errors import refusing, warn

RULES = click.Choice(["ms", "lynx"], case_sensitive=False)

_MOST_LEVELS_NAMED = 10


def pack_named(text: str, *, with_story: bool = True) -> Pack:
    with refusing(FormatError):
        if os.path.isfile(text):  # noqa: PTH113 (Path's raises for a name that is too long)
            return open_pack(text, with_story=with_story)
        # `chips verify` on a file starts sooner without the store.
        from tilecade.store.packs.library import find_pack

        return find_pack(text)


def ruleset_for(pack: Pack, rules: Ruleset | str | None) -> Ruleset:
    """Return the one that is asked for, if the pack can be played under it, or else its own."""
    ruleset = Ruleset(rules) if rules else pack.ruleset
    if ruleset is Ruleset.MS and pack.definitions:
        raise click.ClickException(f"{label(pack)}: {lynx_only(pack.definitions)}")
    return ruleset


def level_index(pack: Pack, number: int) -> int:
    with refusing(LookupError):
        return pack.levels.index(pack.level(number))


def runs_for(pack: Pack, tws: Path, level: Level | None = None) -> SolutionSet:
    """Return a TWS's or a route's runs, of which at least one is of a level in the pack."""
    with refusing(FormatError):
        if level or not isinstance(recorded := read_run_file(tws), SolutionSet):
            from tilecade.store.packs.run_files import read_runs  # `verify` starts sooner without

            recorded = read_runs(tws, pack, level)
    ruleset_for(pack, recorded.ruleset)
    runs, strays = recorded.match(pack.levels)
    if not runs:
        cause = f"none of its runs has the password of a level in {label(pack)}"
        causes = [f"{tws}: {cause if strays else 'it holds no runs'}"]
        raise click.ClickException("; ".join([*causes, *recorded.warnings[:1], *pack.warnings[:1]]))
    return recorded


def matched_runs(pack: Pack, tws: Path) -> list[tuple[Level, Solution]]:
    """Return at least one, and warn of whatever is passed over."""
    recorded = runs_for(pack, tws)
    runs, strays = recorded.match(pack.levels)
    # A level that has a run and cannot be played is reported once, as an error.
    errors = tuple(refusal(level, level.refusal) for level, _ in runs if level.refusal)
    warn(*(line for line in pack.warnings if not line.endswith(errors)), *recorded.warnings)
    if strays:
        numbers = ", ".join(str(stray.level_number) for stray in strays[:_MOST_LEVELS_NAMED])
        more = f" and {rest} more" if (rest := len(strays[_MOST_LEVELS_NAMED:])) else ""
        warn(f"{tws}: skipped, as no level in {label(pack)} matches: level {numbers}{more}")
    return runs


def label(pack: Pack) -> str:
    return str(pack.path or pack.name)


def refusal(level: Level, cause: str) -> str:
    return f"{level.label} cannot be played: {cause}"
