import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilecade.terminal.keyboard import Click, Keyboard, Request, Wheel
from tilecade.ui.events import Interrupted, Key, Quit, Text
from tilecade.ui.key_names import KEYS


def tap(name):
    return [Key(name, True, may_be_repeat=True), Key(name, False)]


def kitty():
    keyboard = Keyboard()
    assert keyboard.feed("\x1b[?31u", 0) == [Request.OFFER_OF_RELEASES]
    return keyboard


PLAIN = {
    "a": [*tap("a"), Text("a")],
    "A": [*tap("a"), Text("A")],
    "?": [*tap("slash"), Text("?")],
    " ": [*tap("space"), Text(" ")],
    "é": [Text("é")],
    "\r": tap("enter"),
    "\x7f": tap("backspace"),
    "\x1b[D": tap("left"),
    "\x1bOD": tap("left"),
    "\x1b[1;2A": tap("up"),
    "\x1b[6~": tap("pagedown"),
    "\x1b[24~": tap("f12"),
    "\x1b[[B": tap("f2"),
    "\x1bOt": tap("kp4"),
    "\x1b[O": [Interrupted()],
    "\x1b[I": [],
    "\x03": [Quit()],
    "\x1a": [Request.SUSPEND],
    "\x1b[200~q\x1b\n日\x1b[201~": [Text("q日")],
    "\x1bP1+r544e=666f6f74\x1b\\": [],
    "\x1bP>|XTerm(379)\x1b\\": [],
    "\x1b[12;1R": [],
    "\x1b[<0;120;5M": [Click(119, 4)],
    "\x1b[<0;120;5m": [],
    "\x1b[<2;1;1M": [],
    "\x1b[<65;1;1M": [Wheel(up=False)],
    "\x1b[M rz": [],
}


@pytest.mark.parametrize("sent", PLAIN)
def test_a_plain_terminal_gives_down_and_up_together(sent):
    assert Keyboard().feed(sent, 0) == PLAIN[sent]


def test_input_means_the_same_when_it_comes_a_character_at_a_time():
    keyboard = Keyboard()
    heard = [e for at, c in enumerate("".join(PLAIN)) for e in keyboard.feed(c, at / 60)]
    assert heard == [event for events in PLAIN.values() for event in events]


def test_escape_is_reported_within_four_frames():
    keyboard = Keyboard()
    assert keyboard.feed("\x1b", 0) == []
    assert keyboard.feed("", 4 / 60) == tap("escape")


def test_a_key_straight_after_escape_is_not_lost():
    assert Keyboard().feed("\x1b\x1b[A\x1b\r", 0) == [
        *(*tap("escape"), *tap("up"), *tap("escape"), *tap("enter"))
    ]


def test_a_slow_sequence_is_not_taken_for_escape():
    keyboard = Keyboard()
    assert keyboard.feed("\x1b[", 0) + keyboard.feed("", 0.5) == []
    assert keyboard.feed("C", 0.6) == tap("right")


@pytest.mark.parametrize(
    ("sent", "heard"),
    [
        ("\x1b[97;;97u", [Key("a", True), Text("a")]),
        ("\x1b[97;1:2;97u", [Text("a")]),
        ("\x1b[97;1:3u", [Key("a", False)]),
        ("\x1b[D\x1b[1;1:2D\x1b[1;1:3D", [Key("left", True), Key("left", False)]),
        ("\x1b[57441;2u", [Key("lshift", True)]),
        ("\x1b[57417u", [Key("kp4", True)]),
        ("\x1b[57403;129;52u", [Key("kp4", True), Text("4")]),
        ("\x1b[122::119;;122u", [Key("w", True), Text("z")]),  # AZERTY
        ("\x1b[27u", [Key("escape", True)]),
        ("\x1b[127;1:2u", [Key("backspace", False), Key("backspace", True)]),
        ("\x1b[99;5u", [Quit()]),
        ("\x1b[1089::99;5u", [Quit()]),  # Russian
    ],
)
def test_the_kitty_protocol_gives_presses_and_releases_by_position(sent, heard):
    assert kitty().feed(sent, 0) == heard


@given(st.lists(st.text("\x1b[OP0123456789;:?u~AM<\\+r", max_size=12) | st.text(max_size=3)))
def test_no_input_jams_the_keyboard_or_names_an_unknown_key(chunks):
    keyboard = Keyboard()
    heard = [event for chunk in chunks for event in keyboard.feed(chunk, 0)]
    heard += keyboard.feed("", 10)
    assert {event.name for event in heard if isinstance(event, Key)} <= KEYS
    assert keyboard.feed("\r", 10) == tap("enter")
