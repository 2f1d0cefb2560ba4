"""Commands that are imported only when they are run, so that starting and `--help` stay quick."""

from importlib import import_module
from typing import Any

import click


class LazyCommand(click.Command):
    """Stands for a command in its group's help. `path` is "module:function", within `cli`."""

    def __init__(self, name: str, path: str, summary: str) -> None:
        super().__init__(name, help=summary)
        self._path = path

    def load(self) -> click.Command:
        module, function = self._path.split(":")
        command: click.Command = getattr(import_module(f"tilecade.cli.{module}"), function)
        return command

    def make_context(self, *args: Any, **kwargs: Any) -> click.Context:
        """click runs the command that the context names, which is the real one."""
        return self.load().make_context(*args, **kwargs)


class OrderedGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)
