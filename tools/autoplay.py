"""The bot at the keyboard of a game screen, for pictures and benchmarks."""

from collections.abc import Collection, Sequence

from tilecade.blocks.bot.player import BotPlayer
from tilecade.blocks.engine.controls import RELEASE
from tilecade.play.blocks.local_match import GameScreen
from tilecade.ui.events import Key

# Each seat's default keys, in the order of the engine's actions.
_KEYS = (
    ("a", "d", "s", "space", "w", "q", "e", "c"),
    ("left", "right", "down", "enter", "up", "kp7", "kp9", "slash"),
)


class Autoplay:
    def __init__(
        self, screen: GameScreen, strengths: Sequence[int], unused: Collection[int] = ()
    ) -> None:
        """`unused` are actions whose keys are never pressed."""
        self._screen = screen
        self._bots = [BotPlayer(strength) for strength in strengths]
        self._unused = unused

    def press_keys(self) -> None:
        """Call this before each frame."""
        games = self._screen.recording.match.games
        for game, bot, keys in zip(games, self._bots, _KEYS, strict=False):
            for code in bot.inputs(game):
                if (action := code & ~RELEASE) not in self._unused:
                    self._screen.app.handle(Key(keys[action], code == action))
