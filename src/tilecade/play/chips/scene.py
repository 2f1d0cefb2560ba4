"""A level as it is seen and heard, whether played live, replayed or previewed."""

from itertools import chain

from tilecade.chips.engine import codes
from tilecade.chips.engine.base import Actor, Engine
from tilecade.chips.engine.codes import CELLS, SIZE, TICKS_A_SECOND
from tilecade.chips.level import Level, Ruleset
from tilecade.chips.start import setting_of
from tilecade.chips.timeline import Timeline
from tilecade.play.app import App
from tilecade.play.chips.views import (
    Burst,
    BurstKind,
    Card,
    LevelView,
    MapView,
    Pose,
    Sprite,
    Status,
    Tone,
)
from tilecade.store import options
from tilecade.text import plain

RULESET_NAMES = {Ruleset.MS: "MS", Ruleset.LYNX: "Lynx"}
# An MS tick lasts 55 ms, so its game second is a tenth too long.
TICK_SECONDS = {Ruleset.MS: 0.055, Ruleset.LYNX: 0.05}

_HURRY_SECONDS = 15
_SMALLEST_MAP_ROWS = 18
_BURST_FRAMES = 27
_PUSHING_TICKS = 4
_WALKING_SPEED = 2
_STEPS = ((0, -1), (-1, 0), (0, 1), (1, 0))  # by direction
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
_BURSTS = {
    codes.SPLASHED: BurstKind.SPLASH,
    codes.EXPLODED: BurstKind.BLAST,
    codes.PERISHED: BurstKind.PUFF,
    **dict.fromkeys(
        (
            codes.TOOK_CHIP,
            codes.TOOK_ITEM,
            codes.OPENED_DOOR,
            codes.OPENED_SOCKET,
            codes.TELEPORTED,
        ),
        BurstKind.SPARKLE,
    ),
}
_REMAINS = {
    codes.DROWNED: codes.DROWNED_PLAYER,
    codes.BURNED: codes.BURNED_PLAYER,
    codes.BOMBED: codes.CHARRED_PLAYER,
}
_DISGUISES = {
    codes.FAKE_BLUE_WALL: codes.REAL_BLUE_WALL,
    codes.INVISIBLE_WALL: codes.FLOOR,
    codes.APPEARING_WALL: codes.FLOOR,
    codes.VOID: codes.WALL,
    **dict.fromkeys(range(codes.CLONE_BLOCK, codes.CLONE_BLOCK + 4), codes.BLOCK),
}
_DISGUISED = bytes.maketrans(bytes(_DISGUISES), bytes(_DISGUISES.values()))


def preview(level: Level) -> MapView:
    setting = setting_of(level)
    return MapView(setting.top.translate(_DISGUISED), setting.bottom.translate(_DISGUISED))


