"""A game with its whole past, so that it can go back to any tick."""

import copy

from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.codes import NO_MOVE, RUNNING
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.solution import Solution
from tilecade.chips.runs.start import start_engine

# A seek replays at most this many ticks; half an hour of a crowded level keeps some 500 copies.
_TICKS_BETWEEN_CHECKPOINTS = 64


class Timeline:
    """Seeking back keeps the future, until a move is made."""

    def __init__(
        self, level: Level, ruleset: Ruleset, seed: int = 0, step: int = 0, force_direction: int = 0
    ) -> None:
        self.level = level
        self.ruleset = ruleset
        self.engine = start_engine(level, ruleset, seed, step, force_direction)
        self._start = (seed, step, force_direction)
        self._moves: dict[int, int] = {}  # by tick, in order
        self._checkpoints = [self.engine.copy()]
        self._just_behind: dict[int, Engine] = {}  # makes going back tick by tick cheap

    @classmethod
    def of(cls, level: Level, solution: Solution) -> "Timeline":
        """Return a run at its start, with its moves as the future."""
        timeline = cls(
            level, solution.ruleset, solution.seed, solution.step, solution.force_direction
        )
        timeline._moves = dict(solution.moves)
        return timeline

    def copy(self) -> "Timeline":
        twin = copy.copy(self)
        twin.engine = self.engine.copy()
        twin._moves = self._moves.copy()
        twin._checkpoints = self._checkpoints[:]
        twin._just_behind = {}
        return twin

    def push(self, move: int) -> None:
        """Play a tick as a recording does: the move waits until the player can take it."""
        self._drop_future()
        if move:
            self._moves[self.engine.tick] = move
        self.advance()

    def hold(self, move: int) -> bool:
        """Play a tick as a held key does: a move that makes no difference is forgotten.

        What is kept is then a recording that replays exactly. Return whether the move was kept.
        """
        self._drop_future()
        engine, tick = self.engine, self.engine.tick
        replaces_another = engine.waiting != NO_MOVE
        engine.waiting = move or engine.waiting
        engine.step()
        kept = move != NO_MOVE and (engine.move_mattered or replaces_another)
        if kept:
            self._moves[tick] = move
        elif move:
            engine.waiting = NO_MOVE
        self._keep_checkpoint()
        return kept

    def advance(self) -> None:
        """Play a tick of the future."""
        engine = self.engine
        engine.waiting = self._moves.get(engine.tick, engine.waiting)
        engine.step()
        self._keep_checkpoint()

    def seek(self, tick: int) -> None:
        """Go to just before `tick` is played, or to the end of the game if that comes first."""
        if tick in self._just_behind:
            self.engine = self._just_behind[tick].copy()
            return
        rewinding = 0 < self.engine.tick - tick < _TICKS_BETWEEN_CHECKPOINTS
        index = min(max(0, tick) // _TICKS_BETWEEN_CHECKPOINTS, len(self._checkpoints) - 1)
        if not self._checkpoints[index].tick <= self.engine.tick <= tick:
            self.engine = self._checkpoints[index].copy()
        self._just_behind = {}
        while self.engine.tick < tick and not self.engine.over:
            if rewinding:
                self._just_behind[self.engine.tick] = self.engine.copy()
            self.advance()

    def solution(self) -> Solution:
        """Return the run up to now."""
        now, last = self.engine.tick, self.engine.copy()
        while last.outcome != RUNNING and not last.over:  # Lynx stops the clock a tick late
            last.step()
        seed, step, force_direction = self._start
        return Solution(
            level_number=self.level.number,
            password=self.level.password,
            ruleset=self.ruleset,
            ticks=last.time,
            moves=tuple(each for each in self._moves.items() if each[0] < now),
            seed=seed,
            step=step,
            force_direction=force_direction,
        )

    def _keep_checkpoint(self) -> None:
        if self.engine.tick == len(self._checkpoints) * _TICKS_BETWEEN_CHECKPOINTS:
            self._checkpoints.append(self.engine.copy())

    def _drop_future(self) -> None:
        now = self.engine.tick
        while self._moves and next(reversed(self._moves)) >= now:
            self._moves.popitem()
        del self._checkpoints[now // _TICKS_BETWEEN_CHECKPOINTS + 1 :]
        self._just_behind = {}
