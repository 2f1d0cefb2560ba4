"""`tilecade blocks tbp`"""

import sys
from collections.abc import Iterator
from importlib.metadata import version
from typing import BinaryIO

import click

from tilecade.blocks.bot.strengths import QUICK_STRENGTH, STRONGEST
from tilecade.blocks.tbp import messages
from tilecade.blocks.tbp.bot import Bot
from tilecade.cli.errors import warn
from tilecade.cli.output.spool import spooled_errors


@click.command()
@click.option(
    "--strength", type=click.IntRange(0, STRONGEST), default=QUICK_STRENGTH, show_default=True
)
def tbp(strength: int) -> None:
    """Be a bot for another program, by the Tetris Bot Protocol."""
    click.get_current_context().with_resource(spooled_errors())  # many games never read it
    our_bot = Bot(strength)
    info = messages.Info(f"tilecade {strength}", version("tilecade"), "tilecade", [])
    click.echo(messages.encode(info), nl=False)
    for number, line in enumerate(_lines(sys.stdin.buffer, messages.MOST_LINE_BYTES + 1), 1):
        try:
            message = messages.decode(line) if line.strip() else None
            if isinstance(message, messages.Quit):
                return
            if answer := our_bot.answer(message):
                click.echo(messages.encode(answer), nl=False)
        except messages.MessageError as error:
            warn(f"standard input, line {number}: {error}")


def _lines(source: BinaryIO, most_bytes: int) -> Iterator[bytes]:
    """Yield each line's beginning, and pass over the rest."""
    while line := source.readline(most_bytes):
        yield line
        while line and not line.endswith(b"\n"):
            line = source.readline(most_bytes)
