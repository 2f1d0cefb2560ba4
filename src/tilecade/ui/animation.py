"""From an engine to what is seen of it, for any face, picture or learning environment."""

from tilecade.chips.definitions.art.appearance import SWIMMERS, appearance_of
from tilecade.chips.definitions.catalogue import CLASSIC, Definitions
from tilecade.chips.engine import codes
from tilecade.chips.engine.base import Actor, Engine
from tilecade.chips.engine.codes import SIZE
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.runs.start import setting_of
from tilecade.ui.views.map import Burst, BurstKind, MapView, Pose, Sprite

# An MS tick lasts 55 ms, so its game second is a tenth too long.
TICK_SECONDS = {Ruleset.MS: 0.055, Ruleset.LYNX: 0.05}
FRAMES_A_TICK = 3

_BURST_FRAMES = 27
_PUSHING_TICKS = 4
_WALKING_SPEED = 2
_STEPS = ((0, -1), (-1, 0), (0, 1), (1, 0))  # by direction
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
_REMAINS = {  # with the tile that the classic game has for each
    codes.DROWNED: (Pose.DROWNED, codes.DROWNED_PLAYER),
    codes.BURNED: (Pose.BURNED, codes.BURNED_PLAYER),
    codes.BOMBED: (Pose.CHARRED, codes.CHARRED_PLAYER),
}


def preview(level: Level) -> MapView:
    setting, disguises = setting_of(level), appearance_of(level.definitions).disguises
    top, bottom = setting.top.translate(disguises), setting.bottom.translate(disguises)
    return MapView(top, bottom, definitions=level.definitions)


class Animation:
    """A game's map, with the poses and bursts that outlast their tick."""

    def __init__(self, engine: Engine) -> None:
        definitions = engine.setting.definitions
        self._definitions = definitions if isinstance(definitions, Definitions) else CLASSIC
        appearance = appearance_of(self._definitions)
        self._disguises = appearance.disguises
        # Who the player last was, for when he has left the map.
        self._player = min(
            appearance.players.intersection(engine.setting.top), default=codes.PLAYER
        )
        self._frame = 0
        self.jumped(engine)

    def jumped(self, engine: Engine) -> None:
        """The game is at another moment, with nothing to show for the way there."""
        self._engine = engine
        self._seen: tuple[bytes, bytes, list[Actor]] | None = None
        self._bursts: list[tuple[BurstKind, int, int]] = []  # with the cell and the first frame
        self._pushing_until = 0

    def played(self, engine: Engine) -> None:
        """Take in the tick that has just been played."""
        self._engine, self._seen = engine, None
        for event, cell in engine.events:
            if event in _BURSTS:
                self._bursts.append((_BURSTS[event], cell, self._frame))
            if event in (codes.BUMPED, codes.PUSHED_BLOCK):
                self._pushing_until = engine.tick + _PUSHING_TICKS

    def pass_frames(self, count: int) -> None:
        """A frame is a sixtieth of a second."""
        self._frame += count
        self._bursts = [each for each in self._bursts if self._frame < each[2] + _BURST_FRAMES]

    def view(self, progress: float | None = 1) -> tuple[MapView, tuple[float, float]]:
        """Return the map, and where the player is on it.

        `progress` is how much of the last tick's movement is shown, from 0 to 1 and beyond. With
        None, everything is in the cell that it is moving into.
        """
        engine = self._engine
        top, bottom, actors = self._seen = self._seen or self._read()
        sprites = [self._sprite(actor, progress) for actor in actors]
        y, x = divmod(engine.player_cell(), SIZE)
        pairs = zip(sprites, actors, strict=True)
        player = next((sprite for sprite, actor in pairs if actor.is_player), None)
        if player is None and engine.outcome == codes.WON:
            sprites.append(Sprite(self._player_code(), x, y, Pose.CHEERING))
        elif engine.cause in _REMAINS:
            pose, tile = _REMAINS[engine.cause]
            sprites = [sprite for sprite in sprites if sprite is not player]
            # The classic tiles include their ground, which a pack's own tiles would not match.
            own = self._definitions
            sprites.append(Sprite(self._player_code(), x, y, pose) if own else Sprite(tile, x, y))
        focus = (player.x, player.y) if player else (x, y)
        bursts = tuple(
            Burst(kind, cell % SIZE, cell // SIZE, (self._frame - start) / _BURST_FRAMES)
            for kind, cell, start in self._bursts
        )
        clock = self._frame // FRAMES_A_TICK
        return MapView(top, bottom, tuple(sprites), bursts, clock, self._definitions), focus

    def _read(self) -> tuple[bytes, bytes, list[Actor]]:
        top, bottom = (layer.translate(self._disguises) for layer in self._engine.ground())
        actors = self._engine.actors()
        self._player = next((actor.tile for actor in actors if actor.is_player), self._player)
        return top, bottom, actors

    def _player_code(self) -> int:
        player = codes.PLAYER if self._player in SWIMMERS else self._player
        return self._disguises[self._definitions[player].code + codes.SOUTH]

    def _sprite(self, actor: Actor, progress: float | None) -> Sprite:
        tile = self._disguises[actor.tile]
        y, x = divmod(actor.cell, SIZE)
        behind = (
            0.0 if progress is None else max(0, actor.behind + actor.speed * (1 - progress)) / 8
        )
        pose = Pose.WALKING if actor.speed <= _WALKING_SPEED else Pose.SLIDING
        pose = pose if behind else Pose.STANDING
        if actor.is_player:
            engine = self._engine
            if engine.outcome == codes.WON and not behind:
                pose = Pose.CHEERING
            elif engine.tick < self._pushing_until:
                pose = Pose.PUSHING
        if not behind:
            return Sprite(tile, x, y, pose)
        dx, dy = _STEPS[actor.heading]
        return Sprite(tile, x - dx * behind, y - dy * behind, pose, max(0.0, 1 - behind))
