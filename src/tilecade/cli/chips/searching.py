"""What the commands that search have in common: options, and surviving a level's failure."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import click

from tilecade.chips.errors import FormatError, UnplayableError
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import Solution
from tilecade.cli.chips.inputs import refusal
from tilecade.cli.errors import refusing, warn
from tilecade.cli.output.reports import with_progress
from tilecade.jobs import results_of
from tilecade.store.files import StoreError
from tilecade.store.packs.exchange import save_runs, shipped_runs

Task = TypeVar("Task")
Result = TypeVar("Result")


def _finite(context: click.Context, option: click.Parameter, seconds: float) -> float:
    if not math.isfinite(seconds):
        raise click.ClickException(f"--seconds should be a finite number, not {seconds}")
    return seconds


seconds_option = click.option(
    "--seconds",
    type=click.FloatRange(min=0, min_open=True),
    default=2,
    show_default=True,
    metavar="S",
    callback=_finite,
    help="CPU time for each level.",
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Processes to use.  [default: all cores on a long job]",
)


@dataclass(frozen=True)
class Failure:
    cause: str
    is_unplayable: bool  # or else the fault is tilecade's

    def about(self, level: Level) -> str:
        if self.is_unplayable:
            return refusal(level, self.cause)
        return f"{level.label}: the search failed, through a fault in tilecade: {self.cause}"


def guarded(search: Callable[[Task], Result], task: Task) -> Result | Failure:
    try:
        return search(task)
    except UnplayableError as error:
        return Failure(str(error), True)
    except Exception as error:  # it must not cost the other levels
        return Failure(repr(error), False)


def search_each(
    search: Callable[[Task], Result], tasks: Sequence[Task], jobs: int | None, doing: str
) -> Iterator[Result | Failure]:
    with closing(results_of(partial(guarded, search), tasks, jobs)) as results:
        yield from with_progress(results, len(tasks), doing)


def save_wins(out: Path | None, pack: Pack, ruleset: Ruleset, wins: Sequence[Solution]) -> None:
    """With no wins, it only refuses a file that cannot be merged into."""
    if out:
        runs = shipped_runs(replace(pack, solutions=tuple(wins)), ruleset)
        with refusing(FormatError, StoreError):
            _, notes = save_runs(out, pack, runs)
        warn(*runs.warnings, *notes)
