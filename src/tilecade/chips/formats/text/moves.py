"""The moves of a run as words: `4R 2U . UL R:2 (3,-1)`."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final, NamedTuple

from tilecade.chips.engine.codes import CLICK_REACH, LAST_TICK
from tilecade.chips.formats.tws import MOST_MOVES
from tilecade.chips.model.vocabulary import Move, click
from tilecade.textfiles.mistakes import quoted
from tilecade.textfiles.values import Value

STEP_TICKS: Final = 4

_WAIT: Final = "."
_REACH: Final = range(-CLICK_REACH, CLICK_REACH + 1)
_KEYS: Final[dict[int, str]] = {
    Move.NORTH: "U",
    Move.WEST: "L",
    Move.SOUTH: "D",
    Move.EAST: "R",
    Move.NORTH_WEST: "UL",
    Move.SOUTH_WEST: "DL",
    Move.NORTH_EAST: "UR",
    Move.SOUTH_EAST: "DR",
}
_NAMES: Final = {move: f"#{move}" for move in range(512)}  # all that a TWS can hold
_NAMES.update({click(dx, dy): f"({dx},{dy})" for dx in _REACH for dy in _REACH} | _KEYS)
_MOVES: Final = {name: move for move, name in _NAMES.items()}
_MOVES.update({name[::-1]: int(move) for move, name in _KEYS.items()})

_WORD: Final = re.compile(r"(?:\([^()\n]{0,20}\)|[^\s,])+")
_STEP: Final = re.compile(r"([0-9]{0,7})([^0-9:][^:]*)(?::([0-9]{1,7}))?")
_JUMP: Final = re.compile(r"@([0-9]{1,7})")


class _Step(NamedTuple):
    times: int
    move: int | None  # None waits
    ticks: int


def read_moves(value: Value, room: int) -> tuple[tuple[tuple[int, int], ...], int]:
    """Return at most `room` moves with their ticks, and the tick on which the last step ends."""
    moves: list[tuple[int, int]] = []
    steps: dict[str, _Step] = {}  # a run uses a few words many times
    tick = 0
    for word in _WORD.finditer(value.text()):
        if (step := steps.get(word[0])) is None:
            if jump := _JUMP.fullmatch(word[0]):
                tick = int(jump[1])
                continue
            step = steps[word[0]] = _read_step(word, value)
        times, move, ticks = step
        if tick + (times - 1) * ticks > LAST_TICK:
            raise value.mistake(f"this step is after tick {LAST_TICK:,}, the last", word.start())
        if move is not None:
            if len(moves) + times > room:
                cause = f"the runs have over {MOST_MOVES:,} moves, the limit"
                raise value.mistake(cause, word.start())
            moves += [(tick + each * ticks, move) for each in range(times)]
        tick += times * ticks
    return tuple(moves), tick


def write_moves(moves: Sequence[tuple[int, int]]) -> str:
    words = []
    for word, repeats in groupby(_words(moves)):
        count = len(list(repeats))
        words.append(f"{count}{word}" if count > 1 else word)
    return " ".join(words)


def _read_step(word: re.Match[str], value: Value) -> _Step:
    step = _STEP.fullmatch("".join(word[0].upper().split()))
    if step and (step[2] in _MOVES or step[2] == _WAIT):
        return _Step(int(step[1] or 1), _MOVES.get(step[2]), int(step[3] or STEP_TICKS))
    if "(" in word[0]:
        advice = f"a click is (x,y), each from -{CLICK_REACH} to {CLICK_REACH}"
    else:
        advice = "write steps such as 4R, U, DL, 2. or R:2, with spaces between them"
    raise value.mistake(f"{quoted(word[0])} is not a step; {advice}", word.start())


def _words(moves: Sequence[tuple[int, int]]) -> Iterator[str]:
    if not moves:
        return
    yield from _waits(moves[0][0])
    ends = [tick for tick, _ in moves[1:]] + [moves[-1][0] + STEP_TICKS]
    for (tick, move), end in zip(moves, ends, strict=True):
        name, ticks = _NAMES.get(move, f"#{move}"), end - tick
        if ticks < 0:  # in a damaged TWS
            yield from (name, f"@{end}")
        elif ticks == 0 or ticks % STEP_TICKS:
            yield f"{name}:{ticks}"
        else:
            yield from (name, *_waits(ticks - STEP_TICKS))


def _waits(ticks: int) -> list[str]:
    if ticks < 0 or ticks % STEP_TICKS:
        return [f"{_WAIT}:{ticks}"]
    return [_WAIT] * (ticks // STEP_TICKS)
