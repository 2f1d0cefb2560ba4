import pytest

from tests.support.player import Player
from tilecade.play.widgets.text_entry import NameEntry, PasswordEntry
from tilecade.ui.events import Edited
from tilecade.ui.key_names import KEYS
from tilecade.web import menus
from tilecade.web.keys import key_name
from tilecade.web.pacing import Pacer

# From the W3C's "UI Events KeyboardEvent code Values".
CODES = [
    *(f"Key{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    *(f"{kind}{digit}" for kind in ("Digit", "Numpad") for digit in range(10)),
    *(f"F{number}" for number in range(1, 13)),
    *(
        f"{key}{side}"
        for key in ("Shift", "Control", "Alt", "Bracket")
        for side in ("Left", "Right")
    ),
    *(f"Arrow{way}" for way in ("Left", "Right", "Up", "Down")),
    *(f"Numpad{key}" for key in ("Enter", "Add", "Subtract", "Multiply", "Divide", "Decimal")),
    *("Backquote", "Minus", "Equal", "Backslash", "Semicolon", "Quote", "Comma", "Period", "Slash"),
    *("Home", "End", "PageUp", "PageDown", "Insert", "Delete"),
    *("Space", "Enter", "Escape", "Tab", "Backspace", "CapsLock"),
]


def test_every_key_that_can_be_bound_has_one_code():
    assert sorted(map(key_name, CODES)) == sorted(KEYS)
    assert key_name("MetaLeft") is None


@pytest.mark.parametrize("rate", [8, 30, 59.94, 60, 90, 144])
def test_the_game_keeps_its_speed_at_any_rate_of_pictures(rate):
    pacer = Pacer()
    steps = sum(pacer.steps(frame / rate) for frame in range(int(10 * rate) + 1))
    assert steps == pytest.approx(601, abs=1)


def test_frames_that_come_unevenly_get_one_step_each():
    pacer = Pacer()
    assert {pacer.steps(frame / 60 + 0.002 * (frame % 3 - 1)) for frame in range(1, 200)} == {1}


def test_a_sleep_is_not_made_up_for():
    pacer = Pacer()
    assert [pacer.steps(now) for now in (0, 60, 60 + 1 / 60)] == [1, 1, 1]


def field_of(player):
    (group,) = menus.describe(player.view.page, ())["groups"]
    return group["rows"][-1]


def test_a_field_edited_whole_is_fitted_like_typed_text():
    names = []
    player = Player(lambda app: NameEntry(app, "Name", "", "Name", names.append, "Player"))
    player.app.handle(Edited("  Wolfeschlegelstein\x1b"))
    assert field_of(player)["cells"] == ("Name", "Wolfeschlege")
    player.tap("enter")
    assert names == ["Wolfeschlege"]


def test_a_password_is_starred_by_the_browser_and_not_for_it():
    player = Player(lambda app: PasswordEntry(app, "Password", "", "Password", print))
    player.app.handle(Edited("sesame"))
    assert (field_of(player)["cells"][1], field_of(player)["secret"]) == ("sesame", True)
    assert player.rows[-1][1] == "******"
