"""Choosing a run of a level, and drawing it as a GIF."""

from contextlib import closing
from pathlib import Path

import click

from tilecade.chips.errors import FormatError, UnplayableError
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import Solution, SolutionSet
from tilecade.cli.chips.inputs import refusal, runs_for
from tilecade.cli.errors import refusing, warn
from tilecade.pixels.chips.gifs import gif_of
from tilecade.store.database.connection import Database
from tilecade.store.database.progress import Progress
from tilecade.store.editing.pack_files import load_for_editing
from tilecade.store.packs.exchange import wins_among


def draw(level: Level, run: Solution, scale: int, whole_map: bool) -> tuple[bytes, str]:
    """Return the file, and words to end the line that reports it."""
    try:
        gif = gif_of(level, run, scale=scale, whole_map=whole_map)
    except UnplayableError as error:
        raise click.ClickException(refusal(level, str(error))) from error
    if not gif.won:
        warn(f"the run does not win {level.label}")
    hurried = f", at {gif.speed} times its speed to keep the file small" if gif.speed > 1 else ""
    return gif.data, f", under {run.ruleset.label} rules{hurried}"


def run_from(tws: Path, pack: Pack, level: Level, rules: str | None) -> Solution:
    recorded = runs_for(pack, tws)
    if rules not in (None, recorded.ruleset.value):
        own, asked = recorded.ruleset.label, Ruleset(rules).label
        raise click.ClickException(f"{tws}: its runs are under {own} rules, not {asked}")
    if run := dict(recorded.match(pack.levels)[0]).get(level):
        return run
    raise click.ClickException(f"{tws}: it has no run of {level.label}")


def best_run(pack: Pack, level: Level, rules: str | None) -> Solution:
    """Without `rules`, one under the pack's own ruleset is preferred."""
    known = [run for run in _known_runs(pack, level) if rules in (None, run.ruleset.value)]
    for run in sorted(known, key=lambda run: (run.ruleset is not pack.ruleset, run.ticks)):
        if wins_among(pack, SolutionSet(ruleset=run.ruleset, solutions=(run,))):
            return run
    under = f" under {Ruleset(rules).label} rules" if rules else ""
    raise click.ClickException(f"no win of {level.label} is known{under}; give --solution")


def _known_runs(pack: Pack, level: Level) -> list[Solution]:
    """Return those that ship with the pack or are kept beside it, and the player's best."""
    with refusing(FormatError):
        kept = load_for_editing(pack.path).solutions if pack.path else pack.solutions
    with closing(Database()) as database:
        bests = [Progress(database).best_solution(level, ruleset) for ruleset in Ruleset]
    warn(*database.take_problems())
    own = [
        run for run in kept if (run.level_number, run.password) == (level.number, level.password)
    ]
    return [*own, *filter(None, bests)]
