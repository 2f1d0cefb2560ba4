"""A seat that no person plays: our own bot's, or another program's."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tilecade.blocks.bot.player import BotPlayer
from tilecade.blocks.engine.game import Game
from tilecade.blocks.tbp.frontend import Channel, Command
from tilecade.blocks.tbp.player import ExternalPlayer

StartProgram = Callable[[Command, Path | None], Channel]


class BotSeat(NamedTuple):
    bot: int | Command  # a strength of ours, or the command that starts a TBP program
    speed: float | None = None  # pieces a second, if not its own
    log: Path | None = None  # of a program

    @property
    def name(self) -> str:
        return f"Bot ({self.bot})" if isinstance(self.bot, int) else "TBP bot"


class Opponent:
    def __init__(self, seat: BotSeat, seed: int, start_program: StartProgram | None) -> None:
        self._player: BotPlayer | ExternalPlayer
        self.guest: ExternalPlayer | None = None
        if isinstance(seat.bot, int):
            self._player = BotPlayer(seat.bot, seed, speed=seat.speed)
        elif start_program:
            channel = start_program(seat.bot, seat.log)
            self._player = self.guest = ExternalPlayer(channel, seat.speed)
        else:
            raise ValueError("no other program can be started here")

    @property
    def forfeit(self) -> str:
        """Why it has given up, if it has."""
        return self.guest.forfeit if self.guest else ""

    def inputs(self, game: Game) -> list[int]:
        return self._player.inputs(game)

    def close(self) -> None:
        if self.guest:
            self.guest.close()
