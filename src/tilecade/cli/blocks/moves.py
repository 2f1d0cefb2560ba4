"""`tilecade blocks moves`"""

import json
import sys

import click

from tilecade.blocks.engine.pieces import KINDS, LETTERS
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.moves import board_from_rows, resting_places
from tilecade.cli.blocks.options import rules_in_mode, rules_option


@click.command()
@rules_option
@click.option("--mode", metavar="NAME|FILE", help="Take the width of its field.")
def moves(rules: Rules, mode: str | None) -> None:
    """List where a piece can rest.

    Reads JSON lines with "board" (rows of # and ., bottom first) and "piece", and writes one
    with "placements" for each.
    """
    rules = rules_in_mode(rules, mode)
    for number, line in enumerate(sys.stdin.buffer, 1):
        if line.strip():
            try:
                click.echo(json.dumps({"placements": _placements(rules, line)}))
            except ValueError as error:
                raise click.ClickException(f"standard input, line {number}: {error}") from error


def _placements(rules: Rules, line: bytes) -> object:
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
    return resting_places(rules, board_from_rows(rows, rules), LETTERS.index(piece))
