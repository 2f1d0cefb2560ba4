import pytest

from tests.support.player import Player
from tilecade.play.widgets.text_entry import NameEntry
from tilecade.store.settings import options
from tilecade.store.settings.file import Settings
from tilecade.store.settings.options import BLOCKS_KEYS
from tilecade.ui.events import Dropped, Point


def test_handling_is_saved_and_reaches_the_game():
    player = Player()
    player.choose("Settings", "Handling", "Use the fast preset")
    assert player.view.page.aside.piece
    player.tap("escape")
    again = Player()
    again.choose("Blocks", "Start")
    handling = again.app.screen.recording.match.games[0].handling
    assert (handling.das, handling.arr, handling.soft_drop, handling.das_cut) == (100, 0, 0, 17)


def test_a_held_key_and_the_mouse_change_a_value():
    player = Player()
    player.choose("Settings", "Look and sound")
    player.select("Effects volume")
    player.hold("left")
    player.wait(200)
    player.release("left")
    player.app.handle(Point(player.view.page.selected, clicked=True, step=1))
    assert player.ears.volumes[0] == 5


def test_binding_a_key_takes_it_from_its_old_action():
    player = Player()
    player.choose("Settings", "Keys", "Hold")
    player.tap("x", "tab", "lshift", "escape")
    saved, solo = Settings.load(), BLOCKS_KEYS["solo"]
    assert (saved.get(solo["hold"]), saved.get(solo["rotate"])) == (("x", "lshift"), ("up",))
    assert player.view.notice == "X is no longer rotate."


def test_a_broken_settings_file_is_named_and_not_overwritten(home):
    home.mkdir()
    typed = "[handling]\narr = 10\ndas = = =\n"
    (home / "settings.toml").write_text(typed)
    player = Player()
    assert "line 3" in player.view.notice and player.app.settings.get(options.ARR) == 10
    player.tap("f11")
    assert player.view.display.full_screen and (home / "settings.toml").read_text() == typed


def test_a_name_can_be_spelled_with_a_pad():
    names = []
    player = Player(lambda app: NameEntry(app, "", "", "", names.append, "Al"))
    player.tap("pad_left", "pad_up", "pad_right", "pad_right", "pad_up", "pad_a", pad=0)
    assert names == ["BAB"]


@pytest.mark.parametrize("name", ["caf\udce9.bmp", "two\nlines.bmp"])
def test_a_tileset_whose_path_could_not_be_read_back_is_refused(name):
    player = Player()
    player.choose("Settings", "Chips")
    player.app.handle(Dropped(name))
    assert "cannot hold" in player.view.notice
    player.tap("escape")
    assert Settings.load().get(options.TILESET) == ""
