"""Blocks for one player: a key at a time, or a piece at a time."""

import os
from pathlib import Path
from typing import Any, Generic, SupportsIndex, TypeVar

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tilecade.blocks import Game, Key, Placement
from tilecade.blocks.api.arrays import FALLING
from tilecade.blocks.api.features import FEATURES
from tilecade.blocks.api.game import RulesChoice, rules_of, script_of
from tilecade.blocks.api.scripts import replay_of
from tilecade.blocks.engine.game import PLACING_FRAMES
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.rules.rule_sets import USUAL_RULES
from tilecade.envs.afterstates import AfterstateSeat
from tilecade.envs.common import (
    RENDER_MODES,
    Info,
    Observation,
    Pixels,
    Step,
    checked_options,
    checked_render_mode,
    checked_seed,
    episode_seed,
    one_of,
)
from tilecade.envs.rivals import Rival
from tilecade.envs.seats import OPTIONS, KeySeat, PlacementSeat, Seat, layout_for, observed

_SeatT = TypeVar("_SeatT", bound=Seat)
REWARDS = ("lines", "points", "attack")


class _BlocksEnv(gymnasium.Env[Any, Any], Generic[_SeatT]):
    _frames_a_step = PLACING_FRAMES

    def __init__(
        self,
        rules: RulesChoice = USUAL_RULES,
        *,
        level: int | None = None,
        levels_rise: bool = False,
        reward: str = "lines",
        opponent: int | None = None,
        garbage: float = 0,
        render_mode: str | None = None,
    ) -> None:
        self._seat = self._new_seat(rules_of(rules), level, levels_rise)
        self._rival = Rival(opponent, garbage) if opponent is not None or garbage else None
        self._frames = 0
        self._reward = one_of("reward", reward, REWARDS if opponent is None else (*REWARDS, "win"))
        self.render_mode = checked_render_mode(render_mode)
        parts = dict(self._seat.observation_space().spaces)
        if opponent is not None:
            parts["opponent"] = spaces.Box(0, FALLING, parts["board"].shape, np.int8)
        self.observation_space = spaces.Dict(parts)
        self.action_space = spaces.Discrete(self._seat.count_actions())

    @property
    def game(self) -> Game:
        """The episode's game. Each reset brings another."""
        return self._seat.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """The option "level" stays for later episodes. "board", "queue" and "hold" do not."""
        seed, options = checked_seed(seed), checked_options(options, OPTIONS)
        super().reset(seed=seed)
        self._seat.start(episode_seed(seed, self.np_random), options)
        self._frames = 0
        if self._rival:
            self._rival.start(self.game)
        return self._observe(), self._seat.info()

    def step(self, action: SupportsIndex) -> Step:
        seat, rival = self._seat, self._rival
        clear, has_won = seat.act(action), False
        has_lost = seat.game.over
        if rival:
            self._frames += self._frames_a_step
            rival.answer(seat.game, clear.sent, self._frames)
            has_won = rival.game is not None and rival.game.over
        reward = has_won - has_lost if self._reward == "win" else getattr(clear, self._reward)
        return self._observe(), float(reward), has_won or has_lost, False, seat.info()

    def action_masks(self) -> NDArray[np.bool_]:
        return self._seat.mask().view(np.bool_)

    def save_replay(self, path: str | os.PathLike[str]) -> None:
        """Write the episode so far, for `tilecade blocks replay`."""
        named = zip(self._games(), ("Agent", "Bot"), strict=False)
        Path(path).write_bytes(replay_of([script_of(*each) for each in named]))

    def _new_seat(self, rules: Rules, level: int | None, levels_rise: bool) -> _SeatT:
        raise NotImplementedError

    def _games(self) -> list[Game]:
        return [self.game, self._rival.game] if self._rival and self._rival.game else [self.game]

    def _observe(self) -> Observation:
        seen = self._seat.observe()
        if self._rival and self._rival.game:
            seen["opponent"] = observed(self._rival.game)["board"]
        return seen

    def render(self) -> str | Pixels | None:
        if self.render_mode == "rgb_array":
            # Training without pictures is spared the time and memory of pygame.
            from tilecade.envs.pictures import blocks_pixels

            return blocks_pixels(self._games())
        return str(self.game) if self.render_mode else None


class BlocksKeysEnv(_BlocksEnv[KeySeat]):
    """A step is a frame, in which one key may be tapped."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 60}  # noqa: RUF012
    _frames_a_step = 1

    @property
    def keys(self) -> tuple[Key | None, ...]:
        """What each action taps."""
        return self._seat.keys

    def _new_seat(self, rules: Rules, level: int | None, levels_rise: bool) -> KeySeat:
        return KeySeat(rules, level, levels_rise)


class _PlacingEnv(_BlocksEnv[PlacementSeat]):
    """A step places a piece. A masked action drops the piece in play straight down."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def action_of(self, placement: Placement) -> int:
        """Raises IllegalPlacementError unless it is legal now."""
        return self._seat.action_of(placement)

    def placement_of(self, action: SupportsIndex) -> Placement | None:
        """Return None for a masked action."""
        return self._seat.placement_of(action)


class BlocksPlacementsEnv(_PlacingEnv):
    """Every placement that any position can offer has its own action."""

    @property
    def action_shape(self) -> tuple[int, ...]:
        """Hold, spin, orientation, row and column: an action is a flat index into this."""
        return layout_for(self._seat.rules).shape

    def _new_seat(self, rules: Rules, level: int | None, levels_rise: bool) -> PlacementSeat:
        return PlacementSeat(rules, level, levels_rise)


class BlocksAfterstatesEnv(_PlacingEnv):
    """It observes what each legal placement would leave, and an action picks one of those."""

    features = FEATURES

    def __init__(
        self,
        rules: RulesChoice = USUAL_RULES,
        *,
        afterstates: str = "features",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self._as_boards = one_of("afterstates", afterstates, ("features", "boards")) == "boards"
        super().__init__(rules, render_mode=render_mode, **options)

    def _new_seat(self, rules: Rules, level: int | None, levels_rise: bool) -> PlacementSeat:
        return AfterstateSeat(rules, level, levels_rise, self._as_boards)
