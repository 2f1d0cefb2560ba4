"""`tilecade chips scores`"""

import json
from collections.abc import Iterator

import click

from tilecade.chips.model.level import Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.cli.chips.inputs import RULES, pack_named, ruleset_for
from tilecade.cli.chips.library import stored_progress
from tilecade.cli.output.reports import echo_table
from tilecade.store.packs.scores import Score, scores_of, total
from tilecade.text import plain

Table = dict[Ruleset, list[Score | None]]


@click.command()
@click.argument("name", metavar="PACK")
@click.option("--rules", type=RULES, help="[default: both]")
@click.option("--json", "as_json", is_flag=True, help="A line for each level won, then the total.")
def scores(name: str, rules: str | None, as_json: bool) -> None:
    """Print your times and scores in a pack.

    A time is the seconds left. That of an untimed level is counted from 999, and is in brackets.
    """
    pack = pack_named(name, with_story=False)
    rulesets = [ruleset_for(pack, rules)] if rules or pack.definitions else list(Ruleset)
    with stored_progress() as progress:
        table = {
            ruleset: scores_of(progress, pack, ruleset, progress.standings(pack.levels, ruleset))
            for ruleset in rulesets
        }
    if as_json:
        for line in _lines(table):
            click.echo(json.dumps(line))
    else:
        _echo(pack, table)


def _lines(table: Table) -> Iterator[dict[str, object]]:
    for ruleset, column in table.items():
        for score in filter(None, column):
            yield {
                "level": score.level.number,
                "title": score.level.title,
                "rules": ruleset.value,
                "time": score.time,
                "seconds_left": score.seconds_left,
                "ticks": score.ticks,
                "score": score.points,
                "origin": score.origin.label or "unaided",
            }
    for ruleset, column in table.items():
        yield {"rules": ruleset.value, "won": sum(map(bool, column)), "total": total(column)}


def _echo(pack: Pack, table: Table) -> None:
    heading, rows = (
        ["Level", "Title"],
        [[str(each.number), plain(each.title)] for each in pack.levels],
    )
    rows.append(["", "Total"])
    for ruleset, column in table.items():
        heading += [ruleset.label, "Score"]
        for row, score in zip(rows, column, strict=False):
            row += [score.marked_time, str(score.points)] if score else ["", ""]
        rows[-1] += ["", str(total(column))]
    echo_table(tuple(heading), [tuple(row) for row in rows])
