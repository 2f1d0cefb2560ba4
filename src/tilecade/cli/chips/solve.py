"""`tilecade chips solve`"""

import json
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import click

from tilecade.chips import solver
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.solver import Answer, Result
from tilecade.cli.chips.inputs import RULES, label, level_index, pack_named, ruleset_for
from tilecade.cli.chips.report import game_time, summary
from tilecade.cli.chips.searching import (
    Failure,
    guarded,
    jobs_option,
    save_wins,
    search_each,
    seconds_option,
)
from tilecade.cli.errors import warn
from tilecade.cli.output.reports import echo_table
from tilecade.text import plain

_BAR_STEPS = 100
_FAILED = Answer(Result.GAVE_UP)


@click.command()
@click.argument("name", metavar="PACK")
@click.option("--rules", type=RULES, help="[default: the pack's own]")
@seconds_option
@click.option("--level", "number", type=int, metavar="N", help="Solve only this level.")
@jobs_option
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
    pack = pack_named(name, with_story=False)
    ruleset = ruleset_for(pack, rules)
    levels = pack.levels if number is None else (pack.levels[level_index(pack, number)],)
    save_wins(
        out, pack, ruleset, []
    )  # a file that cannot be merged into is refused before the search
    answers, refusals = [], []
    try:
        for level, result in zip(levels, _results(levels, ruleset, seconds, jobs), strict=True):
            if not isinstance(result, Failure):
                answers.append((level, result))
                continue
            refusals.append(f"{label(pack)}: {result.about(level)}")
            if not result.is_unplayable:
                answers.append((level, _FAILED))
    finally:  # Ctrl-C keeps what has been found
        _report(
            answers,
            len(refusals) - sum(answer is _FAILED for _, answer in answers),
            ruleset,
            as_json,
        )
        wins = [answer.solution for _, answer in answers if answer.solution]
        save_wins(out, pack, ruleset, wins)
    warn(*refusals)
    context.exit(2 if refusals else 0 if len(wins) == len(levels) else 1)


def _results(
    levels: Sequence[Level], ruleset: Ruleset, seconds: float, jobs: int | None
) -> Iterator[Answer | Failure]:
    search = partial(solver.solve, ruleset=ruleset, seconds=seconds)
    if len(levels) == 1 and sys.stderr.isatty():
        with click.progressbar(length=_BAR_STEPS, label="Solving", file=sys.stderr) as bar:

            def show(share: float) -> None:
                bar.update(int(share * _BAR_STEPS) - bar.pos)

            yield guarded(partial(search, progress=show), levels[0])
    else:
        yield from search_each(search, levels, jobs, "Solving")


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
