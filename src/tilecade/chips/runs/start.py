"""From a level to a running engine."""

from tilecade.chips.definitions.catalogue import Definitions, codes_of
from tilecade.chips.definitions.lynx_tables import tables_of
from tilecade.chips.engine import codes
from tilecade.chips.engine.base import Engine, Setting
from tilecade.chips.engine.codes import CELLS, SIZE
from tilecade.chips.errors import UnplayableError
from tilecade.chips.model.level import Level, Point, Ruleset, Wire

_UNUSED = (codes.UNUSED_36, codes.UNUSED_37, codes.UNUSED_38)
_TILES_IN_PLAY = bytes(
    codes.INVISIBLE_WALL if tile in _UNUSED else tile if tile < codes.VOID else codes.WALL
    for tile in range(256)
)


def start_engine(
    level: Level, ruleset: Ruleset, seed: int = 0, step: int = 0, force_direction: int = 0
) -> Engine:
    """May raise UnplayableError."""
    if level.refusal:
        raise UnplayableError(level.refusal)
    if ruleset is Ruleset.MS:
        if level.definitions:
            raise UnplayableError(lynx_only(level.definitions))
        from tilecade.chips.engine.ms.tick import start_ms

        return start_ms(setting_of(level), seed, step)
    from tilecade.chips.engine.lynx.tick import start_lynx

    return start_lynx(setting_of(level), tables_of(level.definitions), seed, step, force_direction)


def lynx_only(definitions: Definitions) -> str:
    return f"the pack defines {definitions.first_name!r}, so it plays only under Lynx, not MS"


def setting_of(level: Level) -> Setting:
    return Setting(
        _layer(level.top, level.definitions),
        _layer(level.bottom, level.definitions),
        level.time_limit,
        (level.chips_needed + 0x8000) % 0x10000 - 0x8000,  # Tile World counts in signed 16 bits
        [_wire(wire) for wire in level.trap_wires],
        [_wire(wire) for wire in level.clone_wires],
        [_cell(point) for point in level.monsters],
        level.definitions,
    )


def _layer(tiles: bytes, definitions: Definitions) -> bytes:
    in_play = bytearray(_TILES_IN_PLAY)
    for code in (code for thing in definitions.new for code in codes_of(thing)):
        in_play[code] = code
    return tiles[:CELLS].translate(in_play).ljust(CELLS, bytes([codes.VOID]))


def _wire(wire: Wire) -> tuple[int, int]:
    return _cell(wire.button), _cell(wire.target)


def _cell(point: Point) -> int:
    """Only the low byte of a coordinate counts, and x never wraps into the next row."""
    x, y = point.x & 0xFF, point.y & 0xFF
    return SIZE * y + x if x < SIZE else CELLS
