from array import array
from itertools import pairwise

import pytest

from tilecade.audio.notation import parse_effects
from tilecade.audio.score import WAVES
from tilecade.audio.synth import FULL_SCALE, SAMPLE_RATE, render

TONES = [wave for wave in WAVES if wave != "noise"]


def sound(voice, notes, transpose=0, more=""):
    text = f"step 125\nvoice a {voice}\n[one]\na: {notes}\n{more}"
    return array("h", b"".join(render(parse_effects(text, "test").values(), transpose)))


def hertz(samples):
    rises = [index for index, (a, b) in enumerate(pairwise(samples)) if a < 0 <= b]
    return (len(rises) - 1) * SAMPLE_RATE / (rises[-1] - rises[0])


def middle(samples):
    return samples[500:-500]


def peak(samples):
    return max(map(abs, samples))


@pytest.mark.parametrize("wave", TONES)
@pytest.mark.parametrize(("note", "expected"), [("A2", 110), ("A4", 440), ("C6", 1046.5)])
def test_a_note_is_in_tune(wave, note, expected):
    assert hertz(middle(sound(wave, f"{note}:4"))) == pytest.approx(expected, rel=0.001)


@pytest.mark.parametrize(("semitones", "expected"), [(1, 466.16), (7, 659.26), (12, 880)])
def test_transposing_raises_the_pitch_and_keeps_the_length(semitones, expected):
    samples = sound("triangle", "A4:4", semitones)
    assert hertz(middle(samples)) == pytest.approx(expected, rel=0.001)
    assert len(samples) == SAMPLE_RATE // 2


def test_a_slide_goes_from_one_pitch_to_the_other():
    samples = sound("triangle", "A4>A5:16")
    assert hertz(samples[200:1000]) == pytest.approx(440, rel=0.02)
    assert hertz(samples[-1000:-200]) == pytest.approx(880, rel=0.02)


def test_vibrato_swings_by_its_depth():
    samples = middle(sound("triangle vibrato=100", "A5:8"))
    pitches = [hertz(samples[start : start + 500]) for start in range(0, 22_000, 250)]
    assert (min(pitches), max(pitches)) == pytest.approx((830.6, 932.3), rel=0.01)


def test_a_rest_is_silent_and_a_repeated_note_is_the_same():
    samples = sound("square50", "A4 . A4")
    step = SAMPLE_RATE // 8
    assert peak(samples[:step]) > 0
    assert peak(samples[step : 2 * step]) == 0
    assert samples[2 * step :] == samples[:step]


@pytest.mark.parametrize(("wave", "duty"), [("square50", 50), ("square25", 25), ("square12", 12.5)])
def test_a_square_is_high_for_its_duty(wave, duty):
    samples = middle(sound(wave, "A2:8"))
    assert 100 * sum(sample > 0 for sample in samples) / len(samples) == pytest.approx(duty, abs=2)


def test_higher_noise_is_brighter():
    assert hertz(sound("noise", "C7:2")) > 3 * hertz(sound("noise", "C5:2"))


def test_the_level_rises_to_the_volume_and_falls_to_the_sustain():
    samples = sound("square50 volume=80 decay=100 sustain=25", "A4:8")
    assert peak(samples) == pytest.approx(0.8 * FULL_SCALE, rel=0.03)
    assert peak(samples[-2000:]) == pytest.approx(0.2 * FULL_SCALE, rel=0.01)


@pytest.mark.parametrize("wave", WAVES)
def test_a_note_at_full_volume_starts_and_ends_without_a_click(wave):
    samples = sound(f"{wave} volume=100", "A4")
    assert peak(samples) > 0.8 * FULL_SCALE
    assert peak([samples[0], samples[-1]]) < 0.01 * FULL_SCALE


def test_voices_add_up_exactly_and_the_longest_sets_the_length():
    long = sound("square50 volume=50", "A4:2")
    short = sound("noise volume=50", "C6 .")
    both = sound("square50 volume=50", "A4:2", more="voice b noise volume=50\nb: C6")
    assert list(both) == [a + b for a, b in zip(long, short, strict=True)]
