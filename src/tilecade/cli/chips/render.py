"""`tilecade chips render`"""

from contextlib import closing
from pathlib import Path

import click

from tilecade.chips.errors import FormatError, UnplayableError
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import Solution, SolutionSet
from tilecade.cli.chips.inputs import RULES, level_index, pack_named, refusal, runs_for
from tilecade.cli.errors import refusing, warn
from tilecade.pixels.chips.builtin import CELL
from tilecade.pixels.chips.films import film_of
from tilecade.pixels.chips.pictures import as_png, picture_of_level
from tilecade.store.database.connection import Database
from tilecade.store.database.progress import Progress
from tilecade.store.editing.pack_files import load_for_editing
from tilecade.store.files import StoreError
from tilecade.store.originals import replace_file
from tilecade.store.packs.exchange import wins_among
from tilecade.text import plain


@click.command()
@click.argument("name", metavar="PACK")
@click.option("--level", "number", type=int, metavar="N", help="[default: the first]")
@click.option("--out", type=Path, required=True, metavar="FILE", help="Ends in .png or .gif.")
@click.option("--solution", "tws", type=Path, metavar="TWS", help="Where a GIF's run comes from.")
@click.option("--rules", type=RULES, help="Those of a GIF's run.")
@click.option(
    "--scale",
    type=click.IntRange(1, 8),
    default=2,
    show_default=True,
    metavar="N",
    help="A tile is 16 pixels times this.",
)
@click.option("--whole-map", is_flag=True, help="In a GIF, instead of the player's 9 x 9 cells.")
def render(
    name: str,
    number: int | None,
    out: Path,
    tws: Path | None,
    rules: str | None,
    scale: int,
    whole_map: bool,
) -> None:
    """Draw a level as a PNG, or a run of it as an animated GIF.

    Without --solution, the run is the fastest win among the pack's and your own.
    """
    suffix = out.suffix.lower()
    if suffix not in (".png", ".gif"):
        raise click.ClickException(f"{out}: FILE should end in .png or .gif")
    if tws and suffix == ".png":
        raise click.ClickException(f"{out}: to show a run, FILE should end in .gif")
    pack = pack_named(name, with_story=False)
    level = pack.levels[0 if number is None else level_index(pack, number)]
    if suffix == ".png":
        data, remark = _png(level, scale), ""
    else:
        run = _run_from(tws, pack, level, rules) if tws else _best_run(pack, level, rules)
        data, remark = _gif(level, run, scale, whole_map)
    with refusing(StoreError):
        warn(*replace_file(out, data))
    click.echo(plain(f"Drew {level.label} to {out}{remark}."))


def _png(level: Level, scale: int) -> bytes:
    if level.damage:
        raise click.ClickException(f"{level.label} cannot be drawn: {level.damage}")
    return as_png(picture_of_level(level, CELL * scale))


def _gif(level: Level, run: Solution, scale: int, whole_map: bool) -> tuple[bytes, str]:
    try:
        film = film_of(level, run, scale=scale, whole_map=whole_map)
    except UnplayableError as error:
        raise click.ClickException(refusal(level, str(error))) from error
    if not film.won:
        warn(f"the run does not win {level.label}")
    hurried = f", at {film.speed} times its speed to keep the file small" if film.speed > 1 else ""
    return film.gif, f", under {run.ruleset.label} rules{hurried}"


def _run_from(tws: Path, pack: Pack, level: Level, rules: str | None) -> Solution:
    recorded = runs_for(pack, tws)
    if rules not in (None, recorded.ruleset.value):
        own, asked = recorded.ruleset.label, Ruleset(rules).label
        raise click.ClickException(f"{tws}: its runs are under {own} rules, not {asked}")
    if run := dict(recorded.match(pack.levels)[0]).get(level):
        return run
    raise click.ClickException(f"{tws}: it has no run of {level.label}")


def _best_run(pack: Pack, level: Level, rules: str | None) -> Solution:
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
