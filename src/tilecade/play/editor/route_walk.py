"""Stepping through the solver's route, on the editor's map."""

from tilecade.chips.model.level import Level
from tilecade.chips.model.solution import Solution
from tilecade.chips.runs.timeline import Timeline
from tilecade.play.chips.advice import steps_of
from tilecade.ui.animation import Animation
from tilecade.ui.views.editor import Walk
from tilecade.ui.views.map import spots


class RouteWalk:
    def __init__(self, level: Level, run: Solution) -> None:
        self._timeline = Timeline.of(level, run)
        self._steps = steps_of(level, run)
        self.view = Walk(spots(cell for _, cell in self._steps))

    def step(self, count: int) -> None:
        """At step 0 the map is the level itself, ready to be edited."""
        at = max(0, min(self.view.step + count, len(self._steps) - 1))
        self._timeline.seek(self._steps[at][0])
        moment = Animation(self._timeline.engine).view(None)[0] if at else None
        self.view = Walk(self.view.route, at, moment)
