"""`tilecade blocks ...`"""

import click

from tilecade.cli.groups import LazyCommand, OrderedGroup

_COMMANDS = [
    LazyCommand("play", "blocks.play:play", "Go straight into a game."),
    LazyCommand("scores", "blocks.scores:scores", "Print the high scores."),
    LazyCommand("replay", "blocks.replay:replay", "Watch a replay."),
    LazyCommand(
        "verify",
        "blocks.verify:verify",
        "Play a replay's inputs again, and check the result that it claims.",
    ),
    LazyCommand(
        "host", "blocks.network.host:host", "Open a game that others on the network can join."
    ),
    LazyCommand("join", "blocks.network.join:join", "Join a game on the network."),
    LazyCommand(
        "serve", "blocks.network.serve:serve", "Run a server with many rooms and no screen."
    ),
    LazyCommand("moves", "blocks.moves:moves", "List where a piece can rest."),
    LazyCommand("bot", "blocks.bot:bot", "Let the bot play alone, as fast as it can."),
    LazyCommand("arena", "blocks.arena:arena", "Play bots against each other, piece for piece."),
    LazyCommand(
        "tbp", "blocks.tbp:tbp", "Be a bot for another program, by the Tetris Bot Protocol."
    ),
]


@click.group(cls=OrderedGroup, commands=_COMMANDS)
def blocks() -> None:
    """The falling-blocks game."""
