"""One seat's inputs by frame, and their text form in replays and on the network."""

import re

from tilecade.blocks.engine import controls

Track = dict[int, tuple[int, ...]]  # in order of frame

MOST_ROWS_AN_ATTACK = 20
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
    "Q": controls.GIVE_UP,
    "W": controls.SURVIVE,
    "X": controls.CUT_OFF,
    **{f"({rows})": controls.GARBAGE + rows for rows in range(1, MOST_ROWS_AN_ATTACK + 1)},
}
_SPELLINGS = {code: spelling for spelling, code in _CODES.items()}
_INPUT = re.compile("|".join(map(re.escape, _CODES)))
_FRAME_OF_INPUTS = re.compile(f"([0-9]{{1,8}})((?:{_INPUT.pattern})++)")


def track_to_text(track: Track, start: int = 0) -> str:
    parts = []
    previous = start
    for frame, codes in track.items():
        parts.append(f"{frame - previous}{''.join(_SPELLINGS[code] for code in codes)}")
        previous = frame
    return "".join(parts)


def track_from_text(text: str, start: int, end: int) -> Track:
    """Read the inputs of the frames from `start` until `end`, or raise ValueError."""
    track: Track = {}
    frame, position = start, 0
    while position < len(text):
        found = _FRAME_OF_INPUTS.match(text, position)
        if found is None or (frame := frame + int(found[1])) in track or frame >= end:
            raise ValueError(f"the inputs are damaged at character {position + 1}")
        track[frame] = tuple(_CODES[spelling] for spelling in _INPUT.findall(found[2]))
        position = found.end()
    return track
