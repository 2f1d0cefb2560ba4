"""Many games of blocks at once, written straight into one set of arrays."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from tilecade.blocks import Game
from tilecade.blocks.api.arrays import STATUS_SIZE
from tilecade.blocks.api.game import RulesChoice, engine_of, inputs_of, rules_of
from tilecade.blocks.rules.rule_sets import USUAL_RULES
from tilecade.envs.blocks import REWARDS
from tilecade.envs.common import (
    Info,
    Observation,
    checked_options,
    checked_seed,
    episode_seed,
    one_of,
)
from tilecade.envs.seats import OPTIONS, PlacementSeat, layout_for
from tilecade.integers import integer

_Flags = NDArray[np.bool_]


class BlocksPlacementsVectorEnv(VectorEnv[Observation, Any, Any]):
    """Its episodes are those of `SyncVectorEnv` over `BlocksPlacementsEnv`."""

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        rules: RulesChoice = USUAL_RULES,
        *,
        level: int | None = None,
        levels_rise: bool = False,
        reward: str = "lines",
        max_episode_steps: int | None = None,
    ) -> None:
        self.num_envs = count = integer(num_envs, "num_envs")
        if count < 1:
            raise ValueError(f"num_envs must be at least 1, not {count}")
        self._rules = rules_of(rules)
        self._seats = [PlacementSeat(self._rules, level, levels_rise) for _ in range(count)]
        self._chances = [np.random.default_rng() for _ in range(count)]
        self._reward = one_of("reward", reward, REWARDS)
        self._most_steps = np.inf if max_episode_steps is None else max_episode_steps
        self._steps = np.zeros(count, np.int64)
        self._ended = np.zeros(count, np.bool_)
        self.single_observation_space = self._seats[0].observation_space()
        self.single_action_space = spaces.Discrete(self._seats[0].count_actions())
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)

    @property
    def games(self) -> list[Game]:
        return [seat.game for seat in self._seats]

    def reset(
        self,
        *,
        seed: int | Sequence[int] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """One seed is the first game's, and each of the others has the next."""
        options, count = checked_options(options, OPTIONS), self.num_envs
        if isinstance(seed, Sequence):
            seeds = list(map(checked_seed, seed))
        else:
            seeds = [None if seed is None else integer(seed, "the seed") + n for n in range(count)]
        if len(seeds) != count:
            raise ValueError(f"there must be {count} seeds, not {len(seeds)}")
        for index, (seat, own) in enumerate(zip(self._seats, seeds, strict=True)):
            if own is not None:
                self._chances[index] = np.random.default_rng(own)
            seat.start(episode_seed(own, self._chances[index]), options)
        self._steps[:], self._ended[:] = 0, False
        return self._observe([False] * count)[:2]

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], _Flags, _Flags, Info]:
        """A game that has ended begins again on the next step, whose action it ignores."""
        layout, numbers = layout_for(self._rules), np.asarray(actions)
        if numbers.dtype.kind not in "iu":
            raise TypeError(f"the actions must be integers, not {numbers.dtype}")
        if (
            numbers.shape != (self.num_envs,)
            or numbers.min() < 0
            or numbers.max() >= layout.actions
        ):
            raise ValueError(
                f"there must be {self.num_envs} actions, from 0 to {layout.actions - 1}"
            )
        rewards, masked = [0] * self.num_envs, [False] * self.num_envs
        for index, (action, has_ended) in enumerate(
            zip(numbers.tolist(), self._ended.tolist(), strict=True)
        ):
            seat = self._seats[index]
            if has_ended:
                seat.start(episode_seed(None, self._chances[index]), {})
            else:
                game = seat.game
                clear, masked[index] = layout.act(engine_of(game), action, inputs_of(game))
                rewards[index] = getattr(clear, self._reward)
        self._steps = np.where(self._ended, 0, self._steps + 1)
        seen, info, over = self._observe(masked)
        truncated = self._steps >= self._most_steps
        self._ended = over | truncated
        return seen, np.array(rewards, np.float64), over, truncated, info

    def action_masks(self) -> _Flags:
        masks: NDArray[np.int8] = self._observe([])[1]["action_mask"]
        return masks.view(np.bool_)

    def _observe(self, masked: list[bool]) -> tuple[Observation, Info, _Flags]:
        layout, count = layout_for(self._rules), self.num_envs
        data, flags = bytearray(count * layout.size), bytearray(count * layout.actions)
        totals = layout.survey([engine_of(seat.game) for seat in self._seats], data, flags)
        rows = np.frombuffer(data, np.int8).reshape(count, -1)
        score, lines, attack, over = np.array(totals).reshape(count, -1).T
        seen: Observation = {
            "board": rows[:, : layout.cells].reshape(count, *layout.shape[-2:]).copy(),
            "pieces": rows[:, layout.cells : -STATUS_SIZE].astype(np.int64),
            "status": rows[:, -STATUS_SIZE:].copy(),
        }
        info = {"score": score, "lines": lines, "attack": attack, "masked": np.array(masked)}
        info["action_mask"] = np.frombuffer(flags, np.int8).reshape(count, -1)
        present = {f"_{key}": np.ones(count, np.bool_) for key in info}  # as Gymnasium marks them
        return seen, info | present, over.astype(np.bool_)
