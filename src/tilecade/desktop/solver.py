"""Running the solver in a process of its own, so that play and editing go on meanwhile."""

import multiprocessing
from multiprocessing.connection import Connection
from threading import Thread

from tilecade.chips.model.level import Level
from tilecade.chips.model.solution import Solution
from tilecade.chips.runs.timeline import Timeline
from tilecade.chips.solver import Answer, Result, solve_from
from tilecade.workers import tie_to_parent

_GAVE_UP = Answer(Result.GAVE_UP)


class SolverProcess:
    """A `play.platform.Search`. Nothing here blocks."""

    def __init__(self, timeline: Timeline, seconds: float) -> None:
        # A fork would inherit the window, the sound thread and the database.
        context = multiprocessing.get_context("spawn")
        self._answer: Answer | None = None
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_work, args=(far_end,), daemon=True)
        self._process.start()
        task = (timeline.level, timeline.solution(), timeline.engine.tick, seconds)
        # In a thread, since a long run fills the pipe until the process has started to read.
        Thread(target=self._ask, args=(task, far_end), daemon=True).start()

    @property
    def answer(self) -> Answer | None:
        """None until it ends. A search that is cancelled, or whose process dies, has given up."""
        return self._answer

    def cancel(self) -> None:
        if self._answer is None:
            self._answer = _GAVE_UP
            self._process.kill()

    def _ask(self, task: tuple[Level, Solution, int, float], far_end: Connection) -> None:
        far_end.close()
        with self._pipe:
            try:
                self._pipe.send(task)
                answer = self._pipe.recv()
            except (EOFError, OSError):
                answer = _GAVE_UP
        self._answer = self._answer or answer


def _work(pipe: Connection) -> None:
    tie_to_parent()
    level, so_far, tick, seconds = pipe.recv()
    timeline = Timeline.of(level, so_far)
    timeline.seek(tick)
    pipe.send(solve_from(timeline, seconds=seconds))
