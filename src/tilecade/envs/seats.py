"""One player's game of blocks, as numbers: what is observed, and what each action does."""

from abc import ABC, abstractmethod
from contextlib import suppress
from functools import cache
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tilecade.blocks import Clear, Game, IllegalPlacementError, Key, Piece, Placement
from tilecade.blocks.api.game import engine_of
from tilecade.blocks.api.legal import kinds_on_offer, with_plain_cells
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.model.vocabulary import PIECES
from tilecade.envs.common import Info, Observation, checked_action
from tilecade.envs.numbering import Numbering, numbering_for

_FALLING = 2
_MOST_COUNTED = 127
_NUMBERS = {piece: number for number, piece in enumerate([None, *Piece])}


class Seat(ABC):
    def __init__(self, rules: Rules, level: int | None, levels_rise: bool) -> None:
        self._choices: dict[str, Any] = {"level": level, "levels_rise": levels_rise}
        self.game = Game(rules, **self._choices)
        self._rules = rules
        self._width, self._height, self._previews = rules.width, rules.height, rules.previews

    @abstractmethod
    def count_actions(self) -> int: ...

    @abstractmethod
    def act(self, action: SupportsIndex) -> Clear: ...

    def start(self, seed: int, level: int | None) -> None:
        """With no level, it stays as it was chosen last."""
        choices = self._choices if level is None else self._choices | {"level": level}
        self.game = Game(self._rules, seed, **choices)
        self._choices = choices

    def observation_space(self) -> spaces.Dict:
        most = np.array([1, 1, _MOST_COUNTED, _MOST_COUNTED, _MOST_COUNTED])
        return spaces.Dict(
            board=spaces.Box(0, _FALLING, (self._height, self._width), np.int8),
            pieces=spaces.MultiDiscrete([len(_NUMBERS)] * (2 + self._previews)),
            status=spaces.Box(0, most, dtype=np.int8),
        )

    def observe(self) -> Observation:
        game, width = self.game, self._width
        stack = b"".join(map(_cells_of_rows(width).__getitem__, game.board.rows))
        cells = bytearray(stack.ljust(width * self._height, b"\0"))
        for x, y in game.piece_cells:
            cells[y * width + x] = _FALLING
        counts = [min(count, _MOST_COUNTED) for count in (game.combo, game.incoming, game.level)]
        return {
            "board": np.ndarray((self._height, width), np.int8, cells),
            "pieces": np.array([_NUMBERS[each] for each in (game.piece, game.hold, *game.queue)]),
            "status": np.array([game.can_hold, game.back_to_back, *counts], np.int8),
        }

    def info(self) -> Info:
        return {"score": self.game.score, "lines": self.game.lines}


class KeySeat(Seat):
    """Action 0 waits for a frame, and each of the others taps one of the rule set's keys."""

    def __init__(self, rules: Rules, level: int | None, levels_rise: bool) -> None:
        super().__init__(rules, level, levels_rise)
        self.keys = (None, *sorted(map(Key, rules.actions)))

    def count_actions(self) -> int:
        return len(self.keys)

    def act(self, action: SupportsIndex) -> Clear:
        key = self.keys[checked_action(action, len(self.keys))]
        return self.game.step() if key is None else self.game.step(key)


class PlacementSeat(Seat):
    """An action places a piece. A masked one drops the piece in play straight down."""

    _was_masked = False

    @property
    def numbering(self) -> Numbering:
        return numbering_for(self._rules)

    def count_actions(self) -> int:
        return self.numbering.count

    def start(self, seed: int, level: int | None) -> None:
        super().start(seed, level)
        self._was_masked = False

    def act(self, action: SupportsIndex) -> Clear:
        self._was_masked = False
        if placement := self._named_by(action):
            with suppress(IllegalPlacementError):
                return self.game.play(placement)
        self._was_masked = True
        return self.game.step() if self.game.over else self.game.play(self._drop())

    def info(self) -> Info:
        return {**super().info(), "action_mask": self.mask(), "masked": self._was_masked}

    def mask(self) -> NDArray[np.int8]:
        return self.numbering.mask(self.game)

    def action_of(self, placement: Placement) -> int:
        piece, cells, spin = with_plain_cells(placement)
        if not self.game.is_legal(placement):
            raise IllegalPlacementError(f"{placement} is not legal in this position")
        number = self.numbering.numbers[Placement(piece, tuple(sorted(cells)), spin)]
        return number if piece == self.game.piece else number + self.numbering.hold

    def placement_of(self, action: SupportsIndex) -> Placement | None:
        placement = self._named_by(action)
        return placement if placement and self.game.is_legal(placement) else None

    def _named_by(self, action: SupportsIndex) -> Placement | None:
        game, numbering = self.game, self.numbering
        holds, number = divmod(checked_action(action, numbering.count), numbering.hold)
        if not holds:
            return numbering.placements.get((game.piece, number))
        others = kinds_on_offer(engine_of(game))[1:]
        return numbering.placements.get((PIECES[others[0]], number)) if others else None

    def _drop(self) -> Placement:
        piece, cells, legal = self.game.piece, self.game.piece_cells, self.game.legal_placements()
        assert piece is not None
        falls = (tuple((x, y - rows) for x, y in cells) for rows in range(self._height))
        return next(each for fall in falls if (each := Placement(piece, fall)) in legal)


@cache
def _cells_of_rows(width: int) -> list[bytes]:
    return [bytes(row >> x & 1 for x in range(width)) for row in range(1 << width)]
