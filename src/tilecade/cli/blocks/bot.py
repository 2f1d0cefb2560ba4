"""`tilecade blocks bot`"""

import json
import time

import click

from tilecade.blocks.bot.headless import play_alone
from tilecade.blocks.bot.strengths import QUICK_STRENGTH, STRONGEST
from tilecade.blocks.engine.chance import SEEDS
from tilecade.blocks.engine.events import TOP_OUTS
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.match.modes import SetupError
from tilecade.blocks.rules.library import DefinitionError
from tilecade.blocks.rules.modes import find_mode
from tilecade.cli.blocks.options import rules_option
from tilecade.cli.errors import refusing
from tilecade.cli.output.reports import echo_table


@click.command()
@rules_option
@click.option("--mode", metavar="NAME|FILE", help="Play under its field, goal and limits.")
@click.option("--pieces", type=click.IntRange(1), default=1000, show_default=True)
@click.option("--seed", type=click.IntRange(0, SEEDS - 1), default=1, show_default=True)
@click.option(
    "--strength", type=click.IntRange(0, STRONGEST), default=QUICK_STRENGTH, show_default=True
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as one line of JSON.")
def bot(
    rules: Rules, mode: str | None, pieces: int, seed: int, strength: int, as_json: bool
) -> None:
    """Let the bot play alone, as fast as it can.

    With no mode it stays at the first level. It ends after that many pieces, or with the game.
    """
    began = time.perf_counter()
    with refusing(DefinitionError, SetupError):
        chosen = None if mode is None else find_mode(rules, mode)
        game = play_alone(rules, strength, seed, pieces, mode=chosen)
    seconds = time.perf_counter() - began
    tally, topped_out = game.tally, game.ending in TOP_OUTS
    counts = {"pieces": tally.pieces, "lines": tally.lines, "attack": tally.attack}
    if as_json:
        click.echo(json.dumps(counts | {"topped_out": topped_out, "seconds": round(seconds, 4)}))
    else:
        echo_table(
            ("Pieces", "Lines", "Attack", "Topped out", "Seconds"),
            [(*map(str, counts.values()), "yes" if topped_out else "no", f"{seconds:.2f}")],
        )
