"""From art as it is written to every picture of a thing: each pose, facing and frame."""

from collections.abc import Callable, Mapping
from typing import Final, NamedTuple

from tilecade.chips.definitions.art import grids
from tilecade.chips.definitions.art.grids import EMPTY, STEPS, laid_on
from tilecade.chips.definitions.art.model import CELL, STANDING, TRANSPARENT, Art, Frames, Grid
from tilecade.chips.definitions.art.reader import TURNS
from tilecade.chips.definitions.thing import DIRECTIONS, Kind, Thing
from tilecade.chips.engine.codes import SOUTH

Facings = tuple[Frames, ...]  # north, west, south and east; a tile's are all alike

_USUAL_TICKS: Final = 3
_USUAL_FACINGS: Final = {Kind.MONSTER: "turned", Kind.PLAYER: "mirrored", Kind.BLOCK: "fixed"}
_OPPOSITES: Final = {"west": "east", "east": "west"}
_RIPPLES: Final = (
    (".A#AA#AAAA#AA#A.", "..AA..AAAA..AA.."),
    (".#AA#AA##AA#AA#.", "A...AA....AA...A"),
)


class Figure(NamedTuple):
    poses: Mapping[str, Facings]
    frame_ticks: int = _USUAL_TICKS

    @property
    def still(self) -> Grid:
        return self.poses[STANDING][SOUTH][0]

    def changed(self, change: Callable[[Grid], Grid]) -> "Figure":
        return self.with_frames(lambda frames: tuple(map(change, frames)))

    def with_frames(self, change: Callable[[Frames], Frames]) -> "Figure":
        poses = {}
        for pose, facings in self.poses.items():
            done = {frames: change(frames) for frames in set(facings)}
            poses[pose] = tuple(done[frames] for frames in facings)
        return self._replace(poses=poses)

    def over(self, ground: "Figure") -> "Figure":
        """A ground moves only under a picture that is still."""
        below, is_still = ground.poses[STANDING][0], len(self.poses[STANDING][0]) == 1

        def stacked(frames: Frames) -> Frames:
            grounds = below if is_still and len(frames) == 1 else below[:1]
            return tuple(laid_on(each, grid) for each in grounds for grid in frames)

        pacer = ground if is_still else self
        return self.with_frames(stacked)._replace(frame_ticks=pacer.frame_ticks)


def usual_facings(thing: Thing) -> str:
    return _USUAL_FACINGS[thing.kind] if thing.is_creature else "fixed"


def figure_of(art: Art, facings: str, start: Figure | None, ground: Figure | None) -> Figure:
    """`start` is what art with no picture of its own is made from."""
    poses = dict(start.poses) if start else {}
    for pose in {strip.pose for strip in art.strips}:
        drawn = {strip.facing: strip.frames for strip in art.strips if strip.pose == pose}
        how = art.facings or facings
        how = how if pose in (STANDING, "walking", "pushing", "sliding", "swimming") else "fixed"
        poses[pose] = tuple(_facing(way, drawn, how) for way in DIRECTIONS)
    figure = Figure(poses, start.frame_ticks if start else _USUAL_TICKS)
    if art.recolour:
        main = grids.materials_in(figure.still)[0]
        changes = [(old or main, new) for old, new in art.recolour]
        figure = figure.changed(lambda grid: grids.recoloured(grid, changes))
    if art.scroll:
        dx, dy = STEPS[DIRECTIONS.index(art.scroll)]
        figure = figure.with_frames(
            lambda frames: tuple(
                grids.scrolled(frames[n % len(frames)], n * dx, n * dy) for n in range(CELL)
            )
        )
    if art.turn:
        figure = figure.changed(lambda grid: grids.turned(grid, TURNS.index(art.turn) + 1))
    figure = figure.over(ground) if ground else figure
    return figure._replace(frame_ticks=art.frame_ticks or figure.frame_ticks)


def _facing(way: str, drawn: Mapping[str, Frames], how: str) -> Frames:
    if way in drawn:
        return drawn[way]
    if (opposite := _OPPOSITES.get(way)) and opposite in drawn:
        return tuple(map(grids.mirrored, drawn[opposite]))
    first, frames = next(iter(drawn.items()))
    if how == "turned":
        turns = DIRECTIONS.index(way) - DIRECTIONS.index(first or "north")
        return tuple(grids.turned(grid, turns) for grid in frames)
    return tuple(map(grids.mirrored, frames)) if (how, way) == ("mirrored", "east") else frames


def with_every_pose(player: Figure) -> Figure:
    """Make up, from how he stands, each pose that nobody drew."""
    standing, still = player.poses[STANDING], player.still
    ashes = grids.recoloured(still, [(each, "slate") for each in grids.materials_in(still)])
    embers = grids.recoloured(still, [(each, "rust") for each in grids.materials_in(still)])
    made_up = {
        "walking": tuple(
            frames if frames[1:] else (_moved(frames[0], 0, -1), frames[0]) for frames in standing
        ),
        "pushing": tuple(
            (_moved(frames[0], *step),) for frames, step in zip(standing, STEPS, strict=True)
        ),
        "swimming": tuple(_sunk(frames[0], 2) for frames in standing),
        "cheering": ((_moved(still, 0, -2), still),) * 4,
        "drowned": (_sunk(grids.turned(still, 2), 5),) * 4,
        "burned": ((grids.turned(embers, 1), grids.turned(ashes, 1)),) * 4,
        "charred": ((grids.turned(ashes, 1),),) * 4,
    }
    return player._replace(poses=made_up | dict(player.poses))


def _moved(grid: Grid, dx: int, dy: int) -> Grid:
    return laid_on(EMPTY, grid, dx, dy)


def _sunk(grid: Grid, depth: int) -> Frames:
    surface = 12
    above = _moved(grid, 0, depth)[:surface] + (TRANSPARENT * CELL,) * (CELL - surface)
    return tuple(laid_on(above, ripples, 0, surface) for ripples in _RIPPLES)
