import pytest

from tilecade.audio.notation import NotationError, parse_effects, parse_tune
from tilecade.audio.score import Note, Part, Rest, Section, Voice

HEAD = "step 100\nbar 4\nvoice a triangle\nvoice b noise volume=95\n[one]\n"


def notes(lines):
    return parse_effects(HEAD + lines, "test")["one"].parts[0].notes


def test_notes_slides_and_rests_have_pitches_and_lengths():
    assert notes("a: A4 F#4:2 Bb3>C4:3 . .:2  # a remark") == (
        Note(69, 69, 1),
        Note(66, 66, 2),
        Note(58, 60, 3),
        Rest(1),
        Rest(2),
    )


def test_phrases_repeats_and_further_lines_mean_the_notes_written_out():
    short = "phrase up C4 D4\nphrase twice up*2\na: twice |\na: E4*2"
    assert notes(short) == notes("a: C4 D4 C4 D4 E4 E4")


def test_a_tune_is_its_sections_in_order_each_at_its_own_speed():
    text = "voice a noise decay=7\nstep 9\n[x]\na: C4\nstep 5\n[y]\na: .\norder y x y"
    voice = Voice("noise", decay=7)
    x = Section(9, (Part(voice, (Note(60, 60, 1),)),))
    y = Section(5, (Part(voice, (Rest(1),)),))
    assert parse_tune(text, "test") == [y, x, y]


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("a: H4", "'H4' is neither a note nor a phrase"),
        ("a: C4>", "'' is neither a note nor a phrase"),
        ("a: C4:0", "a length must be a whole number from 1 to 256, not '0'"),
        ("a: C4*x", "a repeat must be"),
        ("a: C4:3 |", "a bar line after 3 steps, but a bar has 4"),
        ("a:", "the line has no notes"),
        ("c: C4", "there is no voice 'c'"),
        ("voice c sine", "'sine' is not one of the waves"),
        ("voice c noise loud=1", "'loud' is not one of the settings"),
        ("voice c noise attack=0", "attack must be"),
        ("voice a noise", "'a' is defined twice"),
        ("[one]", "'one' is defined twice"),
        ("[two]", "the section has no notes"),
        ("[two]\na: C4\nb: C4", "the volumes add up to 105"),
        ("[two]\na: C4\nvoice c noise\nc: C4:2", "a has 1 steps, c has 2 steps"),
        ("order two", "there is no section 'two'"),
        ("tempo 120", "cannot read 'tempo 120'"),
        ("# the end", "a tune needs an 'order' line"),
    ],
)
def test_a_mistake_names_its_line(line, problem):
    with pytest.raises(NotationError, match=rf"^x\.tune, line 7: .*{problem}"):
        parse_tune(f"{HEAD}a: C4\n{line}", "x.tune")


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("[one]", "a 'step' line must come"),
        ("a: C4", "notes must be in a"),
        ("phrase p C4 |", "a 'bar' line must come"),
    ],
)
def test_a_line_that_comes_too_early_says_what_it_needs(line, problem):
    with pytest.raises(NotationError, match=f"line 2: {problem}"):
        parse_effects(f"voice a noise\n{line}", "test")
