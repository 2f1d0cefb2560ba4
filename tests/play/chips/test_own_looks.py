"""A pack's own things on the screen, in both faces."""

from dataclasses import replace

import pygame
import pytest

from tests.pixels.chips.test_bitmaps import loaded, numbered_sheet
from tests.pixels.chips.test_painter import shown
from tests.play.chips.test_screens import browsing, steps, ticks
from tests.support.crowded_packs import CROWDS, crowd
from tests.support.own_things import pack_text
from tests.terminal.test_drawing import sent, text
from tilecade import chips
from tilecade.chips import Ruleset, Tile
from tilecade.chips.definitions.catalogue import codes_of, read_definitions
from tilecade.chips.definitions.thing import Kind
from tilecade.paths import config_dir
from tilecade.pixels.chips.builtin import builtin_tileset, tileset_for
from tilecade.play.chips.pack_level import open_level
from tilecade.store.settings import options
from tilecade.store.settings.file import Settings
from tilecade.terminal.chips.art import TileSize
from tilecade.terminal.chips.drawings import drawings_of
from tilecade.terminal.escapes import Depth
from tilecade.ui.views.map import Pose

THINGS = """
[item.amulet]
about = "It \\u001b[31m glows."
counted = true
[tile.pit]
about = "A secret."
art.disguise = "floor"
[creature.robot]
kind = "player"
"""
LEGEND = {1: "amulet", 2: "pit", 3: "robot"}


def playing(picture, definitions=THINGS, legend=LEGEND):
    pack = chips.decode_text(pack_text(definitions, picture, legend).encode())
    player = browsing(pack, Ruleset.LYNX)
    open_level(player.playthrough, 0)
    return player


def pixels(view):
    return pygame.image.tobytes(shown(view), "RGB")


def holding(view, items):
    return replace(view, game=replace(view.game, status=replace(view.game.status, own_items=items)))


def test_a_new_item_shows_in_both_inventories():
    player = playing("@11.")
    steps(player, "right", "right")
    view = player.view
    assert "amulet×2" in text(view)
    ((amulet, _),) = view.game.status.own_items
    assert (
        len({pixels(each) for each in (view, holding(view, ()), holding(view, ((amulet, 1),)))})
        == 3
    )


@pytest.mark.parametrize("whole_map", [False, True])
def test_the_inventory_counts_the_items_that_it_has_no_room_for(whole_map):
    view = playing("@.", crowd(items=140), {}).view
    view = replace(view, game=replace(view.game, whole_map=whole_map, card=None))
    items = tuple((thing.code, 1) for thing in view.game.map.definitions.new)
    assert ("+129" if whole_map else "+10") in text(holding(view, items))
    assert pixels(holding(view, items)) != pixels(holding(view, items[:-1]))


def test_the_legend_has_the_packs_things_first_and_gives_nothing_away():
    player = playing("@12h`,A4", legend={**LEGEND, 4: "block on bomb"})
    player.tap("l")
    names = [entry.name for entry in player.view.game.legend.entries]
    assert names == ["Amulet", "Block", "Bug", "Blue wall", "Player", "Floor", "Wall"]
    assert "It [31m glows." in text(player.view)
    first = pixels(player.view)
    player.tap("down")
    assert pixels(player.view) != first


def test_the_legend_does_not_pass_off_a_classic_description_as_a_new_things():
    player = playing(
        "@1#", '[item.gem]\nlike = "red key"\n[tile.wall]\nadmits = ["bug"]', {1: "gem"}
    )
    player.tap("l")
    abouts = [entry.about for entry in player.view.game.legend.entries[:2]]
    assert abouts == ["Something like red key.", "This pack changes how it works."]


@pytest.mark.parametrize("way_in", ["l", "pad_lt", "menu"])
def test_the_legend_stops_the_game(way_in):
    player = playing("@1.")
    steps(player, "right")
    level, before = player.app.screen, ticks(player)
    player.tap("escape" if way_in == "menu" else way_in)
    if way_in == "menu":
        player.choose("Legend")
    player.wait(30)
    assert player.view.game.legend.entries[0].name == "Amulet (you have 1)"
    assert level.attempt.timeline.engine.tick == before
    player.tap("escape")
    assert player.view.game.legend is None


def test_settings_that_already_use_the_legends_key_keep_it():
    config_dir().mkdir(parents=True, exist_ok=True)
    (config_dir() / "settings.toml").write_text('version = 1\n[keys.chips]\nright = ["l"]\n')
    settings = Settings.load()
    assert (settings.problems, settings.clashes) == ([], [])
    assert settings.keys(options.CHIPS_KEYS["keyboard"]["right"]) == ("l",)


