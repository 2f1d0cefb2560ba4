"""A seat that observes what each legal placement would leave, and picks one of them."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tilecade.blocks import Placement, moves
from tilecade.blocks.api import legal
from tilecade.blocks.api.features import FEATURES, afterstates, features_of
from tilecade.blocks.api.game import engine_of
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.moves.piece import grid_of
from tilecade.envs.common import Observation
from tilecade.envs.seats import PlacementSeat

_SLOTS_A_COLUMN = 16  # twice what two pieces have in the open


class AfterstateSeat(PlacementSeat):
    def __init__(self, rules: Rules, level: int | None, levels_rise: bool, as_boards: bool) -> None:
        super().__init__(rules, level, levels_rise)
        self._as_boards = as_boards

    def count_actions(self) -> int:
        return _SLOTS_A_COLUMN * self.rules.width

    def observation_space(self) -> spaces.Dict:
        rules, slots = self.rules, self.count_actions()
        space: spaces.Space[Any]
        space = spaces.Box(0, rules.width * rules.height**2, (slots, len(FEATURES)), np.float32)
        if self._as_boards:
            space = spaces.Box(0, 1, (slots, rules.height, rules.width), np.int8)
        return spaces.Dict({**super().observation_space().spaces, "afterstates": space})

    def observe(self) -> Observation:
        engine, grid, slots = engine_of(self.game), grid_of(self.rules), self.count_actions()
        found = afterstates(engine)[:slots]
        rows: NDArray[np.int8] | NDArray[np.float32]
        if self._as_boards:
            bits = grid.height * grid.stride
            size = bits // 8 + 1
            data = b"".join(each.field.to_bytes(size, "little") for each in found)
            packed = np.frombuffer(data.ljust(slots * size, b"\0"), np.uint8).reshape(slots, size)
            cells = np.unpackbits(packed, 1, bits, "little").reshape(slots, grid.height, -1)
            rows = cells[..., : grid.width].astype(np.int8)
        else:
            rows = np.zeros((slots, len(FEATURES)), np.float32)
            if found and engine.piece:
                rows[: len(found)] = [features_of(grid, each, engine.piece.kind) for each in found]
        return {**super().observe(), "afterstates": rows}

    def mask(self) -> NDArray[np.int8]:
        mask = np.zeros(self.count_actions(), np.int8)
        mask[: len(self.game.legal_placements())] = 1
        return mask

    def action_of(self, placement: Placement) -> int:
        named = legal.named(self.rules, legal.checked(engine_of(self.game), placement))
        return self.game.legal_placements().index(named)

    def _place_of(self, action: int) -> moves.Placement | None:
        chosen = self.game.legal_placements()[action : action + 1]
        return legal.find(engine_of(self.game), chosen[0]) if chosen else None
