from pathlib import Path

import pytest

from tilecade.store.settings import options
from tilecade.store.settings.kinds import Choice, Name
from tilecade.store.settings.options import ARR, DAS, DAS_CUT, GHOST, INFINITE, SOFT_DROP
from tilecade.ui.key_names import KEYS, PAD_BUTTONS, find_key, find_pad_button


def walk(option, value, direction):
    seen = [value]
    while (value := option.stepped(value, direction)) != seen[-1]:
        seen.append(value)
    return seen


def test_every_default_is_a_value_the_file_can_hold():
    for option in options.ALL:
        assert option.parse(option.stored(option.default)) == option.default


def test_the_reference_lists_every_setting():
    page = (Path(__file__).parents[3] / "docs/settings.md").read_text(encoding="utf-8")
    assert [option.key for option in options.ALL if f"`{option.key}`" not in page] == []


@pytest.mark.parametrize("option", [DAS, ARR, DAS_CUT])
def test_times_step_through_the_usual_values_and_back(option):
    up = walk(option, 0, 1)
    assert {0, 17, 33, 100, 167, option.high} <= set(up)
    assert walk(option, option.high, -1) == up[::-1]


def test_a_typed_value_between_steps_moves_to_its_neighbours():
    assert (DAS.stepped(142, -1), DAS.stepped(142, 1)) == (140, 145)


def test_infinite_soft_drop_comes_after_the_highest_factor():
    assert walk(SOFT_DROP, 1, 1) == [*range(1, 41), INFINITE]
    assert walk(SOFT_DROP, INFINITE, -1) == [INFINITE, *range(40, 0, -1)]


def test_values_are_shown_in_words_and_units():
    assert (DAS.show(167), GHOST.show(True), GHOST.show(False)) == ("167 ms", "on", "off")
    assert (SOFT_DROP.show(20), SOFT_DROP.show(INFINITE)) == ("20x", "infinite")


def test_switches_and_choices_wrap():
    rules = Choice("chips", "rules", "Rules", "", "ms", ("ms", "lynx"))
    assert walk(options.PREVIEWS, 4, 1) == [4, 5]
    assert [rules.stepped("lynx", 1), rules.stepped("ms", -1)] == ["ms", "lynx"]
    assert (GHOST.stepped(True, 1), GHOST.stepped(False, -1)) == (False, True)


def test_a_choice_is_one_of_its_words_in_any_case():
    rules = Choice("chips", "rules", "Rules", "", "ms", ("ms", "lynx"))
    assert rules.parse("Lynx") == "lynx"
    with pytest.raises(ValueError, match="ms or lynx"):
        rules.parse("steam")


def test_a_name_is_printable_text():
    name = Name("network", "name", "Name", "", "")
    assert name.parse(" Zoë ") == "Zoë"
    with pytest.raises(ValueError, match="one line"):
        name.parse("\x1b[2J")


def test_every_key_and_button_answers_to_its_own_name():
    assert [key for key in KEYS if find_key(key) != key] == []
    assert [button for button in PAD_BUTTONS if find_pad_button(button) != button] == []


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("Left Shift", "lshift"),
        ("right_control", "rctrl"),
        ("Return", "enter"),
        ("/", "slash"),
        ("-", "minus"),
        ("Num 4", "kp4"),
        ("Numpad -", "kpminus"),
        ("Left Arrow", "left"),
        ("Left Bracket", "leftbracket"),
        ("Page Up", "pageup"),
        ("", None),
        ("pad_a", None),
    ],
)
def test_keys_answer_to_everyday_names(typed, key):
    assert find_key(typed) == key
