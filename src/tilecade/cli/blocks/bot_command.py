"""The options that seat a bot."""

import math
from pathlib import Path

import click

from tilecade.blocks.bot.strengths import FASTEST, SLOWEST
from tilecade.blocks.tbp.frontend import Command
from tilecade.blocks.tbp.programs import command_from
from tilecade.cli.blocks.options import FILE
from tilecade.net.bots.opponents import BotSeat


class BotCommand(click.ParamType[Command]):
    name = "command"

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> Command:
        try:
            return command_from(value)
        except ValueError as error:
            self.fail(str(error), param, ctx)


speed_option = click.option(
    "--speed",
    type=click.FloatRange(SLOWEST, FASTEST),
    metavar="PIECES",
    help=f"The bot's pieces a second, up to {FASTEST}.",
)
log_option = click.option(
    "--tbp-log", type=FILE, help="Add the TBP transcript and the bot's standard error to this file."
)


def bot_seat(bot: int | Command | None, speed: float | None, log: Path | None) -> BotSeat | None:
    if speed is not None and (bot is None or math.isnan(speed)):
        raise click.UsageError("--speed is a number, and goes only with --bot or --tbp")
    if log and not isinstance(bot, tuple):
        raise click.UsageError("--tbp-log goes only with --tbp")
    try:
        if log:
            log.touch()
    except OSError as error:
        raise click.ClickException(f"{log}: {error.strerror}") from error
    return None if bot is None else BotSeat(bot, speed, log)
