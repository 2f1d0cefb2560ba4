"""`tilecade chips verify`"""

import json
from contextlib import closing
from pathlib import Path

import click

from tilecade.chips.errors import UnplayableError
from tilecade.chips.model.level import Level
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import Solution
from tilecade.chips.runs.clock import time_left
from tilecade.chips.runs.verify import Verdict
from tilecade.chips.runs.verify import verify as verify_run
from tilecade.cli.chips.inputs import label, matched_runs, pack_named, refusal
from tilecade.cli.chips.report import game_time, summary
from tilecade.cli.errors import warn
from tilecade.cli.output.reports import echo_table, with_progress
from tilecade.jobs import results_of
from tilecade.text import plain


@click.command()
@click.argument("pack")
@click.argument("tws", type=Path, required=False)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each run.")
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Processes to use.  [default: all cores on a long job]",
)
@click.pass_context
def verify(
    context: click.Context, pack: str, tws: Path | None, as_json: bool, jobs: int | None
) -> None:
    """Play recorded runs, and say how each ends.

    PACK is a file or a known pack's name, and the TWS says which rules apply. With no TWS, the
    pack's own runs under its own rules are played. The exit status is 0 if every run wins, 1 if
    any does not, and 2 if a file or a level cannot be used.
    """
    opened = pack_named(pack, with_story=False)
    runs = matched_runs(opened, tws) if tws else _own_runs(opened)
    ruleset = runs[0][1].ruleset
    with closing(results_of(_judge, runs, jobs)) as results:
        judged = list(with_progress(results, len(runs), "Verifying"))
    verdicts, refusals = [], []
    for (level, run), result in zip(runs, judged, strict=True):
        if isinstance(result, UnplayableError):
            refusals.append(f"{pack}: {refusal(level, str(result))}")
        else:
            verdicts.append((level, run, result))
    if as_json:
        for _, _, verdict in verdicts:
            click.echo(json.dumps(verdict.as_json()))
    elif verdicts:
        _echo_verdicts(verdicts)
        outcomes = [_outcome(verdict) for _, _, verdict in verdicts]
        click.echo()
        click.echo(summary("run", ruleset, outcomes, success="won", unplayable=len(refusals)))
    warn(*refusals)
    context.exit(2 if refusals else 0 if all(verdict.won for _, _, verdict in verdicts) else 1)


def _own_runs(pack: Pack) -> list[tuple[Level, Solution]]:
    """Return at least one. A level may have several."""
    warn(*pack.warnings)
    levels = {(level.number, level.password): level for level in reversed(pack.levels)}
    runs = [
        (level, run)
        for run in pack.solutions
        if run.ruleset is pack.ruleset and (level := levels.get((run.level_number, run.password)))
    ]
    if not runs:
        cause = f"it holds no runs under {pack.ruleset.label} rules; give a TWS file"
        raise click.ClickException(f"{label(pack)}: {cause}")
    return runs


def _judge(run: tuple[Level, Solution]) -> Verdict | UnplayableError:
    try:
        return verify_run(*run)
    except UnplayableError as error:
        return error


def _echo_verdicts(verdicts: list[tuple[Level, Solution, Verdict]]) -> None:
    echo_table(
        ("Level", "Title", "Outcome", "Time", "Seconds left"),
        [
            (
                str(level.number),
                plain(level.title),
                _outcome(verdict) + _cause(verdict) + _help_had(run),
                game_time(verdict.ticks),
                _left(run, verdict),
            )
            for level, run, verdict in verdicts
        ],
    )


def _left(run: Solution, verdict: Verdict) -> str:
    if verdict.won:
        return time_left(run.ruleset, verdict.seconds_left, verdict.ticks)
    return "" if verdict.seconds_left is None else str(verdict.seconds_left)


def _outcome(verdict: Verdict) -> str:
    return verdict.outcome.name.lower().replace("_", " ") if verdict.outcome else "unfinished"


def _help_had(run: Solution) -> str:
    return f" ({run.origin.label})" if run.origin.is_aided else ""


def _cause(verdict: Verdict) -> str:
    if verdict.too_late:
        return ": exits after its recorded time"
    return f": {verdict.death.name.lower()}" if verdict.death else ""
