"""Blocks for several players, who all move at once."""

import os
from collections.abc import Mapping
from itertools import zip_longest
from pathlib import Path
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from tilecade.blocks import Game, Placement
from tilecade.blocks.api.game import RulesChoice, rules_of, script_of, send
from tilecade.blocks.api.scripts import replay_of
from tilecade.blocks.match.modes import MOST_PLAYERS
from tilecade.blocks.rules.rule_sets import USUAL_RULES
from tilecade.envs.common import (
    RENDER_MODES,
    Info,
    Observation,
    Pixels,
    checked_action,
    checked_options,
    checked_render_mode,
    checked_seed,
    episode_seed,
    one_of,
)
from tilecade.envs.seats import OPTIONS, KeySeat, PlacementSeat, Seat
from tilecade.integers import integer

_SEATS: dict[str, type[KeySeat | PlacementSeat]] = {"placements": PlacementSeat, "keys": KeySeat}
_TEXT_WIDTH = 22
_IGNORED_OPTIONS = ("options",)  # PettingZoo's API tests reset with {"options": 1}


class VersusEnv(ParallelEnv[str, Observation, Any]):
    """All get the same pieces, and each attacks the next who is still playing."""

    def __init__(
        self,
        rules: RulesChoice = USUAL_RULES,
        *,
        players: int = 2,
        actions: str = "placements",
        level: int | None = None,
        levels_rise: bool = False,
        max_steps: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        players = integer(players, "players")
        if not 2 <= players <= MOST_PLAYERS:
            raise ValueError(f"versus is for 2 to {MOST_PLAYERS} players, not {players}")
        seat_type = _SEATS[one_of("actions", actions, _SEATS)]
        self.metadata = {
            "name": "tilecade_versus_v0",
            "render_modes": RENDER_MODES,
            "render_fps": 60 if seat_type is KeySeat else 2,
        }
        self.render_mode = checked_render_mode(render_mode)
        self.possible_agents = [f"player_{number}" for number in range(players)]
        self.agents = []
        ruled = rules_of(rules)
        self._seats: dict[str, Seat] = {
            agent: seat_type(ruled, level, levels_rise) for agent in self.possible_agents
        }
        self.observation_spaces = {agent: _space_of(seat) for agent, seat in self._seats.items()}
        self.action_spaces = {
            agent: spaces.Discrete(seat.count_actions()) for agent, seat in self._seats.items()
        }
        self._max_steps = None if max_steps is None else integer(max_steps, "max_steps")
        self._steps = 0
        self._chance = np.random.default_rng()

    @property
    def games(self) -> dict[str, Game]:
        return {agent: seat.game for agent, seat in self._seats.items()}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def action_of(self, agent: str, placement: Placement) -> int:
        """Raises IllegalPlacementError unless it is legal now."""
        seat = self._seats[agent]
        if not isinstance(seat, PlacementSeat):
            raise TypeError("the actions of this environment are keys, not placements")
        return seat.action_of(placement)

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        """The option "level" stays for later episodes. "board", "queue" and "hold" do not."""
        seed, options = checked_seed(seed), checked_options(options, OPTIONS, _IGNORED_OPTIONS)
        if seed is not None:
            self._chance = np.random.default_rng(seed)
        shared_seed = episode_seed(seed, self._chance)
        for seat in self._seats.values():
            seat.start(shared_seed, options)
        self.agents, self._steps = self.possible_agents[:], 0
        return self._observe(self.agents), self._infos(self.agents)

    def step(
        self, actions: Mapping[str, SupportsIndex]
    ) -> tuple[
        dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]
    ]:
        acting, seats = self.agents, self._seats
        for agent in acting:  # all are checked before any is played
            if agent not in actions:
                raise ValueError(f"there is no action for {agent}")
            checked_action(actions[agent], seats[agent].count_actions())
        sent = {agent: seats[agent].act(actions[agent]).sent for agent in acting}
        for agent, rows in sent.items():
            send(rows, seats[self._target_of(agent)].game)
        self._steps += 1

        standing = [agent for agent in acting if not seats[agent].game.over]
        decided = len(standing) <= 1
        rewards = {agent: float(decided) if agent in standing else -1.0 for agent in acting}
        ended = {agent: decided or agent not in standing for agent in acting}
        out_of_steps = self._max_steps is not None and self._steps >= self._max_steps
        truncated = {agent: out_of_steps and not ended[agent] for agent in acting}
        self.agents = [] if decided or out_of_steps else standing
        return self._observe(acting), rewards, ended, truncated, self._infos(acting)

    def save_replay(self, path: str | os.PathLike[str]) -> None:
        """Write the episode so far, for `tilecade blocks replay`."""
        scripts = [script_of(game, agent) for agent, game in self.games.items()]
        Path(path).write_bytes(replay_of(scripts))

    def render(self) -> str | Pixels | None:
        games = list(self.games.values())
        if self.render_mode == "rgb_array":
            # Training without pictures is spared the time and memory of pygame.
            from tilecade.envs.pictures import blocks_pixels

            return blocks_pixels(games)
        return _side_by_side(games) if self.render_mode else None

    def _target_of(self, agent: str) -> str:
        place = self.possible_agents.index(agent)
        ring = self.possible_agents[place + 1 :] + self.possible_agents[:place]
        return next((other for other in ring if not self._seats[other].game.over), ring[0])

    def _observe(self, agents: list[str]) -> dict[str, Observation]:
        seen = {agent: seat.observe() for agent, seat in self._seats.items()}
        return {
            agent: {**seen[agent], "opponent": seen[self._target_of(agent)]["board"].copy()}
            for agent in agents
        }

    def _infos(self, agents: list[str]) -> dict[str, Info]:
        return {agent: self._seats[agent].info() for agent in agents}


def _space_of(seat: Seat) -> spaces.Space[Any]:
    own = seat.observation_space()
    return spaces.Dict({**own.spaces, "opponent": seat.observation_space()["board"]})


def _side_by_side(games: list[Game]) -> str:
    upward = zip_longest(*[str(game).splitlines()[::-1] for game in games], fillvalue="")
    lines = ["".join(part.ljust(_TEXT_WIDTH) for part in parts).rstrip() for parts in upward]
    return "\n".join(reversed(lines))
