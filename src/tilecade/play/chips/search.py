"""The solver at work beside a screen."""

from functools import partial

from tilecade.chips.runs.timeline import Timeline
from tilecade.chips.solver import Answer, Result, solve_after
from tilecade.play.platform import LongWork, WorkError


class Search:
    def __init__(self, long_work: LongWork, timeline: Timeline, seconds: float) -> None:
        """Search on from a game's present tick, for some CPU time. The game is left as it is."""
        so_far = (timeline.level, timeline.solution(), timeline.engine.tick)
        self._job = long_work.compute(partial(solve_after, *so_far, seconds=seconds))
        self._answer: Answer | None = None

    @property
    def answer(self) -> Answer | None:
        """None until it ends. A search that is cancelled, or whose process dies, has given up."""
        if self._answer is None and self._job.done():
            try:
                self._answer = self._job.result()
            except WorkError:
                self._answer = Answer(Result.GAVE_UP)
        return self._answer

    def cancel(self) -> None:
        self._job.cancel()