def seconds_left(level: Level, ticks: int) -> int | None:
    return max(0, level.time_limit - ticks // TICKS_A_SECOND) if level.time_limit else None


class Scene:
    def __init__(self, app: App, timeline: Timeline) -> None:
        self._app = app
        self.timeline = timeline
        self.whole_map = False
        self.look = 0  # rows by which the whole-map view is moved from the player
        self._frame = 0
        self._bursts: list[tuple[BurstKind, int, int]] = []  # with the cell and the first frame
        self.jumped()

    def jumped(self) -> None:
        """The game is at another moment, with nothing to show for the way there."""
        self._bursts = []
        self._pushing_until = 0
        self._read(self.timeline.engine)

    def played(self, audible: bool = True) -> None:
        """Take in the tick that has just been played."""
        engine = self.timeline.engine
        self._read(engine)
        for event, cell in engine.events:
            if event in _BURSTS:
                self._bursts.append((_BURSTS[event], cell, self._frame))
            if event in (codes.BUMPED, codes.PUSHED_BLOCK):
                self._pushing_until = engine.tick + _PUSHING_TICKS
        for sound in self._sounds(engine) if audible else ():
            self._app.speaker.play(f"chips.{sound}")

    def look_further(self, rows: int) -> None:
        """Scroll the whole-map view, no further than the smallest screen can follow."""
        row = self.timeline.engine.player_cell() // SIZE
        first, last = _SMALLEST_MAP_ROWS // 2, SIZE - _SMALLEST_MAP_ROWS // 2
        centre = max(first, min(row + self.look, last))
        self.look = max(first, min(centre + rows, last)) - row

    def pass_frame(self) -> None:
        self._frame += 1
        self._bursts = [each for each in self._bursts if self._frame < each[2] + _BURST_FRAMES]

    def view(self, progress: float, tags: tuple[str, ...], card: Card | None = None) -> LevelView:
        """`progress` is how much of the last tick's movement is shown, from 0 to 1 and beyond."""
        level, ruleset, engine = self.timeline.level, self.timeline.ruleset, self.timeline.engine
        smooth = ruleset is Ruleset.LYNX or self._app.settings.get(options.SMOOTH_MS)
        sprites = [self._sprite(actor, progress if smooth else None) for actor in self._actors]
        y, x = divmod(engine.player_cell(), SIZE)
        player = next(
            (
                sprite
                for sprite, actor in zip(sprites, self._actors, strict=True)
                if actor.is_player
            ),
            None,
        )
        if player is None and engine.outcome == codes.WON:
            sprites.append(Sprite(codes.PLAYER + codes.SOUTH, x, y, Pose.CHEERING))
        elif engine.cause in _REMAINS:
            sprites = [sprite for sprite in sprites if sprite is not player]
            sprites.append(Sprite(_REMAINS[engine.cause], x, y))
        focus = (player.x, player.y) if player else (x, y)
        bursts = tuple(
            Burst(kind, cell % SIZE, cell // SIZE, (self._frame - start) / _BURST_FRAMES)
            for kind, cell, start in self._bursts
        )
        seconds = seconds_left(level, engine.time)
        hurry = seconds is not None and seconds <= _HURRY_SECONDS
        if card is None and engine.shows_hint() and level.hint:
            card = Card("Hint", (plain(level.hint),), Tone.HINT)
        return LevelView(
            MapView(self._top, self._bottom, tuple(sprites), bursts, self._frame // 3),
            (focus[0], focus[1] + self.look * self.whole_map),
            Status(
                level.number,
                plain(level.title),
                RULESET_NAMES[ruleset],
                seconds,
                hurry,
                max(0, engine.chips_needed),
                tuple(engine.items),
                tags,
            ),
            self.whole_map,
            card,
        )

    def _read(self, engine: Engine) -> None:
        self._actors = engine.actors()
        both = bytes(chain.from_iterable(map(engine.ground, range(CELLS)))).translate(_DISGUISED)
        self._top, self._bottom = both[::2], both[1::2]

    def _sounds(self, engine: Engine) -> set[str]:
        sounds = {_SOUNDS[event] for event, _ in engine.events}
        left = self.timeline.level.time_limit * TICKS_A_SECOND - engine.time
        if engine.decided_tick == engine.tick - 1:
            sounds = sounds - {"puff"} | {_ENDING_SOUNDS[engine.outcome]}
        elif not engine.outcome and left % TICKS_A_SECOND == 0:
            sounds |= {"tick"} if 0 < left <= _HURRY_SECONDS * TICKS_A_SECOND else set()
        return sounds

    def _sprite(self, actor: Actor, progress: float | None) -> Sprite:
        y, x = divmod(actor.cell, SIZE)
        behind = (
            0.0 if progress is None else max(0, actor.behind + actor.speed * (1 - progress)) / 8
        )
        pose = Pose.WALKING if actor.speed <= _WALKING_SPEED else Pose.SLIDING
        pose = pose if behind else Pose.STANDING
        if actor.is_player:
            engine = self.timeline.engine
            if engine.outcome == codes.WON and not behind:
                pose = Pose.CHEERING
            elif engine.tick < self._pushing_until:
                pose = Pose.PUSHING
        if not behind:
            return Sprite(actor.tile, x, y, pose)
        dx, dy = _STEPS[actor.heading]
        return Sprite(actor.tile, x - dx * behind, y - dy * behind, pose, max(0.0, 1 - behind))
