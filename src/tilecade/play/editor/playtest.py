"""Trying out the level that is being edited."""

from collections.abc import Callable

from tilecade.chips import editing
from tilecade.chips.definitions.catalogue import usual_code
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.editing.cells import Spot, players_on
from tilecade.chips.model.level import Level
from tilecade.chips.model.solution import Solution
from tilecade.chips.runs.timeline import Timeline
from tilecade.play.app import App
from tilecade.play.chips.keymap import action_of
from tilecade.play.chips.level import LevelScreen
from tilecade.play.widgets.menu import Item, action
from tilecade.ui.events import Event, Key
from tilecade.ui.views.screen import KeyHint

_WAYS_BACK = ("escape", "f5", "f6")


def started_at(level: Level, spot: Spot) -> Level:
    """The player keeps his form, in a pack that has several."""
    players = players_on(level)
    player = editing.tile_at(level, players[0]) if players else Tile.PLAYER_SOUTH
    facing_south = usual_code(level.definitions[player])
    return editing.paint(editing.erase(level, players), [spot], facing_south)


class Playtest(LevelScreen):
    def __init__(
        self, app: App, timeline: Timeline, keep: Callable[[Solution], None] | None
    ) -> None:
        """`keep` is given a win. It is None if the level's start has been moved."""
        about = "A win is kept with the level." if keep else "From here, a win is not kept."
        super().__init__(app, timeline, [about])
        self._keep = keep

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
