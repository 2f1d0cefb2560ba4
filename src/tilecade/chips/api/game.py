"""Playing a level from Python."""

from collections.abc import Hashable

from tilecade.chips.api.position import position_of
from tilecade.chips.definitions.tiles import OwnTile, Tile
from tilecade.chips.engine import codes
from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.codes import CELLS, SIZE
from tilecade.chips.model.level import Level, Point, Ruleset
from tilecade.chips.model.solution import Solution
from tilecade.chips.model.vocabulary import Death, Event, EventKind, Move, Outcome
from tilecade.chips.runs.clock import seconds_left
from tilecade.chips.runs.timeline import Timeline
from tilecade.integers import integer

_MOVES = frozenset([*Move, *range(codes.FIRST_CLICK, codes.LAST_CLICK + 1)])


class Snapshot:
    """A moment of a game, from `Game.snapshot`. It can be restored any number of times."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline

    def __reduce__(self) -> tuple[object, ...]:
        """Compiled engines cannot be pickled, so the run is stored, and played again."""
        timeline = self._timeline
        return _played_again, (timeline.level, timeline.solution(), timeline.engine.tick)

    def __deepcopy__(self, memo: object) -> "Snapshot":
        return self  # it never changes


class Game:
    def __init__(
        self,
        level: Level,
        ruleset: Ruleset | str,
        *,
        seed: int = 0,
        step: int = 0,
        force_direction: int = 0,
    ) -> None:
        """The keywords are those of a `Solution`. Raises UnplayableError if Lynx refuses."""
        seed, step = integer(seed, "the seed"), integer(step, "step")
        force_direction = integer(force_direction, "force_direction")
        if not (0 <= step <= 7 and 0 <= force_direction <= 3):
            raise ValueError("step must be from 0 to 7, and force_direction from 0 to 3")
        self._timeline = Timeline(level, Ruleset(ruleset), seed % 2**32, step, force_direction)
        self._seen: bytearray | None = None  # kept, since programs read many cells in a tick

    @classmethod
    def replay(cls, level: Level, solution: Solution) -> "Game":
        """Return the game at the end of a recorded run."""
        game = cls(level, solution.ruleset)
        game._timeline = Timeline.of(level, solution)
        game._timeline.seek(solution.last_tick + 1)
        return game

    def push(self, move: int = Move.NONE) -> list[Event]:
        """Play one tick, a twentieth of a game second. Once the game is over, do nothing.

        As in a recording, a move waits until the player can take it, or another replaces it.
        """
        move = integer(move, "a move")
        if move not in _MOVES:
            raise ValueError(f"{move!r} is neither a Move nor a click")
        engine = self._timeline.engine
        if engine.over:
            return []
        self._timeline.push(move)
        self._seen = None
        return [Event(EventKind(kind), _point(cell)) for kind, cell in engine.events]

    def pop(self) -> None:
        """Take back the last tick."""
        if not self.tick:
            raise IndexError("no tick has been played")
        self._timeline.seek(self.tick - 1)
        self._seen = None

    def snapshot(self) -> Snapshot:
        return Snapshot(self._timeline.copy())

    def restore(self, snapshot: Snapshot) -> None:
        self._timeline = snapshot._timeline.copy()
        self._seen = None

    def position(self) -> Hashable:
        """Return a value that is equal for games that go on alike, but for the time left."""
        return position_of(self.level, self._timeline.engine)

    def outcome(self) -> Outcome | None:
        outcome = self._timeline.engine.outcome
        return None if outcome == codes.RUNNING else Outcome(outcome)

    def solution(self) -> Solution:
        """Return the run so far."""
        return self._timeline.solution()

    def tile_at(self, x: int, y: int) -> Tile | OwnTile:
        """Return what is seen in a cell. A creature is in the cell that it is moving into."""
        x, y = integer(x, "x"), integer(y, "y")
        if not (0 <= x < SIZE and 0 <= y < SIZE):
            raise IndexError(f"({x}, {y}) is off the map")
        return self.level.definitions.tile(self._tiles_seen()[SIZE * y + x])

    @property
    def level(self) -> Level:
        return self._timeline.level

    @property
    def ruleset(self) -> Ruleset:
        return self._timeline.ruleset

    @property
    def tick(self) -> int:
        """How many ticks have been played."""
        return self._timeline.engine.tick

    @property
    def death(self) -> Death | None:
        return Death(self._timeline.engine.cause) if self.outcome() is Outcome.DIED else None

    @property
    def player(self) -> Point:
        return _point(self._timeline.engine.player_cell())

    @property
    def chips_needed(self) -> int:
        return self._timeline.engine.chips_needed

    @property
    def inventory(self) -> dict[Tile | OwnTile, int]:
        """How many of each item the player has, if any."""
        tile = self.level.definitions.tile
        return {tile(code): count for code, count in self._timeline.engine.held().items()}

    @property
    def seconds_left(self) -> int | None:
        return seconds_left(self._timeline.engine.time_limit, self._timeline.engine.time)

    def __getstate__(self) -> Snapshot:
        return self.snapshot()

    def __setstate__(self, snapshot: Snapshot) -> None:
        self.restore(snapshot)

    def __str__(self) -> str:
        text = "".join(map(self.level.definitions.symbol_of, self._tiles_seen()))
        return "\n".join(text[start : start + SIZE] for start in range(0, CELLS, SIZE))

    def _tiles_seen(self) -> bytearray:
        if self._seen is None:
            engine = self._timeline.engine
            self._seen = bytearray(engine.ground()[0])
            for actor in engine.actors():
                self._seen[actor.cell] = actor.tile
        return self._seen


def engine_of(game: Game) -> Engine:
    return game._timeline.engine


def _played_again(level: Level, run: Solution, tick: int) -> Snapshot:
    timeline = Timeline.of(level, run)
    timeline.seek(tick)
    return Snapshot(timeline)


def _point(cell: int) -> Point:
    return Point(cell % SIZE, cell // SIZE)
