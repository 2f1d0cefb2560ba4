"""A seat that no person plays: our own bot's, or another program's."""

from collections.abc import Callable

from tilecade.blocks.bot.player import BotPlayer
from tilecade.blocks.engine.game import Game
from tilecade.blocks.tbp.frontend import Channel
from tilecade.blocks.tbp.player import ExternalPlayer

Command = tuple[str, ...]  # a program and its arguments


class Opponent:
    def __init__(
        self, bot: int | Command, seed: int, start_program: Callable[[Command], Channel] | None
    ) -> None:
        """`bot` is a strength of ours, or the command that starts a TBP program."""
        self._player: BotPlayer | ExternalPlayer
        if isinstance(bot, int):
            self._player = BotPlayer(bot, seed)
        elif start_program:
            self._player = ExternalPlayer(start_program(bot))
        else:
            raise ValueError("no other program can be started here")

    @property
    def forfeit(self) -> str:
        """Why it has given up, if it has."""
        return "" if isinstance(self._player, BotPlayer) else self._player.forfeit

    def inputs(self, game: Game) -> list[int]:
        return self._player.inputs(game)

    def close(self) -> None:
        if not isinstance(self._player, BotPlayer):
            self._player.close()
