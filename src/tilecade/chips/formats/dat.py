"""DAT and CCL, two names for the binary form of a pack."""

import re
import struct
from collections.abc import Iterable
from typing import Final

from tilecade.chips.engine.codes import CELLS
from tilecade.chips.errors import FormatError
from tilecade.chips.formats.ansi import from_ansi, text_faults, to_ansi, up_to_nul
from tilecade.chips.model.level import Level, Point, Ruleset, Wire, counting_if_all_needed
from tilecade.chips.model.pack import Pack

MAGICS: Final = {Ruleset.MS: b"\xac\xaa\x02\x00", Ruleset.LYNX: b"\xac\xaa\x02\x01"}
PASSWORD_LENGTH: Final = 4

_MOST_BYTE: Final = 0xFF
_MOST_WORD: Final = 0xFFFF
_PACK_HEADER: Final = struct.Struct("<4sH")  # magic, count of levels
_LEVEL_HEADER: Final = struct.Struct("<4H")  # number, time limit, chips needed, map type
_MAP_TYPE: Final = 1

# The types of the fields that follow a level's map.
_TIME_LIMIT: Final = 1
_CHIPS_NEEDED: Final = 2
_TITLE: Final = 3
_TRAP_WIRES: Final = 4
_CLONE_WIRES: Final = 5
_PASSWORD: Final = 6
_HINT: Final = 7
_AUTHOR: Final = 9
_MONSTERS: Final = 10
_KNOWN_FIELDS: Final = frozenset(range(_TIME_LIMIT, _HINT + 1)) | {_AUTHOR, _MONSTERS}

_TRAP_WIRE: Final = struct.Struct("<4H2x")
_CLONE_WIRE: Final = struct.Struct("<4H")
_MONSTER: Final = struct.Struct("<2B")
_SCRAMBLE: Final = bytes(byte ^ 0x99 for byte in range(256))
_SCRAMBLES_TO_NUL: Final = from_ansi(b"\x99")

# In a layer, FF is followed by a count and a tile. So the tile FF can only be written as a run.
_CODED_RUN: Final = re.compile(rb"\xff(.{0,2})", re.DOTALL)
_WORTH_A_RUN: Final = re.compile(rb"(.)\1{3,254}|\xff", re.DOTALL)


def decode_dat(data: bytes) -> Pack:
    """Return every level that is whole, with warnings of what is amiss."""
    rulesets = [ruleset for ruleset, magic in MAGICS.items() if data.startswith(magic)]
    if not rulesets:
        raise FormatError("it is not a DAT file")
    if len(data) < _PACK_HEADER.size:
        raise FormatError("it is cut off before its first level")
    count = _PACK_HEADER.unpack_from(data)[1]
    if count == 0:
        raise FormatError("it has no levels")
    levels: list[Level] = []
    warnings: list[str] = []
    offset = _PACK_HEADER.size
    while len(levels) < count:
        record, offset = _sized(data, offset)
        if offset > len(data):
            if not levels:
                raise FormatError("it is cut off in its first level")
            warnings.append(f"it is cut off after {len(levels)} of its {count} levels")
            break
        level = counting_if_all_needed(_decode_level(record))
        levels.append(level)
        warnings += [f"{level.label} {oddity}" for oddity in _oddities(level)]
    if all(level.refusal for level in levels):
        raise FormatError(warnings[0])
    return Pack(levels=tuple(levels), ruleset=rulesets[0], warnings=tuple(warnings))


def encode_dat(pack: Pack) -> bytes:
    """A level that is as it was read keeps its bytes. Raise FormatError rather than cut any."""
    if not 1 <= len(pack.levels) <= _MOST_WORD:
        raise FormatError(f"a DAT holds 1 to {_MOST_WORD} levels, not {len(pack.levels)}")
    if definitions := next((level.definitions for level in pack.levels if level.definitions), None):
        raise FormatError(f"the pack defines {definitions.first_name!r}, which a DAT cannot hold")
    parts = [_PACK_HEADER.pack(MAGICS[pack.ruleset], len(pack.levels))]
    for level in pack.levels:
        if _is_untouched(level):
            parts.append(_with_size(level._record))
        elif faults := unwritable(level):
            raise FormatError(f"{level.label}: {'; '.join(faults)}")
        else:
            parts.append(_with_size(_encode_level(level)))
    return b"".join(parts)


