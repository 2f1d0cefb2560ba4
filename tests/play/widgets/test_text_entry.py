import pytest

from tests.support.player import Player
from tilecade.play.editor.pages.text_box import TextBox
from tilecade.play.widgets.text_entry import NameEntry, TextEntry
from tilecade.ui.events import Interrupted

ENTRIES = {
    "line": lambda app, text: TextEntry(app, "", "", "Label", print, text),
    "box": lambda app, text: TextBox(app.screen, "", "", text, print),
    "name": lambda app, text: NameEntry(app, "", "", "Name", print, text),
}
either = pytest.mark.parametrize("kind", ["line", "box"])


def opened(kind, text=""):
    return Player(lambda app: ENTRIES[kind](app, text))


def typed(player):
    return player.rows[2][1]


@either
def test_typing_goes_in_at_the_cursor(kind):
    player = opened(kind, "Aa!")
    player.tap("left", "delete", "left")
    player.type("d")
    assert (typed(player), player.view.page.rows[2].cursor) == ("Ada", 2)


@either
def test_a_pad_spells(kind):
    player = opened(kind)
    player.tap("pad_right", "pad_up", "pad_right", "pad_right", "pad_left", pad=0)
    assert typed(player) == "BA"


@either
def test_a_paste_that_is_too_long_is_refused_and_not_cut(kind):
    player = opened(kind, "kept")
    player.type("x" * 1001)
    assert (typed(player), player.view.notice) == ("kept", "That would be over 1000 characters.")


@either
def test_a_held_key_repeats_until_focus_is_lost(kind):
    player = opened(kind, "x" * 40)
    player.tap("end")
    player.hold("backspace")
    player.wait(30)
    left = typed(player)
    player.app.handle(Interrupted())
    player.wait(30)
    assert typed(player) == left and 0 < len(left) < 39


@either
@pytest.mark.parametrize(("held", "expected"), [(["lctrl"], "ą"), (["lctrl", "ralt"], "oldą")])
def test_control_a_selects_all_but_altgr_a_does_not(kind, held, expected):
    player = opened(kind, "old")
    player.tap("end")
    for key in (*held, "a"):
        player.hold(key)
    player.type("ą")
    assert typed(player) == expected


def test_typing_into_a_full_name_does_not_push_its_end_out():
    player = opened("name", "Wolfeschlege")
    player.tap("home")
    player.type("x")
    assert typed(player) == "Wolfeschlege"
