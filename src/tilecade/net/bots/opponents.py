"""A seat that no person plays: our own bot's, or another program's."""

from typing import TYPE_CHECKING

from tilecade.blocks.bot.player import BotPlayer
from tilecade.blocks.engine.game import Game

if TYPE_CHECKING:
    from tilecade.blocks.tbp.player import ExternalPlayer
    from tilecade.net.bots.programs import Command


class Opponent:
    def __init__(self, bot: "int | Command", seed: int) -> None:
        """`bot` is a strength of ours, or the command that starts a TBP program."""
        self._player = BotPlayer(bot, seed) if isinstance(bot, int) else _seated(bot)

    @property
    def forfeit(self) -> str:
        """Why it has given up, if it has."""
        return "" if isinstance(self._player, BotPlayer) else self._player.forfeit

    def inputs(self, game: Game) -> list[int]:
        return self._player.inputs(game)

    def close(self) -> None:
        if not isinstance(self._player, BotPlayer):
            self._player.close()


def _seated(command: "Command") -> "ExternalPlayer":
    # Imported late, since most games seat no program and starting should stay quick.
    from tilecade.blocks.tbp.player import ExternalPlayer
    from tilecade.net.bots.programs import Program

    return ExternalPlayer(Program(command))
