"""A level of chips, under either ruleset."""

import os
from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tilecade.chips import Game, Level, Move, Outcome, Pack, Ruleset, open_pack
from tilecade.chips.api.game import engine_of
from tilecade.chips.definitions.catalogue import codes_of
from tilecade.chips.definitions.thing import Kind
from tilecade.chips.engine.codes import SIZE, TICKS_A_SECOND, VOID
from tilecade.envs.common import (
    RENDER_MODES,
    Info,
    Observation,
    Pixels,
    Step,
    checked_action,
    checked_options,
    checked_render_mode,
    checked_seed,
    episode_seed,
    one_of,
)
from tilecade.integers import integer
from tilecade.ui.animation import Animation

_STRAIGHT = (Move.NONE, Move.NORTH, Move.WEST, Move.SOUTH, Move.EAST)
_DIAGONAL = (Move.NORTH_WEST, Move.SOUTH_WEST, Move.NORTH_EAST, Move.SOUTH_EAST)
_TICKS_A_CELL = 4
_VIEW = 9  # cells each way
_MOST_COUNTED = 0xFFFF
_OUTCOME_REWARDS = {None: 0.0, Outcome.WON: 1.0, Outcome.DIED: -1.0, Outcome.TIMED_OUT: -1.0}


class ChipsEnv(gymnasium.Env[Any, Any]):
    """A step gives a move and plays `ticks` ticks: by default, as long as walking a cell takes."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 5}  # noqa: RUF012

    def __init__(
        self,
        pack: Pack | str | os.PathLike[str] = "builtin",
        level: Level | int | Sequence[Level | int] | None = None,
        ruleset: Ruleset | str | None = None,
        *,
        ticks: int = _TICKS_A_CELL,
        view: str = "map",
        render_mode: str | None = None,
    ) -> None:
        """The level and the ruleset are by default the pack's first, and the pack's own."""
        ticks = integer(ticks, "ticks")
        if ticks < 1:
            raise ValueError(f"a step takes at least 1 tick, not {ticks}")
        self._pack = pack if isinstance(pack, Pack) else open_pack(pack)
        if level is None:
            level = self._pack.levels[0] if self._pack.levels else 1
        self._levels = self._listed(level)
        level = self._levels[0]
        self._is_partial = one_of("view", view, ("map", "player")) == "player"
        size = _VIEW if self._is_partial else SIZE
        own_rules = Ruleset.LYNX if level.definitions else self._pack.ruleset
        self.game = Game(level, ruleset or own_rules)
        new_codes = [code for thing in level.definitions.new for code in codes_of(thing)]
        self._tile_type = np.uint8 if new_codes else np.int8
        self.moves = _STRAIGHT + _DIAGONAL if self.game.ruleset is Ruleset.LYNX else _STRAIGHT
        self._ticks = ticks
        self.metadata = {**self.metadata, "render_fps": TICKS_A_SECOND / ticks}
        self.render_mode = checked_render_mode(render_mode)
        self.action_space = spaces.Discrete(len(self.moves))
        self.observation_space = spaces.Dict(
            map=spaces.Box(0, max(new_codes, default=VOID - 1), (2, size, size), self._tile_type),
            player=spaces.Box(0, size - 1, (2,), np.int32),
            inventory=spaces.Box(0, _MOST_COUNTED, (len(engine_of(self.game).items),), np.int32),
            status=spaces.Box(0, _MOST_COUNTED, (2,), np.int32),
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """The option "level" changes the level, for this episode and those after it."""
        seed, chosen = checked_seed(seed), checked_options(options, ["level"]).get("level")
        levels = self._levels if chosen is None else self._listed(chosen, self.game.level)
        super().reset(seed=seed)
        level = levels[self.np_random.integers(len(levels)) if len(levels) > 1 else 0]
        self.game = Game(level, self.game.ruleset, seed=episode_seed(seed, self.np_random))
        self._levels = levels
        return self._observe(), self._info()

    def step(self, action: SupportsIndex) -> Step:
        game = self.game
        move = self.moves[checked_action(action, len(self.moves))]
        before = self._worth()
        for tick in range(self._ticks):
            if game.outcome() is None:
                game.push(Move.NONE if tick else move)
        ended = game.outcome() is not None
        return self._observe(), self._worth() - before, ended, False, self._info()

    def render(self) -> str | Pixels | None:
        if self.render_mode == "rgb_array":
            # Training without pictures is spared the time and memory of pygame.
            from tilecade.envs.pictures import chips_pixels

            return chips_pixels(self.game)
        return str(self.game) if self.render_mode else None

    def action_masks(self) -> NDArray[np.bool_]:
        """Every move can be tried."""
        return np.ones(len(self.moves), np.bool_)

    def _listed(self, chosen: Any, like: Level | None = None) -> list[Level]:
        given = chosen if np.ndim(chosen) else [chosen]
        levels = [each if isinstance(each, Level) else self._pack.level(each) for each in given]
        if not levels:
            raise ValueError("the list of levels is empty")
        for level in levels:
            if level.definitions != (like or levels[0]).definitions:
                raise ValueError(f"{level.label} has other definitions; make it a new environment")
        return levels

    def _worth(self) -> float:
        """Rewards are changes in this. All the chips that are needed are worth 1 together."""
        game = self.game
        return _OUTCOME_REWARDS[game.outcome()] - game.chips_needed / max(
            1, game.level.chips_needed
        )

    def _observe(self) -> Observation:
        game, engine = self.game, engine_of(self.game)
        view, _ = Animation(engine).view(None)
        layers = np.ndarray((2, SIZE, SIZE), self._tile_type, bytearray(view.top + view.bottom))
        if self._is_partial:
            layers[1] = 0
        for sprite in view.sprites:
            x, y = int(sprite.x), int(sprite.y)
            layers[:, y, x] = sprite.tile, view.top[y * SIZE + x]
            if self._is_partial and game.level.definitions[sprite.tile].kind is Kind.BLOCK:
                layers[1, y, x] = 0  # only other creatures let their ground be seen
        player = np.array(game.player, np.int32)
        if self._is_partial:
            corner = left, top = (player - _VIEW // 2).clip(0, SIZE - _VIEW)
            layers, player = (
                layers[:, top : top + _VIEW, left : left + _VIEW].copy(),
                player - corner,
            )
        status = [game.chips_needed, game.seconds_left or 0]
        return {
            "map": layers,
            "player": player,
            "inventory": np.array(engine.items, np.int32).clip(0, _MOST_COUNTED),
            "status": np.array(status, np.int32).clip(0, _MOST_COUNTED),
        }

    def _info(self) -> Info:
        return {"tick": self.game.tick, "is_success": self.game.outcome() is Outcome.WON}
