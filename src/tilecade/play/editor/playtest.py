"""Trying out the level that is being edited."""

from collections.abc import Callable

from tilecade.chips.model.solution import Solution
from tilecade.chips.runs.timeline import Timeline
from tilecade.play.app import App
from tilecade.play.chips.keymap import action_of
from tilecade.play.chips.level import LevelScreen
from tilecade.play.chips.routing.entry import open_room
from tilecade.play.widgets.menu import Item, action
from tilecade.ui.events import Event, Key
from tilecade.ui.views.screen import KeyHint

_WAYS_BACK = ("escape", "f5", "f6")


class Playtest(LevelScreen):
    def __init__(
        self,
        app: App,
        timeline: Timeline,
        keep: Callable[[Solution], None] | None,
        kept: Solution | None = None,
    ) -> None:
        """`keep` is given a win. It is None if the level's start has been moved."""
        about = "A win is kept with the level." if keep else "From here, a win is not kept."
        super().__init__(app, timeline, [about])
        self._keep = keep
        self._kept = kept

    def known_run(self) -> Solution | None:
        return self._kept

    def route(self, timeline: Timeline) -> None:
        run, keep = timeline.solution(), self._keep or (lambda _: None)
        open_room(self.app, timeline.level, keep, self._kept, run, timeline.engine.tick)

    def handle(self, event: Event) -> None:
        pressed = event.name if isinstance(event, Key) and event.down else ""
        if pressed in _WAYS_BACK and action_of(self.app.settings, pressed) is None:
            self.tick()  # a win in this very frame is still kept
            self.app.leave(self)
        else:
            super().handle(event)

    def won(self) -> None:
        if self._keep:
            self._keep(self.attempt.solution())

    def celebrated(self) -> None:
        self.app.leave(self)

    def pause_items(self) -> list[Item]:
        return [action("Back to the editor", lambda: self.app.leave(self))]

    def hints(self) -> tuple[KeyHint, ...]:
        return (KeyHint("Esc", "edit"), *super().hints()[1:])
