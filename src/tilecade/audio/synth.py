"""Turns sections into samples: mono, signed, 16 bits, in the machine's byte order.

Samples come in small chunks, so that whoever asks for them can give way to the game in between.
"""

import math
import sys
from array import array
from collections.abc import Iterable, Iterator

from tilecade.audio import waves
from tilecade.audio.score import Note, Part, Rest, Section, Voice

SAMPLE_RATE = 24_000
SAMPLE_BYTES = 2
SAMPLES_A_MILLISECOND = SAMPLE_RATE // 1000
FULL_SCALE = 32_767
# Pitch is steady within a block, and the level moves in a straight line.
BLOCK_MILLISECONDS = 2
CHUNK_MILLISECONDS = 40
VIBRATO_HERTZ = 5.5
VIBRATO_ONSET_MILLISECONDS = 400

CHUNK_BYTES = CHUNK_MILLISECONDS * SAMPLES_A_MILLISECOND * SAMPLE_BYTES
SIGN_BITS = int.from_bytes(array("H", [0x8000]) * (CHUNK_BYTES // SAMPLE_BYTES), sys.byteorder)
OTHER_BITS = SIGN_BITS - (SIGN_BITS >> 15)

_Recordings = dict[tuple[Voice, Note, int], bytes]


def render(sections: Iterable[Section], transpose: int = 0) -> Iterator[bytes]:
    """Yield the sections' samples, `transpose` semitones up. Each distinct note is made once."""
    recordings: _Recordings = {}
    for section in sections:
        step = section.step_milliseconds
        streams = [_even_chunks(_play(part, step, transpose, recordings)) for part in section.parts]
        size = _size(section.steps * step)
        for start in range(0, size, CHUNK_BYTES):
            yield _mix(next(stream) for stream in streams)[: size - start]


def _size(milliseconds: int) -> int:
    return milliseconds * SAMPLES_A_MILLISECOND * SAMPLE_BYTES


def _mix(chunks: Iterable[bytes]) -> bytes:
    """Add whole chunks as huge integers, which is far quicker than a sample at a time.

    The sign bits are added apart, so that no carry passes from a sample to its neighbour.
    """
    total = 0
    for chunk in chunks:
        other = int.from_bytes(chunk, sys.byteorder)
        total = ((total & OTHER_BITS) + (other & OTHER_BITS)) ^ ((total ^ other) & SIGN_BITS)
    return total.to_bytes(CHUNK_BYTES, sys.byteorder)


def _even_chunks(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Recut the pieces into whole chunks, and follow them with endless silence."""
    pending = bytearray()
    while True:
        while len(pending) < CHUNK_BYTES:
            pending += next(pieces, None) or bytes(CHUNK_BYTES)
        yield bytes(pending[:CHUNK_BYTES])
        del pending[:CHUNK_BYTES]


def _play(part: Part, step: int, transpose: int, recordings: _Recordings) -> Iterator[bytes]:
    for note in part.notes:
        milliseconds = note.steps * step
        if isinstance(note, Rest):
            yield bytes(_size(milliseconds))
        elif (key := (part.voice, note, milliseconds)) in recordings:
            yield recordings[key]
        else:
            blocks = []
            for block in _sound(part.voice, note, milliseconds, transpose):
                blocks.append(block)
                # Recorded before the last block is handed on, as the caller may stop there.
                if len(blocks) * BLOCK_MILLISECONDS >= milliseconds:
                    recordings[key] = b"".join(blocks)
                yield block


def _sound(voice: Voice, note: Note, milliseconds: int, transpose: int) -> Iterator[bytes]:
    values, cycle_size = waves.table(voice.wave, max(note.pitch, note.end_pitch) + transpose)
    wrap = len(values) - 1
    phase = level = 0.0
    for start in range(0, milliseconds, BLOCK_MILLISECONDS):
        end = min(start + BLOCK_MILLISECONDS, milliseconds)
        count = (end - start) * SAMPLES_A_MILLISECOND
        pitch = _pitch(voice, note, (start + end) / 2, milliseconds) + transpose
        stride = waves.frequency(pitch) * cycle_size / SAMPLE_RATE
        slope = (_level(voice, end, milliseconds) - level) / count
        samples = [
            math.trunc(values[math.trunc(phase + stride * n) & wrap] * (level + slope * n))
            for n in range(count)
        ]
        yield array("h", samples).tobytes()
        phase += stride * count
        level += slope * count


def _pitch(voice: Voice, note: Note, time: float, length: int) -> float:
    depth = voice.vibrato / 100 * min(1, time / VIBRATO_ONSET_MILLISECONDS)
    wobble = depth * math.sin(math.tau * VIBRATO_HERTZ * time / 1000)
    return note.pitch + (note.end_pitch - note.pitch) * time / length + wobble


def _level(voice: Voice, time: int, length: int) -> float:
    sustain = voice.sustain / 100
    held = sustain + (1 - sustain) * math.exp(-2 * max(0, time - voice.attack) / voice.decay)
    faded = min(1, time / voice.attack, (length - time) / voice.release)
    return FULL_SCALE * voice.volume / 100 * held * faded