def unwritable(level: Level) -> list[str]:
    """Return the reasons why a DAT cannot hold `level`."""
    if _is_untouched(level):
        return []
    faults = [level.damage] if level.damage else []
    for what, number in (
        ("its number", level.number),
        ("its time limit", level.time_limit),
        ("its count of chips needed", level.chips_needed),
    ):
        if not 0 <= number <= _MOST_WORD:
            faults.append(f"{what} is {number}, and a DAT holds 0 to {_MOST_WORD}")
    for what, count, most in (
        ("tiles in its top layer", len(level.top), CELLS),
        ("tiles in its bottom layer", len(level.bottom), CELLS),
        ("characters in its title", len(level.title), _MOST_BYTE - 1),
        ("characters in its password", len(level.password), _MOST_BYTE - 1),
        ("characters in its hint", len(level.hint), _MOST_BYTE - 1),
        ("characters in its author", len(level.author), _MOST_BYTE - 1),
        ("trap wires", len(level.trap_wires), _MOST_BYTE // _TRAP_WIRE.size),
        ("clone wires", len(level.clone_wires), _MOST_BYTE // _CLONE_WIRE.size),
        ("listed monsters", len(level.monsters), _MOST_BYTE // _MONSTER.size),
    ):
        if count > most:
            faults.append(f"it has {count} {what}, and a DAT holds {most}")
    faults += text_faults("its title", level.title)
    faults += text_faults("its password", level.password, _SCRAMBLES_TO_NUL)
    faults += text_faults("its hint", level.hint)
    faults += text_faults("its author", level.author)
    wire_ends = [end for wire in level.trap_wires + level.clone_wires for end in wire]
    faults += _point_faults("a wire ends", wire_ends, _MOST_WORD)
    faults += _point_faults("a monster is listed", level.monsters, _MOST_BYTE)
    for kind, value in level.unknown_fields:
        if kind in _KNOWN_FIELDS or not 0 <= kind <= _MOST_BYTE:
            faults.append(f"an extra field cannot have the type {kind}")
        if len(value) > _MOST_BYTE:
            faults.append(f"its field {kind} has {len(value)} bytes, and a DAT holds {_MOST_BYTE}")
    if not faults and (size := len(_level_map(level) + _encode_fields(level)) + 2) > _MOST_WORD:
        faults.append(f"it takes {size} bytes, and a DAT holds {_MOST_WORD}")
    return faults


def _sized(data: bytes, offset: int) -> tuple[bytes, int]:
    """Read a length and that many bytes. Their end is past that of `data` if they are cut off."""
    start = offset + 2
    end = start + _word(data[offset:start], 0)
    return data[start:end], end


def _word(data: bytes, default: int) -> int:
    return data[0] | data[1] << 8 if len(data) >= 2 else default


def _decode_level(record: bytes) -> Level:
    header = record.ljust(_LEVEL_HEADER.size, b"\0")
    number, time_limit, chips_needed, map_type = _LEVEL_HEADER.unpack_from(header)
    top, offset = _sized(record, _LEVEL_HEADER.size)
    bottom, offset = _sized(record, offset)
    damage = ""
    if offset > len(record):
        damage = "its map runs past the end of its record"
    elif map_type > _MAP_TYPE:
        damage = f"its map is of the unknown type {map_type}"
    # Tile World ignores the stated length of the fields, and reads to the end of the record.
    listed = _split_fields(record[offset + 2 :])
    fields = dict(listed)
    return Level(
        number=number,
        title=from_ansi(up_to_nul(fields.get(_TITLE, b""))),
        password=from_ansi(up_to_nul(fields.get(_PASSWORD, b"")).translate(_SCRAMBLE)),
        hint=from_ansi(up_to_nul(fields.get(_HINT, b""))),
        author=from_ansi(up_to_nul(fields.get(_AUTHOR, b""))),
        time_limit=_word(fields.get(_TIME_LIMIT, b""), time_limit),
        chips_needed=_word(fields.get(_CHIPS_NEEDED, b""), chips_needed),
        top=_expand(top),
        bottom=_expand(bottom),
        trap_wires=_wires(_TRAP_WIRE, fields.get(_TRAP_WIRES, b"")),
        clone_wires=_wires(_CLONE_WIRE, fields.get(_CLONE_WIRES, b"")),
        monsters=tuple([Point(x, y) for x, y in _entries(_MONSTER, fields.get(_MONSTERS, b""))]),
        unknown_fields=tuple([field for field in listed if field[0] not in _KNOWN_FIELDS]),
        damage=damage,
        _record=record,
    )


def _split_fields(data: bytes) -> list[tuple[int, bytes]]:
    fields = []
    offset = 0
    while offset + 2 <= len(data):
        end = offset + 2 + data[offset + 1]
        fields.append((data[offset], data[offset + 2 : end]))
        offset = end
    return fields


def _expand(layer: bytes) -> bytes:
    parts: list[bytes] = _CODED_RUN.split(layer)
    parts[1::2] = [run[1:] * run[0] if run else b"" for run in parts[1::2]]
    return b"".join(parts)[:CELLS]


def _entries(layout: struct.Struct, data: bytes) -> Iterable[tuple[int, ...]]:
    """A partial last entry is dropped."""
    return layout.iter_unpack(data[: len(data) - len(data) % layout.size])


def _wires(layout: struct.Struct, data: bytes) -> tuple[Wire, ...]:
    entries = _entries(layout, data)
    return tuple([Wire(Point(x, y), Point(to_x, to_y)) for x, y, to_x, to_y in entries])


def _oddities(level: Level) -> list[str]:
    if level.refusal:
        return [f"cannot be played: {level.refusal}"]
    oddities = []
    if len(level.password) != PASSWORD_LENGTH:
        oddities.append("has no four-character password, so Tile World leaves it out")
    if min(len(level.top), len(level.bottom)) < CELLS:
        oddities.append("has a map that ends early; nothing can enter the rest")
    return oddities


def _is_untouched(level: Level) -> bool:
    return _decode_level(level._record) == level


def _point_faults(what: str, points: Iterable[Point], most: int) -> list[str]:
    return [
        f"{what} at ({x}, {y}), and a DAT holds 0 to {most}"
        for x, y in points
        if not (0 <= x <= most and 0 <= y <= most)
    ]


def _with_size(data: bytes) -> bytes:
    return len(data).to_bytes(2, "little") + data


def _encode_level(level: Level) -> bytes:
    return _level_map(level) + _with_size(_encode_fields(level))


def _level_map(level: Level) -> bytes:
    header = _LEVEL_HEADER.pack(level.number, level.time_limit, level.chips_needed, _MAP_TYPE)
    return header + _with_size(_compress(level.top)) + _with_size(_compress(level.bottom))


def _compress(layer: bytes) -> bytes:
    return _WORTH_A_RUN.sub(lambda run: bytes([0xFF, len(run[0]), run[0][0]]), layer)


def _encode_fields(level: Level) -> bytes:
    known = [
        (_TITLE, _with_nul(to_ansi(level.title))),
        (_PASSWORD, _with_nul(to_ansi(level.password).translate(_SCRAMBLE))),
        (_HINT, _with_nul(to_ansi(level.hint))),
        (_AUTHOR, _with_nul(to_ansi(level.author))),
        (_TRAP_WIRES, _encode_wires(_TRAP_WIRE, level.trap_wires)),
        (_CLONE_WIRES, _encode_wires(_CLONE_WIRE, level.clone_wires)),
        (_MONSTERS, b"".join([_MONSTER.pack(x, y) for x, y in level.monsters])),
    ]
    fields = [field for field in known if field[1]] + list(level.unknown_fields)
    return b"".join([bytes([kind, len(value)]) + value for kind, value in fields])


def _with_nul(text: bytes) -> bytes:
    return text + b"\0" if text else b""


def _encode_wires(layout: struct.Struct, wires: Iterable[Wire]) -> bytes:
    return b"".join([layout.pack(*wire.button, *wire.target) for wire in wires])
