"""`tilecade chips solve`"""

import json
import math
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from tilecade.chips import solver
from tilecade.chips.errors import FormatError, UnplayableError
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import Solution
from tilecade.chips.solver import Answer, Progress
from tilecade.cli.chips.inputs import RULES, label, level_index, pack_named, refusal, ruleset_for
from tilecade.cli.chips.report import game_time, summary
from tilecade.cli.errors import refusing, warn
from tilecade.cli.jobs import results_of
from tilecade.cli.output.reports import echo_table, with_progress
from tilecade.store.files import StoreError
from tilecade.store.packs.exchange import save_runs, shipped_runs
from tilecade.text import plain

_BAR_STEPS = 100


@click.command()
@click.argument("name", metavar="PACK")
@click.option("--rules", type=RULES, help="[default: the pack's own]")
@click.option(
    "--seconds",
    type=click.FloatRange(min=0, min_open=True),
    default=2,
    show_default=True,
    metavar="S",
    help="CPU time for each level.",
)
@click.option("--level", "number", type=int, metavar="N", help="Solve only this level.")
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Processes to use.  [default: all cores on a long job]",
)
@click.option("--out", type=Path, metavar="TWS", help="Merge the solutions into this file.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each level.")
@click.pass_context
def solve(
    context: click.Context,
    name: str,
    rules: str | None,
    seconds: float,
    number: int | None,
    jobs: int | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """Search for a way to win each level.

    A level is called unsolvable only if that is proved; otherwise the search gives up when its
    time is spent. The exit status is 0 if all are solved, 1 if any is not, and 2 if a file or a
    level cannot be used.
    """
    if not math.isfinite(seconds):
        raise click.ClickException(f"--seconds should be a finite number, not {seconds}")
    pack = pack_named(name, with_story=False)
    ruleset = ruleset_for(pack, rules)
    levels = pack.levels if number is None else (pack.levels[level_index(pack, number)],)
    _save(out, pack, ruleset, [])  # a file that cannot be merged into is refused before the search
    answers, refusals = [], []
    try:
        for level, result in zip(levels, _results(levels, ruleset, seconds, jobs), strict=True):
            if isinstance(result, UnplayableError):
                refusals.append(f"{label(pack)}: {refusal(level, str(result))}")
            else:
                answers.append((level, result))
    finally:  # Ctrl-C keeps what has been found
        _report(answers, len(refusals), ruleset, as_json)
        wins = [answer.solution for _, answer in answers if answer.solution]
        _save(out, pack, ruleset, wins)
    warn(*refusals)
    context.exit(2 if refusals else 0 if len(wins) == len(levels) else 1)


def _results(
    levels: Sequence[Level], ruleset: Ruleset, seconds: float, jobs: int | None
) -> Iterator[Answer | UnplayableError]:
    if len(levels) == 1 and sys.stderr.isatty():
        with click.progressbar(length=_BAR_STEPS, label="Solving", file=sys.stderr) as bar:

            def show(share: float) -> None:
                bar.update(int(share * _BAR_STEPS) - bar.pos)

            yield _search(ruleset, seconds, levels[0], show)
    else:
        with closing(results_of(partial(_search, ruleset, seconds), levels, jobs)) as results:
            yield from with_progress(results, len(levels), "Solving")


def _search(
    ruleset: Ruleset, seconds: float, level: Level, progress: Progress | None = None
) -> Answer | UnplayableError:
    try:
        return solver.solve(level, ruleset, seconds=seconds, progress=progress)
    except UnplayableError as error:
        return error


def _save(out: Path | None, pack: Pack, ruleset: Ruleset, wins: list[Solution]) -> None:
    if out:
        runs = shipped_runs(replace(pack, solutions=tuple(wins)), ruleset)
        with refusing(FormatError, StoreError):
            _, notes = save_runs(out, pack, runs)
        warn(*runs.warnings, *notes)


def _report(
    answers: list[tuple[Level, Answer]], unplayable: int, ruleset: Ruleset, as_json: bool
) -> None:
    if as_json:
        for level, answer in answers:
            click.echo(json.dumps({"level": level.number, "result": answer.result.value}))
    elif answers:
        rows = [
            (str(level.number), plain(level.title), _words(answer), _time(answer))
            for level, answer in answers
        ]
        echo_table(("Level", "Title", "Result", "Time"), rows)
        outcomes = [_words(answer) for _, answer in answers]
        click.echo()
        click.echo(summary("level", ruleset, outcomes, success="solved", unplayable=unplayable))


def _words(answer: Answer) -> str:
    return answer.result.value.replace("_", " ")


def _time(answer: Answer) -> str:
    return game_time(answer.solution.ticks) if answer.solution else ""
