"""A search step by step, which favours whatever it has seen least."""

from heapq import heappop, heappush

from tilecade.chips.engine.base import Engine
from tilecade.chips.solver.strides import WAIT, Run, Trail, first_run


class Wander:
    def __init__(self, engine: Engine) -> None:
        self._queue: list[tuple[int, int, Run]] = [(0, 0, first_run(engine))]
        self._visits: dict[tuple[int, ...], int] = {}
        self._count = 0

    def advance(self) -> Trail | None:
        if not self._queue:
            return None
        parent = heappop(self._queue)[2]
        if parent.is_won():
            return parent.trail
        for direction in range(WAIT + 1):
            run = parent.copy()
            if run.stride(direction):
                engine = run.engine
                key = (engine.player_cell(), engine.chips_needed, *engine.items)
                visits = self._visits[key] = self._visits.get(key, 0) + 1
                self._count += 1
                if visits < 9:
                    heappush(self._queue, (visits + engine.chips_needed, self._count, run))
            elif run.is_won():
                return run.trail
        del self._queue[5000:]
        return None
