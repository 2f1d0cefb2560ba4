"""`tilecade chips check --solve`"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from tilecade.chips.checks.short_cuts import Trial, try_level
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import Solution, SolutionSet
from tilecade.chips.routes.draft import Draft
from tilecade.chips.routes.notation import write_turns
from tilecade.chips.solver import Result
from tilecade.cli.chips.report import named_cells
from tilecade.cli.chips.searching import Failure, save_wins, search_each
from tilecade.cli.errors import warn
from tilecade.store.editing.pack_files import with_kept_runs
from tilecade.text import counted, plain


def report_short_cuts(
    pack: Pack,
    levels: Sequence[Level],
    ruleset: Ruleset,
    seconds: float,
    jobs: int | None,
    out: Path | None,
) -> bool:
    """Return whether every level may be winnable."""
    own = tuple(run for run in with_kept_runs(pack).solutions if run.ruleset is ruleset)
    runs = dict(SolutionSet(ruleset=ruleset, solutions=own).match(pack.levels)[0])
    tasks = [(level, runs.get(level)) for level in levels]
    save_wins(out, pack, ruleset, [])
    trials = list(search_each(partial(_tried, ruleset, seconds), tasks, jobs, "Solving"))
    wins, is_sound = [], True
    for level, trial in zip(levels, trials, strict=True):
        if isinstance(trial, Failure):
            warn(trial.about(level))
        elif trial.answer.result is Result.UNSOLVABLE:
            is_sound = False
            click.echo(plain(level.label) + "\n  error: it cannot be won")
        elif trial.skips and (win := trial.answer.solution):
            wins.append(win)
            click.echo(plain(level.label))
            for skip in trial.skips:
                click.echo(f"  short cut: {plain(skip.message)}{named_cells(skip.cells)}")
            moves = write_turns(Draft.of(level, win).turns, ruleset)
            click.echo(f"  its moves, on seed {win.seed} and step {win.step}: {moves}")
    save_wins(out, pack, ruleset, wins)
    bare = sum(run is None for _, run in tasks)
    aside = f"; no run of yours to compare with in {counted(bare, 'level')}" if bare else ""
    click.echo(f"Short cuts under {ruleset.label}: {len(wins)} found{aside}")
    return is_sound


def _tried(ruleset: Ruleset, seconds: float, task: tuple[Level, Solution | None]) -> Trial:
    return try_level(task[0], ruleset, task[1], seconds=seconds)