@pytest.mark.parametrize(
    ("tile", "pose"),
    [("~", Pose.DROWNED), ("&", Pose.BURNED), ("*", Pose.CHARRED), ("X", Pose.CHEERING)],
)
def test_a_new_player_meets_his_end_as_himself(tile, pose):
    player = playing(f"3{tile}")
    steps(player, "right")
    player.wait(20)
    view = player.view
    (sprite,) = view.game.map.sprites
    assert (view.game.map.definitions[sprite.tile].name, sprite.pose) == ("robot", pose)
    assert (sprite.tile, pose.name) in builtin_tileset(view.game.map.definitions).loops
    assert sent(view, depth=Depth.NONE, unicode=False).isascii()


def test_a_creature_that_is_turned_in_mid_step_keeps_to_its_way():
    player = playing(
        "@....... 1.......",
        '[creature.top]\nmoves = ["ahead"]\nrules = ["every 2: turn back"]',
        {1: "top east"},
    )
    player.tap("space")
    places = []
    for _ in range(9):
        player.wait(1)
        places.append(player.view.game.map.sprites[0])
    assert len({sprite.tile for sprite in places}) == 2
    assert [sprite.x for sprite in places] == sorted(sprite.x for sprite in places)


def test_a_players_tileset_serves_for_all_that_the_pack_does_not_draw(tmp_path):
    theirs = loaded(numbered_sheet(7, 32, 32), tmp_path / "small.bmp")
    definitions = read_definitions("[tile.x]\n[tile.ice]\n[tile.wall]\nart.recolour = 'red'")
    tileset = tileset_for(definitions, theirs)
    assert tileset.frame(Tile.ICE) is theirs.frame(Tile.ICE)
    assert tileset.frame(Tile.WALL) is not theirs.frame(Tile.WALL)
    assert tileset.frame(definitions.legend["x"]).rect.size == (32, 32)


@pytest.mark.parametrize("size", TileSize)
@pytest.mark.parametrize("name", CROWDS)
def test_characters_alone_tell_new_things_and_their_facings_apart(name, size):
    definitions = read_definitions(CROWDS[name])
    new = [
        code
        for each in definitions.new
        for code in codes_of(each)[: 1 if each.kind is Kind.BLOCK else 4]
    ]
    drawings = [drawings_of(definitions)[code] for code in (*Tile, *new)]
    pictures = [drawing.pictures[size] for drawing in drawings]
    assert len(set(pictures)) == len(pictures)
    assert all("".join(rows).isascii() or not size.is_ascii for rows in pictures)
    styles = [drawing.lines(size)[0][0][1] for drawing in drawings[len(Tile) :]]
    assert all(style.ink.basic % 8 != style.paper.basic % 8 for style in styles)


HAZARDS = """
[tile.acid]
about = "Eats boots."
rules = ["enter: drown"]
[tile.spikes]
like = "fire"
rules = ["enter: destroy"]
[tile.mine]
rules = ["enter: become floor, explode"]
[tile.crusher]
rules = ["enter by block: destroy"]
"""


@pytest.mark.parametrize(
    ("picture", "title", "remark"),
    [
        ("@1", "Drowned", "Acid: Eats boots."),
        ("@51", "Drowned", "Flippers would have helped."),
        ("@2", "Destroyed", "Spikes: Something like fire."),
        ("@3", "Blown up", "Something here is not as safe as it looks."),
        ("@6#4", "Run over", "Something else wanted that square."),
    ],
)
def test_a_classic_remark_is_made_only_on_a_classic_death(picture, title, remark):
    legend = dict(enumerate(["acid", "spikes", "mine", "crusher", "water", "bug west"], 1))
    player = playing(picture, HAZARDS, legend)
    steps(player, "right")
    player.until(lambda: player.view.game.card)
    assert (player.view.game.card.title, player.view.game.card.paragraphs[0]) == (title, remark)


def test_the_terminal_does_not_take_changed_classic_things_for_granted():
    changed = "[item.flippers]\ncounted = true\n[tile.wall]\nadmits = ['bug']"
    players = [playing("@11.", things, {1: "flippers"}) for things in (THINGS, changed)]
    for player in players:
        steps(player, "right", "right")
    screens = [text(player.view, (120, 40)) for player in players]
    found = [[word for word in ("swim", "×2", "wall") if word in screen] for screen in screens]
    assert found == [["swim"], ["×2", "wall"]]
