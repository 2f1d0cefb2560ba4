"""A level as it is seen and heard, whether played live, replayed or previewed."""

from tilecade.chips.engine import codes
from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.codes import SIZE, TICKS_A_SECOND
from tilecade.chips.model.level import Ruleset
from tilecade.chips.runs.clock import seconds_left
from tilecade.chips.runs.timeline import Timeline
from tilecade.play.app import App
from tilecade.store.settings import options
from tilecade.text import plain
from tilecade.ui.animation import Animation
from tilecade.ui.views.chips import Card, LevelView, Status, Tone

_HURRY_SECONDS = 15
_SMALLEST_MAP_ROWS = 18
_SOUNDS = {
    codes.BUMPED: "bump",
    codes.TOOK_CHIP: "chip",
    codes.TOOK_ITEM: "item",
    codes.OPENED_DOOR: "door",
    codes.OPENED_SOCKET: "socket",
    codes.ROBBED: "thief",
    codes.TELEPORTED: "teleport",
    codes.PRESSED_BUTTON: "button",
    codes.PUSHED_BLOCK: "push",
    codes.CLEARED_TILE: "dig",
    codes.RAISED_WALL: "wall",
    codes.TRAPPED: "trap",
    codes.SKATED: "skate",
    codes.FORCED: "force",
    codes.SPLASHED: "splash",
    codes.EXPLODED: "bomb",
    codes.PERISHED: "puff",
}
_ENDING_SOUNDS = {codes.WON: "win", codes.DIED: "die", codes.TIMED_OUT: "time_out"}


class Scene:
    def __init__(self, app: App, timeline: Timeline) -> None:
        self._app = app
        self.timeline = timeline
        self.whole_map = False
        self.look = 0  # rows by which the whole-map view is moved from the player
        self._animation = Animation(timeline.engine)

    def jumped(self) -> None:
        """Call after a seek or a rewind, so that the ticks in between are not animated."""
        self._animation.jumped(self.timeline.engine)

    def played(self, audible: bool = True) -> None:
        """Update the animations and sounds for the tick that has just been played."""
        engine = self.timeline.engine
        self._animation.played(engine)
        for sound in self._sounds(engine) if audible else ():
            self._app.speaker.play(f"chips.{sound}")

    def look_further(self, rows: int) -> None:
        """Scroll the whole-map view, no further than the smallest screen can follow."""
        row = self.timeline.engine.player_cell() // SIZE
        first, last = _SMALLEST_MAP_ROWS // 2, SIZE - _SMALLEST_MAP_ROWS // 2
        centre = max(first, min(row + self.look, last))
        self.look = max(first, min(centre + rows, last)) - row

    def pass_frame(self) -> None:
        self._animation.pass_frames(1)

    def hint(self) -> str:
        """Return the level's hint while the player stands on a hint tile."""
        return plain(self.timeline.level.hint) if self.timeline.engine.shows_hint() else ""

    def view(
        self, progress: float | None, tags: tuple[str, ...], card: Card | None = None
    ) -> LevelView:
        """`progress` is how much of the last tick's movement is shown, from 0 to 1 and beyond."""
        level, ruleset, engine = self.timeline.level, self.timeline.ruleset, self.timeline.engine
        smooth = ruleset is Ruleset.LYNX or self._app.settings.get(options.SMOOTH_MS)
        map_view, focus = self._animation.view(progress if smooth else None)
        seconds = seconds_left(engine.time_limit, engine.time)
        hurry = seconds is not None and seconds <= _HURRY_SECONDS
        if card is None and (hint := self.hint()):
            card = Card("Hint", (hint,), Tone.HINT)
        return LevelView(
            map_view,
            (focus[0], focus[1] + (self.look if self.whole_map else 0)),
            Status(
                level.number,
                plain(level.title),
                ruleset.label,
                seconds,
                hurry,
                max(0, engine.chips_needed),
                tuple(engine.items),
                tags,
                tuple(each for each in engine.held().items() if each[0] >= codes.FIRST_OWN_CODE),
            ),
            self.whole_map,
            card,
        )

    def _sounds(self, engine: Engine) -> set[str]:
        sounds = {_SOUNDS[event] for event, _ in engine.events}
        left = engine.time_limit * TICKS_A_SECOND - engine.time
        if engine.decided_tick == engine.tick - 1:
            sounds = sounds - {"puff"} | {_ENDING_SOUNDS[engine.outcome]}
        elif not engine.outcome and left % TICKS_A_SECOND == 0:
            sounds |= {"tick"} if 0 < left <= _HURRY_SECONDS * TICKS_A_SECOND else set()
        return sounds
