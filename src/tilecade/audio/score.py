"""Sounds as the notation describes them, before they are samples."""

from dataclasses import dataclass

SQUARE_DUTIES = {"square50": 0.5, "square25": 0.25, "square12": 0.125}
WAVES = (*SQUARE_DUTIES, "triangle", "noise")


@dataclass(frozen=True, slots=True)
class Voice:
    """An instrument. The notation's comment gives the units."""

    wave: str
    volume: int = 10
    attack: int = 3
    decay: int = 100
    sustain: int = 100
    release: int = 10
    vibrato: int = 0


@dataclass(frozen=True, slots=True)
class Note:
    """A pitch in MIDI numbers (69 is 440 Hz), which slides if it ends on another."""

    pitch: int
    end_pitch: int
    steps: int


@dataclass(frozen=True, slots=True)
class Rest:
    steps: int


@dataclass(frozen=True, slots=True)
class Part:
    """What one voice plays in a section."""

    voice: Voice
    notes: tuple[Note | Rest, ...]

    @property
    def steps(self) -> int:
        return sum(note.steps for note in self.notes)


@dataclass(frozen=True, slots=True)
class Section:
    """Parts that sound together: a whole effect, or a stretch of a tune."""

    step_milliseconds: int
    parts: tuple[Part, ...]

    @property
    def steps(self) -> int:
        return max(part.steps for part in self.parts)
