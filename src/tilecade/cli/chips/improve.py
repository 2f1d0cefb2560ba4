"""`tilecade chips improve`"""

import json
from functools import partial
from pathlib import Path

import click

from tilecade.chips import solver
from tilecade.chips.engine.codes import TICKS_A_SECOND
from tilecade.chips.model.level import Level
from tilecade.chips.model.solution import Solution
from tilecade.chips.runs.verify import verify
from tilecade.cli.chips.inputs import label, level_index, matched_runs, pack_named
from tilecade.cli.chips.report import game_time
from tilecade.cli.chips.searching import (
    Failure,
    jobs_option,
    save_wins,
    search_each,
    seconds_option,
)
from tilecade.cli.errors import warn
from tilecade.cli.output.reports import echo_table
from tilecade.text import counted, plain

_Gain = tuple[int, Solution]  # the ticks before, and the run after


@click.command()
@click.argument("name", metavar="PACK")
@click.argument("tws", type=Path)
@seconds_option
@click.option("--level", "number", type=int, metavar="N", help="Improve only this level's run.")
@jobs_option
@click.option("--out", type=Path, metavar="TWS", required=True, help="It may be the input.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each win.")
@click.pass_context
def improve(
    context: click.Context,
    name: str,
    tws: Path,
    seconds: float,
    number: int | None,
    jobs: int | None,
    out: Path,
    as_json: bool,
) -> None:
    """Make winning runs faster.

    Every run goes to --out, faster or as it was. A file that exists keeps its other runs, and its
    faster wins. The exit status is 1 if a run does not win, and 2 if a file or a level cannot be
    used.
    """
    pack = pack_named(name, with_story=False)
    runs = dict(matched_runs(pack, tws))
    ruleset = next(iter(runs.values())).ruleset
    tasks = list(runs.items())
    if number is not None:
        if (level := pack.levels[level_index(pack, number)]) not in runs:
            raise click.ClickException(f"{tws}: it holds no run of {level.label}")
        tasks = [(level, runs[level])]
    save_wins(out, pack, ruleset, [])
    gains, losers, faults = {}, [], []
    results = search_each(partial(_improved, seconds), tasks, jobs, "Improving")
    try:
        for (level, _), result in zip(tasks, results, strict=True):
            if isinstance(result, Failure):
                faults.append(f"{label(pack)}: {result.about(level)}")
            elif result is None:
                losers.append(f"{tws}: the run of {level.label} does not win, and is left as it is")
            else:
                gains[level] = result
    finally:  # Ctrl-C keeps what has been found
        kept = [gains[level][1] if level in gains else run for level, run in runs.items()]
        if out.exists() and out.samefile(tws):
            kept = [run for before, run in gains.values() if run.ticks < before]
        save_wins(out, pack, ruleset, kept)
        _report(gains, as_json)
    warn(*losers, *faults)
    context.exit(2 if faults else 1 if losers else 0)


def _improved(seconds: float, task: tuple[Level, Solution]) -> _Gain | None:
    verdict = verify(*task)
    return (verdict.ticks, solver.improve(*task, seconds=seconds)) if verdict.won else None


def _report(gains: dict[Level, _Gain], as_json: bool) -> None:
    times = {level: (before, min(before, run.ticks)) for level, (before, run) in gains.items()}
    if as_json:
        for level, (before, after) in times.items():
            click.echo(json.dumps({"level": level.number, "ticks_before": before, "ticks": after}))
    elif times:
        rows = [
            (str(level.number), plain(level.title), *map(game_time, pair))
            for level, pair in times.items()
        ]
        echo_table(("Level", "Title", "Before", "After"), rows)
        saved = [before - after for before, after in times.values() if after < before]
        total = sum(saved) / TICKS_A_SECOND
        click.echo(
            f"\n{len(saved)} of {counted(len(times), 'run')} faster, by {total:.2f} s in all."
        )
