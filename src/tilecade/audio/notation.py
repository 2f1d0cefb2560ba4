"""The parser of the text that effects and tunes are written in.

`GAME.effects` holds a section for each effect, and `NAME.tune` holds one tune:

    # A comment starts at a # that begins a word.
    step 110                                    # milliseconds a step, from here on
    bar 8                                       # steps a bar, if bar lines are used
    voice lead square25 volume=12 sustain=50
    voice drum noise decay=40 sustain=0
    phrase beat C5:2 C7:2

    [verse]                                     # a section, whose voices sound together
    lead: C5 E5 G5:2 .:2 F#5>Bb5:2 |
    lead: C6:8 |                                # the same voice again carries on
    drum: beat*2 | beat*2 |

    order verse verse                           # tunes only: the sections of the loop

    C4 F#5 Bb3    a note of one step; C4 is middle C
    C4>G4         a slide
    .             a rest
    C4:3  .:3     three steps long
    beat          a phrase: notes that were given a name
    beat*4 C4*4   four times over
    |             a bar line: the notes before it on its line must fill whole bars

A voice's wave is square50, square25 or square12 (the duty, in percent), triangle or noise.
The pitch of noise is its brightness. The settings are whole numbers:

    volume   10   the peak, in percent of full scale; a section's voices share 100
    attack    3   milliseconds to reach the peak
    decay   100   milliseconds in which the level falls most of the way to `sustain`
    sustain 100   percent of the peak
    release  10   milliseconds of fading, within the note's own length
    vibrato   0   depth in cents; it grows as a note is held

In a tune, the voices of a section are equally long, and one that is left out rests.
"""

import re
from dataclasses import dataclass, field

from tilecade.audio.score import WAVES, Note, Part, Rest, Section, Voice

SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
ACCIDENTALS = {"": 0, "#": 1, "b": -1}
# No attack or release is instant, as that would click.
SETTING_RANGES = {
    "volume": (1, 100),
    "attack": (1, 5000),
    "decay": (1, 5000),
    "sustain": (0, 100),
    "release": (1, 5000),
    "vibrato": (0, 200),
}
COMMENT = re.compile(r"(^|\s)#.*")
HEADING = re.compile(r"\[(\w+)\]")
PITCH = re.compile(r"([A-G])([#b]?)([0-8])")


class NotationError(Exception):
    """A mistake in a sound file. The message names the file and the line."""

    def __init__(self, source: str, line: int, problem: str) -> None:
        super().__init__(f"{source}, line {line}: {problem}")


def parse_effects(text: str, source: str) -> dict[str, Section]:
    """Return the effects by name. `source` is what errors call the text."""
    return _Parser(text, source, is_tune=False).sections


def parse_tune(text: str, source: str) -> list[Section]:
    """Return the sections in playing order. `source` is what errors call the text."""
    parser = _Parser(text, source, is_tune=True)
    if not parser.order:
        raise NotationError(source, len(text.splitlines()), "a tune needs an 'order' line")
    return [parser.sections[name] for name in parser.order]


@dataclass(slots=True)
class _Draft:
    line: int
    step_milliseconds: int
    notes: dict[str, list[Note | Rest]] = field(default_factory=dict)


