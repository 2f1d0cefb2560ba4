"""Rectangles of a level: cutting, pasting, turning and moving them, wires and all."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from tilecade.chips.definitions.borrowing import borrow_for
from tilecade.chips.definitions.catalogue import CLASSIC, Definitions
from tilecade.chips.editing.cells import Spot, Stack, on_map, stack_at, with_stacks
from tilecade.chips.editing.shapes import box
from tilecade.chips.editing.turning import CLOCKWISE, LEFT_TO_RIGHT, TOP_TO_BOTTOM, Turn, turned
from tilecade.chips.model.level import Level, Point, Wire, point_at

_EMPTY: Stack = (0, 0)


@dataclass(frozen=True)
class Clip:
    """Points count from its top left corner."""

    width: int
    height: int
    stacks: Mapping[Point, Stack]
    sources: Mapping[Point, Point]  # where on the map each cell was taken from
    trap_wires: tuple[Wire, ...]  # those with both ends inside, between points on the map
    clone_wires: tuple[Wire, ...]
    monsters: tuple[Point, ...]  # likewise on the map
    definitions: Definitions = CLASSIC  # what its codes stand for

    @property
    def tiles(self) -> bytes:
        return bytes(tile for stack in self.stacks.values() for tile in stack)

    def under(self, definitions: Definitions) -> "Clip":
        """As `Level.under`."""
        table = self.definitions.translation_to(definitions, self.tiles)
        stacks = {at: (table[top], table[bottom]) for at, (top, bottom) in self.stacks.items()}
        return replace(self, stacks=stacks, definitions=definitions)

    def rotated(self) -> "Clip":
        """Return it turned a quarter clockwise."""
        turned_clip = self._mapped(lambda x, y: Point(self.height - 1 - y, x), CLOCKWISE)
        return replace(turned_clip, width=self.height, height=self.width)

    def mirrored(self, vertically: bool = False) -> "Clip":
        if vertically:
            return self._mapped(lambda x, y: Point(x, self.height - 1 - y), TOP_TO_BOTTOM)
        return self._mapped(lambda x, y: Point(self.width - 1 - x, y), LEFT_TO_RIGHT)

    def _mapped(self, place: Callable[[int, int], Point], turn: Turn) -> "Clip":
        things = self.definitions
        stacks = {
            place(*point): (turned(things, top, turn), turned(things, bottom, turn))
            for point, (top, bottom) in self.stacks.items()
        }
        sources = {place(*point): source for point, source in self.sources.items()}
        return replace(self, stacks=stacks, sources=sources)


def copy(level: Level, corner: Spot, opposite: Spot) -> Clip:
    """Raises IndexError if a corner is off the map."""
    points = box(corner, opposite, filled=True)
    (left, top), (right, bottom), inside = points[0], points[-1], set(points)
    sources = {Point(point.x - left, point.y - top): point for point in points}
    return Clip(
        right - left + 1,
        bottom - top + 1,
        {point: stack_at(level, source) for point, source in sources.items()},
        sources,
        tuple(wire for wire in level.trap_wires if inside.issuperset(wire)),
        tuple(wire for wire in level.clone_wires if inside.issuperset(wire)),
        tuple(point for point in level.monsters if point in inside),
        level.definitions,
    )


def cut(level: Level, corner: Spot, opposite: Spot) -> tuple[Level, Clip]:
    clip = copy(level, corner, opposite)
    return _cleared(level, set(clip.sources.values())), clip


def paste(level: Level, clip: Clip, corner: Spot) -> Level:
    """Put the clip's top left at `corner`. What falls off the map is left out.

    The level gains the definitions that the clip needs. Raise ValueError if they clash.
    """
    if clip.definitions != level.definitions:
        merged, _ = borrow_for(level.definitions, clip.definitions, clip.tiles, only_new=True)
        level, clip = level.under(merged), clip.under(merged)
    corner = point_at(corner)
    places = _places(clip, corner)
    level = _stamped(_cleared(level, set(places.values())), clip, corner)
    return replace(
        level,
        trap_wires=level.trap_wires + _carried(clip.trap_wires, places.get),
        clone_wires=level.clone_wires + _carried(clip.clone_wires, places.get),
        monsters=(*level.monsters, *(places[each] for each in clip.monsters if each in places)),
    )


def move(level: Level, clip: Clip, corner: Spot) -> Level:
    """Move the cells that `clip` was copied from, as it is now turned.

    Unlike cutting and pasting, this keeps wires that lead outside, and every order.
    """
    corner = point_at(corner)
    places, lifted = _places(clip, corner), set(clip.sources.values())
    lost = lifted | set(places.values())

    def new_place(point: Point) -> Point | None:
        return places.get(point) if point in lost else point

    return replace(
        _stamped(_cleared(level, lifted), clip, corner),
        trap_wires=_carried(level.trap_wires, new_place),
        clone_wires=_carried(level.clone_wires, new_place),
        monsters=tuple(filter(None, map(new_place, level.monsters))),
    )


def _places(clip: Clip, corner: Spot) -> dict[Point, Point]:
    """Return where each of the clip's cells goes, by where it came from."""
    moved = {at: Point(x + corner[0], y + corner[1]) for (x, y), at in clip.sources.items()}
    return {source: place for source, place in moved.items() if on_map(place)}


def _carried(wires: tuple[Wire, ...], place: Callable[[Point], Point | None]) -> tuple[Wire, ...]:
    ends = ((place(wire.button), place(wire.target)) for wire in wires)
    return tuple(Wire(button, target) for button, target in ends if button and target)


def _cleared(level: Level, points: set[Point]) -> Level:
    def outside(point: Point) -> Point | None:
        return None if point in points else point

    return replace(
        with_stacks(level, dict.fromkeys(points, _EMPTY)),
        trap_wires=_carried(level.trap_wires, outside),
        clone_wires=_carried(level.clone_wires, outside),
        monsters=tuple(filter(outside, level.monsters)),
    )


def _stamped(level: Level, clip: Clip, corner: Spot) -> Level:
    """Change the tiles alone."""
    stacks = {(x + corner[0], y + corner[1]): stack for (x, y), stack in clip.stacks.items()}
    tiled = with_stacks(level, stacks)
    return replace(level, top=tiled.top, bottom=tiled.bottom)
