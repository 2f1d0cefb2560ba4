"""`tilecade blocks scores`"""

from contextlib import closing

import click

from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.rules.library import DefinitionError, Library
from tilecade.blocks.rules.mode import Mode
from tilecade.blocks.rules.modes import MODES
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.cli.errors import warn
from tilecade.cli.output.reports import echo_table
from tilecade.play.blocks.score_tables import Contest, contests, score_table
from tilecade.store.database.connection import Database


@click.command()
@click.option("--rules", metavar="NAME|FILE", help="Only this rule set.")
@click.option("--mode", metavar="NAME|FILE", help="Only this mode, at every length.")
def scores(rules: str | None, mode: str | None) -> None:
    """Print the high scores."""
    with closing(Database()) as database:
        every = contests(database)
        of_rules = _chosen(rules, RULE_SETS, {c: (c.rules, c.digests[0]) for c in every})
        of_mode = _chosen(mode, MODES, {c: (c.mode, c.digests[1]) for c in every})
        tables: dict[tuple[str, str], Contest] = {}  # files that play alike share one
        for contest in every:
            if contest in of_rules and contest in of_mode:
                tables.setdefault(contest.digests, contest)
        filled = [
            (f"{contest.rules} {contest.mode}", table)
            for contest in tables.values()
            if (table := score_table(database, contest)).rows
        ]
        warn(*RULE_SETS.listing()[1], *MODES.listing()[1], *database.take_problems())
    for number, (title, table) in enumerate(filled):
        click.echo(f"\n{title}" if number else title)
        echo_table(table.columns, table.rows)
    if not filled:
        click.echo("No high scores yet.")


def _chosen(
    given: str | None,
    library: Library[Rules] | Library[Mode],
    labels: dict[Contest, tuple[str, str]],
) -> set[Contest]:
    """Choose by name, which outlasts its file, or else by a file's contents."""
    if given is None:
        return set(labels)
    start = f"{given.strip().lower()} "
    if named := {each for each, (name, _) in labels.items() if f"{name} ".startswith(start)}:
        return named
    try:
        wanted = library.find(given).digest
    except DefinitionError as error:
        raise click.UsageError(str(error)) from error
    return {each for each, (_, digest) in labels.items() if digest == wanted}
