"""TWS, Tile World's file of recorded runs."""

import struct
from typing import Final

from tilecade.chips.engine.codes import LAST_TICK, TICKS_A_SECOND
from tilecade.chips.errors import FormatError
from tilecade.chips.formats.ansi import from_ansi, text_faults, to_ansi, up_to_nul
from tilecade.chips.model.level import Ruleset
from tilecade.chips.model.solution import Origin, Solution, SolutionSet

MAGIC: Final = b"\x35\x33\x9b\x99"
MOST_HOURS: Final = 24
MOST_TICKS: Final = MOST_HOURS * 60 * 60 * TICKS_A_SECOND
MOST_MOVES: Final = 2_000_000  # in a file: each takes a hundred bytes of memory

_HEADER: Final = struct.Struct("<4sBHB")  # magic, ruleset, flags, count of further bytes
_RULESET_CODES: Final = {Ruleset.LYNX: 1, Ruleset.MS: 2}
_END_MARKER: Final = 0xFFFFFFFF
_REACHED: Final = struct.Struct("<H4s")  # level number, password
_RUN: Final = struct.Struct("<H4sBBII")  # the same, flags, force direction and step, seed, ticks
# Tile World gives a run's flags no meaning, and keeps them. Other programs leave rubbish there.
_ORIGINS: Final = {ord("U"): Origin.UNAIDED, ord("A"): Origin.ASSISTED, ord("S"): Origin.SOLVER}
_FLAGS: Final = {origin: flags for flags, origin in _ORIGINS.items()}
_NAME_PREFIX: Final = bytes(_RUN.size)
_SEED_MASK: Final = 0x7FFFFFFF

# A move's first byte gives its form: the low two bits, and then for a long one the fifth.
_TRIPLE: Final = 0
_ONE_BYTE: Final = 1
_TWO_BYTES: Final = 2
_LONG: Final = 3
_GENERAL: Final = 0x10
_TRIPLE_TICKS: Final = 4
_KEYS: Final = (1, 2, 4, 8, 3, 6, 9, 12)  # the moves N, W, S, E, NW, SW, NE, SE
_DIRECTIONS: Final = {key: direction for direction, key in enumerate(_KEYS)}
_STRAIGHT: Final = _KEYS[:4]
_MOVE_MASK: Final = 0x1FF


def decode_tws(data: bytes) -> SolutionSet:
    """Return every record that is whole, with warnings of the rest."""
    if not data.startswith(MAGIC):
        raise FormatError("it is not a TWS file")
    if len(data) < _HEADER.size:
        raise FormatError("it is cut off in its header")
    _, code, flags, extra = _HEADER.unpack_from(data)
    rulesets = [ruleset for ruleset, known in _RULESET_CODES.items() if known == code]
    if not rulesets:
        raise FormatError(f"its ruleset is {code}, which is neither Lynx (1) nor MS (2)")
    start = _HEADER.size + extra
    if len(data) < start:
        raise FormatError("it is cut off in its header")
    records, warnings = _split_records(data, start)
    name = ""
    solutions: list[Solution] = []
    reached: list[tuple[int, str]] = []
    move_count = 0
    for record in records:
        number, password = _REACHED.unpack_from(record)
        if len(record) == _REACHED.size:
            reached.append((number, from_ansi(password)))
        elif number == 0 and password[0] == 0:
            name = from_ansi(up_to_nul(record[_RUN.size :]))
        elif solution := _decode_run(record, rulesets[0]):
            solutions.append(solution)
            move_count += len(solution.moves)
            _check_move_count(move_count)
        else:
            warnings.append(f"the run of level {number} is left out: its last move is cut off")
    return SolutionSet(
        ruleset=rulesets[0],
        solutions=tuple(solutions),
        name=name,
        reached=tuple(reached),
        flags=flags,
        extra_header=data[_HEADER.size : start],
        warnings=tuple(warnings),
    )


def encode_tws(runs: SolutionSet) -> bytes:
    """Raise FormatError for what a TWS cannot hold."""
    faults = text_faults("the set's name", runs.name)
    faults += _range_faults("the flags' value", runs.flags, 0xFFFF)
    faults += _range_faults("the extra header's length", len(runs.extra_header), 0xFF)
    if faults:
        raise FormatError("; ".join(faults))
    _check_move_count(sum(len(solution.moves) for solution in runs.solutions))
    records = [_NAME_PREFIX + to_ansi(runs.name) + b"\0"] if runs.name else []
    for number, password in runs.reached:
        _refuse(number, _level_faults(number, password))
        records.append(_REACHED.pack(number, to_ansi(password)))
    for solution in runs.solutions:
        _refuse(solution.level_number, _run_faults(solution, runs.ruleset))
        records.append(_encode_run(solution))
    header = _HEADER.pack(MAGIC, _RULESET_CODES[runs.ruleset], runs.flags, len(runs.extra_header))
    body = b"".join([len(record).to_bytes(4, "little") + record for record in records])
    return header + runs.extra_header + body


def _split_records(data: bytes, offset: int) -> tuple[list[bytes], list[str]]:
    records: list[bytes] = []
    while offset + 4 <= len(data):
        size = int.from_bytes(data[offset : offset + 4], "little")
        if size == _END_MARKER:
            return records, []
        end = offset + 4 + size
        if end > len(data) or (0 < size <= _RUN.size and size != _REACHED.size):
            break
        if size:
            records.append(data[offset + 4 : end])
        offset = end
    if any(data[offset:]):
        return records, [
            f"it is cut off or damaged: its last {len(data) - offset} bytes are unread"
        ]
    return records, []


