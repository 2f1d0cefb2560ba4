"""`tilecade blocks scores`"""

from contextlib import closing

import click

from tilecade.blocks.match.modes import RULES
from tilecade.cli.blocks.options import MODES, RULE_NAMES
from tilecade.cli.errors import warn
from tilecade.cli.output.reports import echo_table
from tilecade.play.blocks.scores import ranked_modes, score_table
from tilecade.store.database.connection import Database


@click.command()
@click.option("--rules", "rules_name", type=RULE_NAMES, help="Only this rule set.")
@click.option("--mode", "mode_name", type=MODES, help="Only this mode.")
def scores(rules_name: str | None, mode_name: str | None) -> None:
    """Print the high scores."""
    with closing(Database()) as database:
        tables = [
            (f"{rules.name} {mode.name}", table)
            for rules in RULES.values()
            for mode in ranked_modes(rules)
            if rules_name in (None, rules.name) and mode_name in (None, mode.name)
            if (table := score_table(database, rules, mode)).rows
        ]
        warn(*database.take_problems())
    for number, (title, table) in enumerate(tables):
        click.echo(f"\n{title}" if number else title)
        echo_table(table.columns, table.rows)
    if not tables:
        click.echo("No high scores yet.")
