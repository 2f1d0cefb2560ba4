"""Looking for a win that the designer did not mean."""

from collections.abc import Iterable
from dataclasses import dataclass

from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import CELLS, SIZE, TICKS_A_SECOND
from tilecade.chips.engine.geometry import NEIGHBOURS
from tilecade.chips.engine.ms.tables import IS_DOOR, PLAYER_WAYS_IN
from tilecade.chips.model.level import Level, Point, Ruleset
from tilecade.chips.model.solution import Solution
from tilecade.chips.runs.timeline import Timeline
from tilecade.chips.runs.verify import verify
from tilecade.chips.solver import Answer, Result, improve, solve
from tilecade.text import counted

_FAR_FASTER = 0.6  # of the designer's time
_LEAST_TICKS_SAVED = 5 * TICKS_A_SECOND
_SMALLEST_ROOM = 6  # in cells
_SOLVING = 0.5  # the share of the time; the rest goes on making wins faster
_PARTITIONS = (codes.SOCKET, codes.REAL_BLUE_WALL, codes.APPEARING_WALL)


@dataclass(frozen=True)
class Skip:
    """One way in which a win does less than the designer's own."""

    message: str
    cells: tuple[Point, ...] = ()


@dataclass(frozen=True)
class Trial:
    answer: Answer  # with the win that skips the most, or else the fastest
    skips: tuple[Skip, ...] = ()


def try_level(level: Level, ruleset: Ruleset, own: Solution | None, *, seconds: float) -> Trial:
    """Solve it afresh, and also cut the designer's `own` run. May raise UnplayableError."""
    own = own if own and verify(level, own).won else None
    answer = solve(level, ruleset, seconds=seconds * (_SOLVING if own else 1))
    starts = [run for run in (answer.solution, own) if run]
    share = min(seconds * (1 - _SOLVING) / 2, 2)
    wins = [win for run in starts if (win := improve(level, run, seconds=share)) is not own]
    if not wins:
        return Trial(answer)
    found = [(skips_of(level, own, win) if own else (), win) for win in wins]
    skips, win = max(found, key=lambda each: (len(each[0]), -each[1].ticks))
    return Trial(Answer(Result.SOLVED, win), skips)


def skips_of(level: Level, own: Solution, win: Solution) -> tuple[Skip, ...]:
    meant, made = _Use(level, own), _Use(level, win)
    skips = []
    for noun, wanted in meant.taken.items():
        # Taking other chips or keys than the designer did is no short cut. Taking fewer is.
        if (fewer := len(wanted) - len(made.taken.get(noun, ()))) > 0:
            unused = sorted(set(wanted) - set(made.taken.get(noun, ())))
            skips.append(Skip(f"it leaves {counted(fewer, noun)} unused", _points(unused)))
    rooms = [room for room in _rooms(level) if room & meant.cells and not room & made.cells]
    if rooms:
        words = f"it never enters {counted(len(rooms), 'room')}"
        skips.append(Skip(words, _points(min(room & meant.cells) for room in rooms)))
    if made.ticks <= min(_FAR_FASTER * meant.ticks, meant.ticks - _LEAST_TICKS_SAVED):
        times = (f"{each.ticks / TICKS_A_SECOND:.1f} s" for each in (made, meant))
        skips.append(Skip("it takes {}, against {}".format(*times)))
    return tuple(skips)


class _Use:
    """What a winning run visits and takes."""

    def __init__(self, level: Level, run: Solution) -> None:
        timeline = Timeline.of(level, run)
        engine = timeline.engine
        self.cells = {engine.player_cell()}
        self.taken: dict[str, list[int]] = {}  # cells, by what lay there
        while not engine.outcome:
            held = engine.held()
            timeline.advance()
            self.cells.add(engine.player_cell())
            for event, cell in engine.events:
                gained = [
                    item for item, count in engine.held().items() if count > held.get(item, 0)
                ]
                if event == codes.TOOK_CHIP:
                    self.taken.setdefault("chip", []).append(cell)
                elif event == codes.TOOK_ITEM and gained:
                    self.taken.setdefault(_noun(level, gained[0]), []).append(cell)
        self.ticks = engine.time


def _noun(level: Level, item: int) -> str:
    if codes.BLUE_KEY <= item <= codes.YELLOW_KEY:
        return "key"
    return "boot" if item <= codes.SUCTION_BOOTS else level.definitions.name_of(item)


def _rooms(level: Level) -> list[set[int]]:
    """A room is open ground at least two cells wide, so doors and corridors part it from others."""
    top = level.top.ljust(CELLS, bytes([codes.WALL]))
    is_open = [
        tile >= codes.BUG
        or bool(PLAYER_WAYS_IN[tile] and not IS_DOOR[tile] and tile not in _PARTITIONS)
        for tile in top
    ]
    corners = (cell for cell in range(CELLS - SIZE) if cell % SIZE < SIZE - 1)
    squares = ((cell, cell + 1, cell + SIZE, cell + SIZE + 1) for cell in corners)
    left = {cell for square in squares if all(is_open[each] for each in square) for cell in square}
    rooms = []
    while left:
        room = [left.pop()]
        for cell in room:
            room += (beside := left.intersection(NEIGHBOURS[4 * cell : 4 * cell + 4]))
            left -= beside
        rooms.append(set(room))
    return [room for room in rooms if len(room) >= _SMALLEST_ROOM]


def _points(cells: Iterable[int]) -> tuple[Point, ...]:
    return tuple(Point(cell % SIZE, cell // SIZE) for cell in cells)
