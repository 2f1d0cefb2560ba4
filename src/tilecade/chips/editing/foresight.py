"""What will happen in a level, found by playing it on the real engine."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tilecade.chips.definitions.catalogue import usual_code
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.editing.cells import Spot, on_map, players_on, stack_at
from tilecade.chips.editing.painting import erase, paint, tile_at
from tilecade.chips.engine.codes import SIZE, TELEPORTED, TICKS_A_SECOND
from tilecade.chips.errors import UnplayableError
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.runs.movers import monster_list
from tilecade.chips.runs.start import start_engine

PATH_SECONDS = 10
_STEPS = ((0, -1), (-1, 0), (0, 1), (1, 0))  # by direction
_TICKS_THROUGH = 12  # into a teleport and out again


class Passage(NamedTuple):
    direction: int  # in which the teleport is entered
    entry: Spot
    teleport: Spot  # that he comes out of
    exit: Spot | None  # None if he is stuck


def started_at(level: Level, spot: Spot) -> Level:
    """The player keeps his form, in a pack that has several."""
    players = players_on(level)
    player = tile_at(level, players[0]) if players else Tile.PLAYER_SOUTH
    return paint(erase(level, players), [spot], usual_code(level.definitions[player]))


def passages(level: Level, ruleset: Ruleset, spot: Spot) -> list[Passage]:
    """Return where a teleport sends an empty-handed player, from each side that he can be on."""
    things, found = level.definitions, []
    if not any(
        things.is_defined(t) and things[t].footing == "teleport" for t in stack_at(level, spot)
    ):
        return []
    for direction, (dx, dy) in enumerate(_STEPS):
        entry = spot[0] - dx, spot[1] - dy
        if on_map(entry) and tile_at(level, entry) != Tile.WALL:
            with suppress(UnplayableError):
                found.append(_passage(level, ruleset, spot, entry, direction))
    return found


def _passage(level: Level, ruleset: Ruleset, spot: Spot, entry: Spot, direction: int) -> Passage:
    engine = start_engine(replace(started_at(level, entry), time_limit=0), ruleset)
    engine.waiting, teleport, came_out = 1 << direction, spot, False
    while engine.tick < _TICKS_THROUGH and not engine.outcome:
        engine.step()
        here = _spot(engine.player_cell())
        if not came_out and (TELEPORTED, engine.player_cell()) in engine.events:
            teleport, came_out = here, True
        elif came_out and here != teleport:
            return Passage(direction, entry, teleport, here)
    return Passage(direction, entry, teleport, None)


def monster_paths(level: Level, ruleset: Ruleset) -> Iterator[list[list[Spot]]]:
    """Yield the paths so far after each tick, in which the player stands still."""
    with suppress(UnplayableError):
        engine = start_engine(level, ruleset)
        paths = {each.identity: [_spot(each.cell)] for each in monster_list(engine)}
        while engine.tick < PATH_SECONDS * TICKS_A_SECOND and not engine.outcome:
            engine.step()
            for each in monster_list(engine):
                path = paths.setdefault(each.identity, [_spot(each.cell)])
                if path[-1] != _spot(each.cell):
                    path.append(_spot(each.cell))
            yield list(paths.values())


def _spot(cell: int) -> Spot:
    return cell % SIZE, cell // SIZE
