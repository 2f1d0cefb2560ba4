"""Game after game with no menu: wait for the start button, play, and show the row count."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.blocks.engine import lamps
from tilecade.blocks.engine.controls import DOWN, DROP, HALF_TURN, ROTATE, ROTATE_BACK
from tilecade.blocks.engine.game import Game

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from tilecade.blocks.engine.events import Event
    from tilecade.blocks.engine.rules import Rules

# After a game, so that a drop which comes too late does not start the next one.
RESTART_DELAY_FRAMES: Final = 45


def drop_action(rules: Rules) -> int:
    """Return what the drop button does, so that four buttons play every rule set."""
    return DROP if DROP in rules.actions else DOWN


def turn_action(rules: Rules) -> int:
    if ROTATE in rules.actions:
        return ROTATE
    return ROTATE_BACK if ROTATE_BACK in rules.actions else HALF_TURN


class Cabinet:
    """Runs games as an arcade cabinet does, with one panel and a few buttons.

    The drop button is also the start button. Under rules with no drop, so is the turn button.
    """

    def __init__(self, rules: Rules, new_seed: Callable[[], int]) -> None:
        self.rules = rules
        self.game: Game | None = None  # the one in play, or else the last
        self.best_rows = 0  # if set, it scrolls past until the first game
        self.frame = 0  # since the last game began or ended
        self._new_seed = new_seed
        self._starters = (DROP,) if DROP in rules.actions else (DROP, turn_action(rules))

    def is_playing(self) -> bool:
        return self.game is not None and not self.game.ending

    def start(self) -> None:
        self.game = None  # free it first: a microcontroller has no memory for two
        self.game = Game(self.rules, self._new_seed())
        self.frame = 0

    def step(self, inputs: Sequence[int] = ()) -> list[Event]:
        """Run one frame, and return what happened in the game."""
        self.frame += 1
        if self.game and not self.game.ending:
            happened = self.game.step(inputs)
            if self.game.ending:
                self.frame = 0
            return happened
        if self.game is None or self.frame > RESTART_DELAY_FRAMES:
            for code in inputs:
                if code in self._starters:
                    self.start()
                    break
        return []

    def show(self, picture: bytearray, width: int, one_colour: bool = False) -> None:
        """Fill in a byte a lamp, for the field or more. With one colour, any but DARK is lit."""
        game = self.game
        if game is None and self.best_rows:
            lamps.show_count(self.best_rows, self.frame, width, picture, lamps.GREEN)
        elif game is None:
            lamps.show_arrow(width, picture)
        elif game.ending:
            lamps.show_count(game.tally.lines, self.frame, width, picture)
        else:
            lamps.show_game(game, picture, width)
            if one_colour:
                lamps.blink_colours(self.frame, picture)
