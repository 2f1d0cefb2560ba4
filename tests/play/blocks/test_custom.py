import pytest

from tests.support.player import Player
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.ui.events import Pads


@pytest.fixture
def player():
    player = Player()
    player.choose("Blocks", "Custom game")
    return player


def save(player, name):
    player.choose("Save")
    player.type(name)
    player.tap("enter")


def write_own(name, text):
    RULE_SETS.own_folder.mkdir(parents=True, exist_ok=True)
    (path := RULE_SETS.own_folder / name).write_text(text)
    return path


def test_changes_show_in_the_sample_and_are_played_at_once(player):
    player.set("Width", "6")
    player.set("Hold", "off")
    player.until(lambda: any(map(any, player.view.page.aside.rows)))
    assert (player.view.page.aside.width, player.view.page.aside.hold) == (6, None)
    player.choose("Play")
    [board] = player.view.game.boards
    assert (board.width, board.hold) == (6, None)
    assert not RULE_SETS.own_folder.exists()


def test_the_file_has_only_what_differs_and_is_then_in_the_menu(player):
    player.set("Lock delay", "60 frames")
    player.set("Start from", "master")
    player.set("Width", "12")
    player.set("Previews", "3")
    player.set("Previews", "1")
    save(player, "Wide One")
    assert (RULE_SETS.own_folder / "wide one.toml").read_text() == (
        'version = 1\nlike = "master"\nwidth = 12\n\n[delays]\nlock = "60 frames"\n'
    )
    player.tap("escape")
    assert ("Rules", "wide one") in player.rows
    player.set("Rules", "modern")
    player.set("Rules", "wide one")


def test_every_value_of_every_row_makes_rules_that_load(player):
    player.set("Start from", "master")
    for label, *_ in player.rows[5:]:
        player.select(label)
        seen = []
        while (row := player.rows[player.view.page.selected]) not in seen:
            seen.append(row)
            player.hold("right")
            player.release("right")
        assert len(seen) > 1
    assert not player.view.notice
    assert not any(row.marked for row in player.view.page.rows)


def test_another_file_of_that_name_is_kept(player):
    path = write_own("Mine.toml", "width = 5\n")
    save(player, "mine")
    assert path.with_name("Mine.toml.kept-1").read_text() == "width = 5\n"
    assert RULE_SETS.find("mine").width == 10
    assert "kept as Mine.toml.kept-1" in player.view.notice


def test_saving_over_the_start_changes_its_keys_and_keeps_its_comments():
    path = write_own("mine.toml", '# Narrow.\nlike = "retro"\nWidth = 5\n')
    player = Player()
    player.choose("Blocks", "Custom game")
    player.set("Start from", "mine")
    player.set("Width", "7")
    player.set("Look", "league")
    player.choose("Save")
    player.tap("enter")
    assert path.read_text() == '# Narrow.\nlike = "retro"\nWidth = 7\n\n[look]\nstyle = "league"\n'


@pytest.mark.parametrize(("name", "cause"), [("Retro", "built-in"), ("../up", "only letters")])
def test_a_bad_name_is_refused_and_can_be_changed(player, name, cause):
    save(player, name)
    assert cause in player.view.notice
    assert player.title == "Save the rules"
    assert not RULE_SETS.own_folder.exists()


def test_a_pad_changes_and_saves(player):
    player.app.handle(Pads(1))
    player.select("Width")
    player.tap("pad_left", *["pad_up"] * 2, "pad_a", "pad_a", pad=0)
    assert RULE_SETS.find("mine").width == 9
