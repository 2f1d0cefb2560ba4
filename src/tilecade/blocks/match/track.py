"""One seat's inputs by frame, and their text form in replays and on the network."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping

from tilecade.blocks.engine import controls
from tilecade.blocks.match.scripted import PLACE, TICK

Track = dict[int, tuple[int, ...]]  # in order of frame

MOST_ROWS_AN_ATTACK = 20
_MOST_INPUTS_A_FRAME = 10_000
_FRAMES_A_PART = 100  # that have inputs
_PRESSES = {
    "L": controls.LEFT,
    "R": controls.RIGHT,
    "S": controls.DOWN,
    "D": controls.DROP,
    "C": controls.ROTATE,
    "A": controls.ROTATE_BACK,
    "F": controls.HALF_TURN,
    "H": controls.HOLD,
    "U": controls.UNDO,
}
_CODES = {
    **_PRESSES,
    **{letter.lower(): code + controls.RELEASE for letter, code in _PRESSES.items()},
    "Y": controls.REDO,
    "G": controls.FLOAT,
    "N": controls.STEP_DOWN,
    "Q": controls.GIVE_UP,
    "W": controls.SURVIVE,
    "E": controls.STOP,
    "X": controls.CUT_OFF,
    "T": TICK,
    **{f"({rows})": controls.GARBAGE + rows for rows in range(1, MOST_ROWS_AN_ATTACK + 1)},
}
_SPELLINGS = {code: spelling for spelling, code in _CODES.items()}
_LETTER = f"[{''.join(filter(str.isalpha, _CODES))}]"
_ATTACKS = [re.escape(each) for each in _CODES if "(" in each]
_INPUT = re.compile("|".join([_LETTER, *_ATTACKS, r"P\([0-9]{1,6}\)"]))
_SCRIPTED = re.compile("[PT]")
_FRAME_OF_INPUTS = re.compile(f"([0-9]{{1,8}})((?:{_INPUT.pattern})++)")
_PART = re.compile(
    f"(?:[0-9]{{1,8}}(?:{_INPUT.pattern}){{1,{_MOST_INPUTS_A_FRAME}}}+){{1,{_FRAMES_A_PART}}}"
)
_GAP = re.compile("(?<![(0-9])[0-9]+")


def track_to_text(track: Mapping[int, tuple[int, ...]], start: int = 0) -> str:
    parts = []
    previous = start
    for frame, codes in track.items():
        parts.append(f"{frame - previous}{''.join(map(_spelling, codes))}")
        previous = frame
    return "".join(parts)


def track_from_text(text: str, start: int, end: int) -> Track:
    """Read a player's inputs of the frames from `start` until `end`, or raise ValueError."""
    _refuse_scripted(text)
    return _read(text, start, end)


def _read(text: str, start: int, end: int) -> Track:
    track: Track = {}
    frame, position = start, 0
    while position < len(text):
        found = _FRAME_OF_INPUTS.match(text, position)
        if found is None or (frame := frame + int(found[1])) in track or frame >= end:
            raise _damage_at(position)
        track[frame] = tuple(map(_code, _INPUT.findall(found[2])))
        position = found.end()
    return track


class StoredTrack(Mapping[int, tuple[int, ...]]):
    """A track kept as its text, and read a part at a time: a `Track` takes 50 times the memory."""

    def __init__(self, text: str, end: int, is_scripted: bool = False) -> None:
        """Check all of it, up to the frame `end`, or raise ValueError."""
        if not is_scripted:
            _refuse_scripted(text)
        self._parts: list[tuple[str, int]] = []  # each with the frame that it counts from
        self._firsts: list[int] = []  # each part's first frame
        self._count = frame = position = 0
        while position < len(text):
            found = _PART.match(text, position)
            if found is None and position and _INPUT.match(text, position):
                raise ValueError(f"a frame has more than {_MOST_INPUTS_A_FRAME} inputs")
            if found is None:
                raise _damage_at(position)
            gaps = list(map(int, _GAP.findall(found[0])))
            self._parts.append((found[0], frame))
            self._firsts.append(frame + gaps[0])
            if 0 in gaps[not position :] or frame + sum(gaps) >= end:
                for gap in _GAP.finditer(text, position):
                    frame += int(gap[0])
                    if frame >= end or (gap.start() and not int(gap[0])):
                        raise _damage_at(gap.start())
            self._count += len(gaps)
            frame, position = frame + sum(gaps), found.end()
        self._end = end
        self._open: tuple[int, Track] = (-1, {})

    def __getitem__(self, frame: int) -> tuple[int, ...]:
        return self._part(bisect_right(self._firsts, frame) - 1)[frame]

    def __iter__(self) -> Iterator[int]:
        for index in range(len(self._parts)):
            yield from self._part(index)

    def __reversed__(self) -> Iterator[int]:
        for index in reversed(range(len(self._parts))):
            yield from reversed(self._part(index))

    def __len__(self) -> int:
        return self._count

    def _part(self, index: int) -> Track:
        if index != self._open[0]:
            self._open = (
                index,
                _read(*self._parts[index], self._end) if index >= 0 else {},
            )
        return self._open[1]


def _spelling(code: int) -> str:
    return _SPELLINGS.get(code) or f"P({code - PLACE})"


def _code(spelling: str) -> int:
    return _CODES[spelling] if spelling in _CODES else PLACE + int(spelling[2:-1])


def _refuse_scripted(text: str) -> None:
    if found := _SCRIPTED.search(text):
        raise _damage_at(found.start())


def _damage_at(position: int) -> ValueError:
    return ValueError(f"the inputs are damaged at character {position + 1}")
