"""`tilecade blocks bot` and `tilecade blocks moves`"""

import json
import sys
import time

import click

from tilecade.blocks.bot.strengths import STRONGEST
from tilecade.blocks.engine.chance import SEEDS
from tilecade.blocks.engine.pieces import KINDS, LETTERS
from tilecade.blocks.engine.rules import RULE_SETS
from tilecade.cli.output.reports import echo_table

_RULES = click.Choice([rules.name for rules in RULE_SETS], case_sensitive=False)


@click.command()
@click.option("--rules", "rules_name", type=_RULES, default="modern", show_default=True)
@click.option("--pieces", type=click.IntRange(1), default=1000, show_default=True)
@click.option("--seed", type=click.IntRange(0, SEEDS - 1), default=1, show_default=True)
@click.option("--strength", type=click.IntRange(0, STRONGEST), default=STRONGEST, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print the result as one line of JSON.")
def bot(rules_name: str, pieces: int, seed: int, strength: int, as_json: bool) -> None:
    """Let the bot play alone, as fast as it can.

    The game stays at its first level, and ends after that many pieces or with a top-out.
    """
    from tilecade.blocks.bot.headless import play_alone
    from tilecade.blocks.match.modes import RULES

    began = time.perf_counter()
    game = play_alone(RULES[rules_name], strength, seed, pieces)
    seconds = time.perf_counter() - began
    tally, topped_out = game.tally, bool(game.ending)
    counts = {"pieces": tally.pieces, "lines": tally.lines, "attack": tally.attack}
    if as_json:
        click.echo(json.dumps(counts | {"topped_out": topped_out, "seconds": round(seconds, 4)}))
    else:
        echo_table(
            ("Pieces", "Lines", "Attack", "Topped out", "Seconds"),
            [(*map(str, counts.values()), "yes" if topped_out else "no", f"{seconds:.2f}")],
        )


@click.command()
def moves() -> None:
    """List where a piece can rest.

    Reads JSON lines with "board" (rows of # and ., bottom first) and "piece", and writes one
    with "placements" for each.
    """
    for number, line in enumerate(sys.stdin.buffer, 1):
        if line.strip():
            try:
                click.echo(json.dumps({"placements": _placements(line)}))
            except ValueError as error:
                raise click.ClickException(f"standard input, line {number}: {error}") from error


def _placements(line: bytes) -> object:
    from tilecade.blocks.moves import board_from_rows, resting_places

    try:
        question = json.loads(line)
    except (ValueError, RecursionError):
        question = None
    if not isinstance(question, dict):
        raise ValueError("it is not a JSON object")
    rows, piece, letters = question.get("board"), question.get("piece"), LETTERS[1 : KINDS + 1]
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise ValueError('"board" must be a list of strings')
    if piece not in list(letters):
        raise ValueError(f'"piece" must be one of {", ".join(letters)}')
    return resting_places(board_from_rows(rows), LETTERS.index(piece))