def _decode_run(record: bytes, ruleset: Ruleset) -> Solution | None:
    number, password, flags, start, seed, ticks = _RUN.unpack_from(record)
    _refuse(number, _length_faults(ticks))
    moves = _decode_moves(record[_RUN.size :])
    if moves is None:
        return None
    _refuse(number, _length_faults(max(len(moves), max(moves)[0])))
    return Solution(
        level_number=number,
        password=from_ansi(password),
        ruleset=ruleset,
        ticks=ticks,
        moves=tuple(moves),
        seed=seed & _SEED_MASK,
        step=start >> 3 & 7,
        force_direction=start & 3,
        origin=_ORIGINS.get(flags, Origin.UNKNOWN),
    )


def _decode_moves(data: bytes) -> list[tuple[int, int]] | None:
    """Return None if the last is cut off. Stop early in a run that is already too long."""
    moves: list[tuple[int, int]] = []
    tick = -1
    offset = 0
    while offset < len(data) and tick <= MOST_TICKS:
        first = data[offset]
        form = first & 3
        if form == _TRIPLE:
            moves.append((tick + _TRIPLE_TICKS, 1 << (first >> 2 & 3)))
            moves.append((tick + 2 * _TRIPLE_TICKS, 1 << (first >> 4 & 3)))
            tick += 3 * _TRIPLE_TICKS
            moves.append((tick, 1 << (first >> 6)))
            offset += 1
            continue
        if form == _ONE_BYTE:
            size, value = 1, first
        else:
            size = 2 if form == _TWO_BYTES else 2 + (first >> 2 & 3) if first & _GENERAL else 4
            value = int.from_bytes(data[offset : offset + size], "little")
        offset += size
        if form == _LONG and first & _GENERAL:
            gap, move = value >> 14, value >> 5 & _MOVE_MASK
        else:
            gap, move = value >> 5, _KEYS[first >> 2 & 7]
        # Tile World counts ticks in 23 bits, and real files have rubbish above them.
        tick = (tick + gap + 1) & LAST_TICK
        moves.append((tick, move))
    return moves if offset <= len(data) else None


def _encode_run(solution: Solution) -> bytes:
    header = _RUN.pack(
        solution.level_number,
        to_ansi(solution.password),
        _FLAGS.get(solution.origin, 0),
        solution.step << 3 | solution.force_direction,
        solution.seed & _SEED_MASK,
        solution.ticks,
    )
    return header + _encode_moves(solution.moves)


def _encode_moves(moves: tuple[tuple[int, int], ...]) -> bytes:
    data = bytearray()
    previous = -1
    index = 0
    while index < len(moves):
        three = moves[index : index + 3]
        if _is_triple(three, previous):
            first, second, third = [_DIRECTIONS[move] for _, move in three]
            data.append(third << 6 | second << 4 | first << 2 | _TRIPLE)
            index += 3
        else:
            tick, move = moves[index]
            data += _encode_move((tick - previous - 1) & LAST_TICK, move)
            index += 1
        previous = moves[index - 1][0]
    return bytes(data)


def _is_triple(moves: tuple[tuple[int, int], ...], previous: int) -> bool:
    return len(moves) == 3 and all(
        move in _STRAIGHT and tick == previous + place * _TRIPLE_TICKS
        for place, (tick, move) in enumerate(moves, 1)
    )


def _encode_move(gap: int, move: int) -> bytes:
    """Use the smallest form that holds it."""
    if move in _DIRECTIONS:
        value = gap << 5 | _DIRECTIONS[move] << 2
        if value < 1 << 8:
            return bytes([value | _ONE_BYTE])
        if value < 1 << 16:
            return (value | _TWO_BYTES).to_bytes(2, "little")
        if move in _STRAIGHT:
            return (value | _LONG).to_bytes(4, "little")
    more = (gap.bit_length() + 5) // 8  # two bytes hold two bits of the gap
    return (gap << 14 | move << 5 | _GENERAL | more << 2 | _LONG).to_bytes(2 + more, "little")


def _refuse(level_number: int, faults: list[str]) -> None:
    if faults:
        raise FormatError(f"level {level_number}: {'; '.join(faults)}")


def _check_move_count(count: int) -> None:
    if count > MOST_MOVES:
        raise FormatError(f"its runs have over {MOST_MOVES:,} moves, the limit")


def _length_faults(ticks: int) -> list[str]:
    return [f"its run lasts over {MOST_HOURS} hours, the limit"] if ticks > MOST_TICKS else []


def _range_faults(what: str, number: int, most: int) -> list[str]:
    return [] if 0 <= number <= most else [f"{what} is {number}, and a TWS holds 0 to {most}"]


def _level_faults(number: int, password: str) -> list[str]:
    faults = _range_faults("its number", number, 0xFFFF) + text_faults("its password", password, "")
    return faults if len(password) == 4 else [*faults, "its password is not four characters long"]


def _run_faults(solution: Solution, ruleset: Ruleset) -> list[str]:
    faults = _level_faults(solution.level_number, solution.password)
    if solution.ruleset is not ruleset:
        faults.append(f"its run is under {solution.ruleset.label} rules, not {ruleset.label}")
    if not solution.moves:
        faults.append("a TWS cannot hold a run with no moves")
    faults += _range_faults("its step", solution.step, 7)
    faults += _range_faults("its force floor direction", solution.force_direction, 3)
    faults += _range_faults("its length in ticks", solution.ticks, MOST_TICKS)
    for tick, move in solution.moves:
        if not (0 <= tick <= MOST_TICKS and 0 <= move <= _MOVE_MASK):
            return [*faults, f"a TWS cannot hold the move {move} on tick {tick}"]
    return faults
