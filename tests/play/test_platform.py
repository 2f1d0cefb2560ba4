"""Screens offer only what their platform has."""

from tests.support.platform import Lan, memory_platform
from tests.support.player import Player


def labels(player):
    return [cells[0] for cells in player.rows if cells]


def test_without_a_server_there_is_no_host_item():
    full, bare = Player(), Player(start_server=None)
    full.choose("Blocks")
    bare.choose("Blocks")
    assert set(labels(full)) - set(labels(bare)) == {"Host"}


def test_without_discovery_a_game_is_joined_by_its_address():
    lan = Lan()
    player = Player(platform=memory_platform(lan), find_games=None)
    player.choose("Blocks", "Join")
    assert "Looking" not in player.words
    player.choose("Type an address")
    player.type("ws://test")
    player.tap("enter")
    for _ in range(60):
        lan.network.advance(1 / 60)
        player.wait(1)
    assert player.title == "Your name"


def test_without_downloads_a_url_is_not_offered_and_is_refused():
    player = Player(download=None)
    player.choose("Chips", "Add a pack")
    assert "a file or a zip" in player.words
    player.type("http://test/pack.dat")
    player.tap("enter")
    assert "nothing can be downloaded here" in player.view.notice


def test_a_download_goes_through_the_platform():
    asked = []
    player = Player(download=lambda url: (asked.append(url), ("pack.dat", b"rubbish"))[1])
    player.choose("Chips", "Add a pack")
    player.type("http://test/pack.dat")
    player.tap("enter")
    assert asked == ["http://test/pack.dat"]
