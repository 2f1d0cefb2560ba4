"""One player's game of blocks, as numbers: what is observed, and what each action does."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tilecade.blocks import Clear, Game, Key, Piece, Placement, moves
from tilecade.blocks.api import legal
from tilecade.blocks.api.arrays import FALLING, MOST_COUNTED, STATUS_SIZE, Layout, drop
from tilecade.blocks.api.game import engine_of, inputs_of
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.moves.piece import RULE_SETS_CACHED
from tilecade.envs.common import Info, Observation, checked_action

OPTIONS = ("level", "board", "queue", "hold")  # of a reset

layout_for = lru_cache(RULE_SETS_CACHED)(Layout)


def observed(game: Game) -> Observation:
    engine = engine_of(game)
    layout = layout_for(engine.rules)
    data = bytearray(layout.size)
    layout.observe(engine, data, 0)
    return {
        "board": np.ndarray(layout.shape[-2:], np.int8, data),
        "pieces": np.array(data[layout.cells : -STATUS_SIZE], np.int64),
        "status": np.ndarray(STATUS_SIZE, np.int8, data, layout.size - STATUS_SIZE),
    }


class Seat(ABC):
    def __init__(self, rules: Rules, level: int | None, levels_rise: bool) -> None:
        self._choices: dict[str, Any] = {"level": level, "levels_rise": levels_rise}
        self.game = Game(rules, **self._choices)
        self.rules = rules

    @abstractmethod
    def count_actions(self) -> int: ...

    @abstractmethod
    def _act(self, action: int) -> Clear: ...

    def mask(self) -> NDArray[np.int8]:
        return np.ones(self.count_actions(), np.int8)

    def act(self, action: SupportsIndex) -> Clear:
        return self._act(checked_action(action, self.count_actions()))

    def start(self, seed: int, options: Mapping[str, Any]) -> None:
        """A level stays as it was chosen last. A position is for one episode."""
        self.game = Game(self.rules, seed, **{**self._choices, **options})
        self._choices["level"] = options.get("level", self._choices["level"])

    def observation_space(self) -> spaces.Dict:
        rules, most = self.rules, np.array([1, 1, MOST_COUNTED, MOST_COUNTED, MOST_COUNTED])
        return spaces.Dict(
            board=spaces.Box(0, FALLING, (rules.height, rules.width), np.int8),
            pieces=spaces.MultiDiscrete([1 + len(Piece)] * (2 + rules.previews)),
            status=spaces.Box(0, most, dtype=np.int8),
        )

    def observe(self) -> Observation:
        return observed(self.game)

    def info(self) -> Info:
        tally = engine_of(self.game).tally
        return {"score": tally.score, "lines": tally.lines, "attack": tally.attack}


class KeySeat(Seat):
    """Action 0 waits for a frame, and each of the others taps one of the rule set's keys."""

    def __init__(self, rules: Rules, level: int | None, levels_rise: bool) -> None:
        super().__init__(rules, level, levels_rise)
        self.keys = (None, *sorted(map(Key, rules.actions)))

    def count_actions(self) -> int:
        return len(self.keys)

    def _act(self, action: int) -> Clear:
        key = self.keys[action]
        return self.game.step() if key is None else self.game.step(key)


class PlacementSeat(Seat):
    """An action places a piece. A masked one drops the piece in play straight down."""

    was_masked = False

    def count_actions(self) -> int:
        return layout_for(self.rules).actions

    def start(self, seed: int, options: Mapping[str, Any]) -> None:
        super().start(seed, options)
        self.was_masked = False

    def info(self) -> Info:
        return {**super().info(), "action_mask": self.mask(), "masked": self.was_masked}

    def mask(self) -> NDArray[np.int8]:
        layout = layout_for(self.rules)
        flags = bytearray(layout.actions)
        layout.mark_legal(engine_of(self.game), flags, 0)
        return np.frombuffer(flags, np.int8)

    def action_of(self, placement: Placement) -> int:
        engine = engine_of(self.game)
        return layout_for(self.rules).action_of(engine, legal.checked(engine, placement))

    def placement_of(self, action: SupportsIndex) -> Placement | None:
        place = self._place_of(checked_action(action, self.count_actions()))
        return place and legal.named(self.rules, place)

    def _place_of(self, action: int) -> moves.Placement | None:
        return layout_for(self.rules).place_of(engine_of(self.game), action)

    def _act(self, action: int) -> Clear:
        place, engine, inputs = self._place_of(action), engine_of(self.game), inputs_of(self.game)
        self.was_masked = place is None
        return drop(engine, inputs) if place is None else legal.play(engine, place, inputs)
