"""The type of `--tbp`: the command line that starts another program's bot."""

import click

from tilecade.net.bots.opponents import Command
from tilecade.net.bots.programs import command_from


class BotCommand(click.ParamType[Command]):
    name = "command"

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> Command:
        try:
            return command_from(value)
        except ValueError as error:
            self.fail(str(error), param, ctx)
