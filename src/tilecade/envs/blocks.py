"""Blocks for one player: a key at a time, or a piece at a time."""

from typing import Any, Generic, SupportsIndex, TypeVar

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tilecade.blocks import Game, Key, Placement
from tilecade.blocks.api.game import RulesChoice, rules_of
from tilecade.blocks.rules.rule_sets import USUAL_RULES
from tilecade.envs.common import (
    RENDER_MODES,
    Info,
    Observation,
    Pixels,
    Step,
    checked_render_mode,
    checked_seed,
    episode_seed,
    level_in,
    one_of,
)
from tilecade.envs.seats import KeySeat, PlacementSeat, Seat

_SeatT = TypeVar("_SeatT", bound=Seat)
_REWARDS = ("lines", "points", "attack")


class _BlocksEnv(gymnasium.Env[Any, Any], Generic[_SeatT]):
    _seat_type: type[_SeatT]

    def __init__(
        self,
        rules: RulesChoice = USUAL_RULES,
        *,
        level: int | None = None,
        levels_rise: bool = False,
        reward: str = "lines",
        render_mode: str | None = None,
    ) -> None:
        self._seat = self._seat_type(rules_of(rules), level, levels_rise)
        self._reward = one_of("reward", reward, _REWARDS)
        self.render_mode = checked_render_mode(render_mode)
        self.observation_space = self._seat.observation_space()
        self.action_space = spaces.Discrete(self._seat.count_actions())

    @property
    def game(self) -> Game:
        """The episode's game. Each reset brings another."""
        return self._seat.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """The option "level" changes the level, for this episode and those after it."""
        seed, level = checked_seed(seed), level_in(options)
        super().reset(seed=seed)
        self._seat.start(episode_seed(seed, self.np_random), level)
        return self._seat.observe(), self._seat.info()

    def step(self, action: SupportsIndex) -> Step:
        seat = self._seat
        reward = float(getattr(seat.act(action), self._reward))
        return seat.observe(), reward, seat.game.over, False, seat.info()

    def render(self) -> str | Pixels | None:
        if self.render_mode == "rgb_array":
            # Training without pictures is spared the time and memory of pygame.
            from tilecade.envs.pictures import blocks_pixels

            return blocks_pixels([self.game])
        return str(self.game) if self.render_mode else None


class BlocksKeysEnv(_BlocksEnv[KeySeat]):
    """A step is a frame, in which one key may be tapped."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 60}  # noqa: RUF012
    _seat_type = KeySeat

    @property
    def keys(self) -> tuple[Key | None, ...]:
        """What each action taps."""
        return self._seat.keys


class BlocksPlacementsEnv(_BlocksEnv[PlacementSeat]):
    """A step places a piece. A masked action drops the piece in play straight down."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012
    _seat_type = PlacementSeat

    @property
    def action_shape(self) -> tuple[int, ...]:
        """Hold, spin, orientation, row and column: an action is a flat index into this."""
        return self._seat.numbering.shape

    def action_masks(self) -> NDArray[np.bool_]:
        return self._seat.mask().view(np.bool_)

    def action_of(self, placement: Placement) -> int:
        """Raises IllegalPlacementError unless it is legal now."""
        return self._seat.action_of(placement)

    def placement_of(self, action: SupportsIndex) -> Placement | None:
        """Return None for a masked action."""
        return self._seat.placement_of(action)
