"""Watching a recorded run of a level."""

from collections.abc import Callable
from functools import partial

from tilecade.chips.engine.codes import TICKS_A_SECOND
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.solution import Solution
from tilecade.chips.runs.timeline import Timeline
from tilecade.play.app import App
from tilecade.play.chips.keymap import ROUTE_KEY, action_of, key_hints
from tilecade.play.chips.scene import Scene
from tilecade.play.widgets import viewer
from tilecade.ui.events import Event, Key
from tilecade.ui.key_names import TOUCH
from tilecade.ui.views.screen import Button, KeyHint, View

_TAKE_OVER_KEYS = ("t", "pad_y")
_OWN_KEYS = viewer.KEYS.union(_TAKE_OVER_KEYS, [ROUTE_KEY])
_BUTTONS = (*viewer.BUTTONS, Button("t", "Take over"), Button(TOUCH + "map", "Map"))
_STEP_TICKS = 4.0  # the last step is shown finished


class ReplayViewer(viewer.Viewer):
    def __init__(
        self,
        app: App,
        level: Level,
        solution: Solution,
        take_over: Callable[[Timeline], None],
        route: Callable[[Solution, int], None] | None = None,
    ) -> None:
        """`route` opens the run in the route room, at a tick."""
        super().__init__(app, solution.last_tick + 1, TICKS_A_SECOND)
        self._timeline = Timeline.of(level, solution)
        self._scene = Scene(app, self._timeline)
        self._take_over = take_over
        self._route = route and partial(route, solution)
        # A pack's own runs seldom give an origin, and were not imported.
        origin = solution.origin
        self._tags = ("REPLAY", origin.label.upper()) if origin.is_aided else ("REPLAY",)

    @property
    def position(self) -> int:
        return self._timeline.engine.tick

    def advance(self, audible: bool) -> None:
        self._timeline.advance()
        self._scene.played(audible)
        self._note_end()

    def go_to(self, position: int) -> None:
        self._timeline.seek(position)
        self._scene.jumped()
        self._note_end()

    def handle(self, event: Event) -> None:
        pressed = event.name if isinstance(event, Key) and event.down else ""
        if pressed in _TAKE_OVER_KEYS:
            self._hand_over()
        elif pressed == ROUTE_KEY and self._route:
            self.app.pop()
            self._route(self.position)
        elif pressed not in _OWN_KEYS and action_of(self.app.settings, pressed) == "map":
            self._scene.whole_map ^= True
        else:
            super().handle(event)

    def tick(self) -> None:
        super().tick()
        self._scene.pass_frame()

    def view(self) -> View:
        whole_map = key_hints(self.app.settings, "map", taken=_OWN_KEYS)
        route = [KeyHint("E", "route")] * bool(self._route)
        hints = (
            KeyHint("T", "take over"),
            *viewer.HINTS[:1],
            *route,
            *viewer.HINTS[1:],
            *whole_map,
        )
        progress = self.progress
        if self.position == self.length:
            progress = _STEP_TICKS if self._timeline.ruleset is Ruleset.MS else 1.0
        scene = self._scene.view(progress, self._tags)
        return View(scene, transport=self.transport(), hints=hints, buttons=_BUTTONS)

    def _note_end(self) -> None:
        """The true length is known only once the game is seen to end."""
        if self._timeline.engine.over:
            self.length = self.position

    def _hand_over(self) -> None:
        if self._timeline.engine.outcome:
            self.app.notify("The run has ended: go back a little first.")
        else:
            self.app.pop()
            self._take_over(self._timeline)
