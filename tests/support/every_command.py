"""Arguments with which each command does some real work. They run in an empty folder."""

import click

from tests.support.needs import REPOSITORY
from tilecade import cli

FIXTURES = REPOSITORY / "tests/fixtures"
PACK, RUNS = FIXTURES / "levels.dat", FIXTURES / "levels-MS.tws"
REPLAY = FIXTURES / "replay-1-modern.json"
LOOPBACK = ("--bind", "127.0.0.1", "--port", "0")

PRINTING = {
    "--help": (),
    "--version": (),
    "blocks scores": (),
    "blocks verify": (REPLAY,),
    "blocks moves": (),
    "blocks bot": ("--pieces", "5"),
    "blocks arena": ("bot:0", "bot:1", "--matches", "2"),
    "blocks tbp": (),
    "chips packs": (),
    "chips add": (PACK,),
    "chips scores": ("builtin",),
    "chips import": (PACK, RUNS),
    "chips export": ("builtin", "out.tws", "--rules", "ms", "--shipped"),
    "chips verify": (PACK, RUNS, "--json"),
    "chips check": ("builtin", "--level", "1"),
    "chips solve": ("builtin", "--level", "1", "--seconds", "30"),
    "chips improve": (PACK, RUNS, "--seconds", "0.05", "--out", "out.tws"),
    "chips convert": (PACK, "out.toml"),
    "chips render": (PACK, "--out", "out.gif", "--solution", RUNS),
    "chips publish": (PACK, "site"),
    "web": ("--out", "site"),
    "web fetch": (),
    "firmware": ("board",),
}
INPUT = {"blocks moves": '{"board": [], "piece": "T"}\n'}
WITH_A_SCREEN = {
    "": (),
    "blocks play": ("--bot", "1"),
    "blocks replay": (REPLAY,),
    "blocks host": LOOPBACK,
    "chips play": ("builtin",),
    "chips replay": (PACK, RUNS, "--level", "1"),
    "chips edit": ("new.toml",),
    "led": ("--demo",),
}
AFTER_ADDING = ("chips rename", "chips remove", "chips adopt")  # in tests/cli/chips
WITH_EACH_OTHER = ("blocks serve", "blocks join")


def names(group=cli.tilecade):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        command = command.load() if hasattr(command, "load") else command
        if isinstance(command, click.Group):
            yield from (f"{name} {inner}" for inner in names(command))
        else:
            yield name
