from array import array
from functools import cache
from itertools import zip_longest

import pytest

from tilecade.audio import library
from tilecade.audio.synth import FULL_SCALE, SAMPLE_RATE, render

NEEDED = {
    "menu": "move choose back change refuse pause record",
    "blocks": """count go shift turn spin soft_drop hard_drop lock hold clear1 clear2 clear3 clear4
        spin_clear combo back_to_back perfect level_up attack warning rise undo win lose""",
    "chips": """bump chip item door socket thief teleport button push dig wall trap skate force
        splash bomb puff win die time_out tick""",
}


@cache
def effect(name):
    return array("h", b"".join(render([library.effect(name)])))


@cache
def tune(name):
    return array("h", b"".join(render(library.tune(name))))


def peak(samples):
    return max(max(samples), -min(samples)) / FULL_SCALE


def test_every_event_has_an_effect():
    needed = {f"{game}.{name}" for game, names in NEEDED.items() for name in names.split()}
    assert needed <= set(library.effect_names())


@pytest.mark.parametrize("name", library.effect_names())
def test_an_effect_is_audible_and_leaves_headroom_and_does_not_click(name):
    samples = effect(name)
    assert 0.05 < peak(samples) < 0.3
    assert peak([samples[0], samples[-1]]) < 0.002


def test_no_two_effects_are_alike():
    names = library.effect_names()
    assert len({effect(name).tobytes() for name in names}) == len(names)


@pytest.mark.parametrize("name", ["shift", "turn", "soft_drop", "lock"])
def test_frequent_effects_are_short_and_soft(name):
    samples = effect(f"blocks.{name}")
    assert len(samples) / SAMPLE_RATE < 0.06
    assert peak(samples) < 0.12


@pytest.mark.parametrize(
    "name", ["bump", "skate", "force", "button", "push", "splash", "bomb", "puff"]
)
def test_what_can_happen_at_every_step_is_soft_and_over_before_the_next(name):
    samples = effect(f"chips.{name}")
    assert len(samples) / SAMPLE_RATE < 0.2
    assert peak(samples) < 0.17


def test_the_busiest_moment_does_not_clip_even_over_the_loudest_music():
    names = [
        "hard_drop",
        "lock",
        "clear4",
        "combo",
        "back_to_back",
        "perfect",
        "level_up",
        "attack",
    ]
    together = zip_longest(*(effect(f"blocks.{name}") for name in names), fillvalue=0)
    assert peak([sum(samples) for samples in together]) + peak(tune("blocks")) < 1


@pytest.mark.parametrize("name", library.tune_names())
def test_a_tunes_voices_keep_together_and_its_ends_meet(name):
    for section in library.tune(name):
        assert {part.steps for part in section.parts} == {section.steps}
    assert peak([tune(name)[0], tune(name)[-1]]) < 0.002


@pytest.mark.parametrize("game", ["blocks", "chips"])
def test_each_games_tune_is_long_and_has_several_sections(game):
    assert 60 <= len(tune(game)) / SAMPLE_RATE <= 90
    assert len(set(library.tune(game))) >= 4