class _Parser:
    """Its methods raise ValueError, and the constructor adds the place."""

    def __init__(self, text: str, source: str, *, is_tune: bool) -> None:
        self.sections: dict[str, Section] = {}
        self.order: list[str] = []
        self._is_tune = is_tune
        self._step_milliseconds: int | None = None
        self._bar_steps: int | None = None
        self._voices: dict[str, Voice] = {}
        self._phrases: dict[str, list[Note | Rest]] = {}
        self._drafts: dict[str, _Draft] = {}
        self._line = 0
        try:
            for line in text.splitlines():
                self._line += 1
                if words := COMMENT.sub("", line).split():
                    self._read(words)
            for name, draft in self._drafts.items():
                self._line = draft.line
                self.sections[name] = self._finish(draft)
        except ValueError as problem:
            raise NotationError(source, self._line, str(problem)) from None

    def _read(self, words: list[str]) -> None:
        match words:
            case [label, *tokens] if label.endswith(":"):
                self._extend_part(label[:-1], tokens)
            case [word] if heading := HEADING.fullmatch(word):
                self._start_section(heading[1])
            case ["step", milliseconds]:
                self._step_milliseconds = _number(milliseconds, "step", 1, 5000)
            case ["bar", steps]:
                self._bar_steps = _number(steps, "bar", 1, 256)
            case ["voice", name, wave, *settings]:
                _require_new(name, name in self._voices)
                self._voices[name] = _voice(wave, settings)
            case ["phrase", name, *tokens] if tokens:
                _require_new(name, name in self._phrases)
                self._phrases[name] = self._notes(tokens)
            case ["order", *names] if self._is_tune:
                for name in names:
                    if name not in self._drafts:
                        raise ValueError(f"there is no section {name!r} above")
                self.order += names
            case _:
                raise ValueError(f"cannot read {' '.join(words)!r}")

    def _start_section(self, name: str) -> None:
        _require_new(name, name in self._drafts)
        if self._step_milliseconds is None:
            raise ValueError("a 'step' line must come before the first section")
        self._drafts[name] = _Draft(self._line, self._step_milliseconds)

    def _extend_part(self, voice: str, tokens: list[str]) -> None:
        if not self._drafts:
            raise ValueError("notes must be in a [section]")
        if voice not in self._voices:
            raise ValueError(f"there is no voice {voice!r} above")
        latest = next(reversed(self._drafts.values()))
        latest.notes.setdefault(voice, []).extend(self._notes(tokens))

    def _notes(self, tokens: list[str]) -> list[Note | Rest]:
        notes: list[Note | Rest] = []
        for token in tokens:
            if token == "|":
                self._check_bar(sum(note.steps for note in notes))
                continue
            word, star, times = token.partition("*")
            once = self._phrases.get(word) or [_note(word)]
            notes += once * (_number(times, "a repeat", 1, 256) if star else 1)
        if not notes:
            raise ValueError("the line has no notes")
        return notes

    def _check_bar(self, steps: int) -> None:
        if self._bar_steps is None:
            raise ValueError("a 'bar' line must come before the first bar line")
        if steps % self._bar_steps:
            raise ValueError(f"a bar line after {steps} steps, but a bar has {self._bar_steps}")

    def _finish(self, draft: _Draft) -> Section:
        parts = {name: Part(self._voices[name], tuple(draft.notes[name])) for name in draft.notes}
        if not parts:
            raise ValueError("the section has no notes")
        if (volume := sum(part.voice.volume for part in parts.values())) > 100:
            raise ValueError(f"the volumes add up to {volume}; more than 100 would clip")
        if self._is_tune and len({part.steps for part in parts.values()}) > 1:
            lengths = ", ".join(f"{name} has {part.steps} steps" for name, part in parts.items())
            raise ValueError(f"the voices differ in length: {lengths}")
        return Section(draft.step_milliseconds, tuple(parts.values()))


def _require_new(name: str, taken: bool) -> None:
    if taken:
        raise ValueError(f"{name!r} is defined twice")


def _voice(wave: str, settings: list[str]) -> Voice:
    if wave not in WAVES:
        raise ValueError(f"{wave!r} is not one of the waves: {', '.join(WAVES)}")
    values = {}
    for setting in settings:
        key, _, value = setting.partition("=")
        if key not in SETTING_RANGES:
            raise ValueError(f"{key!r} is not one of the settings: {', '.join(SETTING_RANGES)}")
        values[key] = _number(value, key, *SETTING_RANGES[key])
    return Voice(wave, **values)


def _note(word: str) -> Note | Rest:
    pitches, colon, length = word.partition(":")
    steps = _number(length, "a length", 1, 256) if colon else 1
    if pitches == ".":
        return Rest(steps)
    start, slide, end = pitches.partition(">")
    return Note(_pitch(start), _pitch(end if slide else start), steps)


def _pitch(word: str) -> int:
    if (found := PITCH.fullmatch(word)) is None:
        raise ValueError(f"{word!r} is neither a note nor a phrase")
    letter, accidental, octave = found.groups()
    return 12 * (int(octave) + 1) + SEMITONES[letter] + ACCIDENTALS[accidental]


def _number(word: str, what: str, least: int, most: int) -> int:
    if not (word.isdecimal() and least <= int(word) <= most):
        raise ValueError(f"{what} must be a whole number from {least} to {most}, not {word!r}")
    return int(word)
