"""What a single agent plays against: our bot, a steady stream of grey rows, or both."""

from tilecade.blocks import Game
from tilecade.blocks.api import legal
from tilecade.blocks.api.game import engine_of, give_up, inputs_of, script_of, send
from tilecade.blocks.bot.mind import Mind
from tilecade.blocks.bot.search import situation_in
from tilecade.blocks.bot.strengths import STRONGEST
from tilecade.blocks.engine.game import PLACING_FRAMES
from tilecade.blocks.engine.garbage import MOST_ROWS_AN_ATTACK
from tilecade.integers import integer


class Rival:
    """It moves once for each placement, or for each half second of keys."""

    def __init__(self, strength: int | None, garbage: float) -> None:
        self.strength = None if strength is None else integer(strength, "the opponent")
        if not 0 <= (self.strength or 0) <= STRONGEST:
            raise ValueError(f"the opponent is a strength from 0 to {STRONGEST}, not {strength}")
        if not 0 <= garbage <= MOST_ROWS_AN_ATTACK:
            raise ValueError(f"garbage is from 0 to {MOST_ROWS_AN_ATTACK} rows a piece")
        self.game: Game | None = None
        self._garbage = garbage
        self._turns = 0

    def start(self, agent: Game) -> None:
        """The bot has the same position, and other pieces."""
        self._turns = 0
        if self.strength is not None:
            rules, seed, level, levels_rise, position = script_of(agent, "").opening
            start = position._asdict() if position else {}
            self.game = Game(rules, seed + 1, level=level, levels_rise=levels_rise, **start)

    def answer(self, agent: Game, sent: int, frames: int) -> None:
        """`frames` have been played in the episode."""
        if frames >= (self._turns + 1) * PLACING_FRAMES and not agent.over:
            due = int((self._turns + 1) * self._garbage) - int(self._turns * self._garbage)
            self._turns += 1
            send(due + self._move(), agent)
        if self.game:
            send(sent, self.game)

    def _move(self) -> int:
        """Its mind is made anew, so that an episode can be pickled."""
        if self.game is None or self.strength is None or self.game.over:
            return 0
        engine = engine_of(self.game)
        mind = Mind(self.strength, script_of(self.game, "").opening.seed * 4099 + self._turns)
        choices = mind.choices(engine.rules, situation_in(engine, True), legal.way_of(engine))
        if not choices:
            give_up(self.game)
            return 0
        return legal.play(engine, choices[0].placement, inputs_of(self.game)).sent
