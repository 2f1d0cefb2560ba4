"""Edits ask the definitions, and things travel between packs with what they need."""

from dataclasses import replace

import pytest

from tests.support.own_things import own_level
from tilecade import chips
from tilecade.chips import editing
from tilecade.chips.definitions.borrowing import borrow, borrow_for
from tilecade.chips.definitions.catalogue import CLASSIC, read_definitions
from tilecade.chips.editing.turning import CLOCKWISE, LEFT_TO_RIGHT, turned
from tilecade.chips.runs.verify import verify

THINGS = """
[tile.lava]
rules = ["enter: burn"]
[creature.imp]
[creature.frog]
kind = "player"
[tile."in north"]
ways = ["north"]
[tile."in east"]
ways = ["east"]
[tile."hot fence"]
walls = ["north"]
rules = ["enter: burn"]
[tile."belt north"]
like = "force north"
[tile."belt east"]
like = "force east"
[tile.oil]
footing = "ice"
admits = ["player"]
[tile."oil bend"]
like = "oil"
walls = ["north", "east"]
[tile.plate]
footing = "brown button"
[tile.pit]
like = "trap"
[tile.rune]
rules = ["enter: press red"]
"""
LEVEL = own_level(THINGS, "@... .... ....")
NAMES = LEVEL.definitions


def names_at(level, *spots, layer=editing.Layer.AUTO):
    return [level.definitions.name_of(editing.tile_at(level, spot, layer)) for spot in spots]


def test_a_new_creature_stands_on_new_terrain_whichever_comes_first():
    one = editing.paint(editing.paint(LEVEL, [(1, 1)], "imp"), [(1, 1)], "lava")
    assert one == editing.paint(editing.paint(LEVEL, [(1, 1)], "lava"), [(1, 1)], "imp")
    assert names_at(one, (1, 1), layer=editing.Layer.BOTTOM) == ["lava"]


def test_a_new_player_replaces_the_only_one():
    assert names_at(editing.paint(LEVEL, [(1, 0)], "frog"), (0, 0), (1, 0)) == [
        "floor",
        "frog south",
    ]


@pytest.mark.parametrize(
    ("name", "turn", "result"),
    [
        ("imp north", CLOCKWISE, "imp east"),
        ("in north", CLOCKWISE, "in east"),
        ("in east", LEFT_TO_RIGHT, "in east"),
        ("hot fence", CLOCKWISE, "hot fence"),
        ("belt north", CLOCKWISE, "belt east"),
        ("force north", CLOCKWISE, "force east"),
        ("belt east", CLOCKWISE, "force south"),
    ],
)
def test_a_tile_turns_only_into_one_that_plays_alike(name, turn, result):
    assert NAMES.name_of(turned(NAMES, NAMES.tile(name), turn)) == result


def test_a_path_uses_the_tiles_own_corners_and_else_the_classic_ones():
    spots = [(1, 0), (2, 0), (2, 1), (3, 1)]
    laid = names_at(editing.lay_path(LEVEL, spots, "oil"), *spots)
    assert laid == ["oil", "oil bend", "ice south west", "oil"]


@pytest.mark.parametrize(("button", "target"), [("plate", "pit"), ("rune", "clone machine")])
def test_new_tiles_are_wired_and_lose_their_wires(button, target):
    level = editing.paint(editing.paint(LEVEL, [(1, 1)], button), [(2, 1)], target)
    wired = editing.connect(level, (2, 1), (1, 1))
    assert wired.trap_wires + wired.clone_wires == (((1, 1), (2, 1)),)
    assert editing.erase(wired, [(1, 1)]) == editing.erase(level, [(1, 1)])


def test_new_and_added_levels_get_the_packs_definitions():
    document = editing.Document(chips.Pack(levels=(LEVEL,)))
    document.delete()
    document.add()
    document.add(chips.Level())
    document.duplicate()
    assert [level.definitions for level in document.levels] == [NAMES] * 4
    assert document.pack.ruleset is chips.Ruleset.LYNX


def test_a_paste_brings_its_things_to_every_level_until_it_is_undone():
    document = editing.Document()
    document.add()
    clip = editing.copy(editing.paint(LEVEL, [(1, 1)], "imp west"), (1, 1), (1, 1))
    document.edit(editing.paste(document.level, clip, (3, 3)))
    assert names_at(document.level, (3, 3)) == ["imp west"]
    assert [thing.name for thing in document.levels[0].definitions.own] == ["imp"]
    document.undo()
    assert document.definitions is CLASSIC


def test_a_level_added_with_things_leaves_the_last_level_in_place():
    levels = tuple(chips.Level(number=number) for number in (1, 2, 3))
    document = editing.Document(chips.Pack(levels=levels, last_level=2))
    document.add(replace(editing.paint(LEVEL, [(1, 1)], "lava"), password="ELSE"))
    assert document.pack.last_level == 3


def test_a_thing_comes_with_all_that_it_needs_and_no_more():
    theirs = read_definitions("""
        [tile.base]
        toggles = "other"
        [tile.other]
        art = { from = "model" }
        [tile.model]
        [tile.lever]
        like = "base"
        admits = ["strong", "monster"]
        rules = ["enter: send pull, spawn imp north"]
        [creature.imp]
        [creature.bystander]
        [item.belt]
        traits = ["strong"]
        [tile.gate]
        rules = ["signal pull: become floor"]
    """)
    names = [thing.name for thing in borrow(CLASSIC, theirs, ["lever"]).definitions.own]
    assert names == ["base", "other", "model", "lever", "imp", "belt", "gate"]


def test_a_classic_thing_that_plays_differently_here_is_told_of():
    ours = read_definitions("[tile.thief]\nrules = []")
    (note,) = borrow_for(ours, CLASSIC, bytes([chips.Tile.THIEF, chips.Tile.WALL])).notes
    assert "differ on thief" in note


def test_a_thing_or_a_paste_leaves_the_other_packs_floor_and_kin_behind():
    things = """
        [tile.floor]
        rules = ["enter: sound trap"]
        [tile.mud]
        rules = ["enter by heavy: become floor, morph ox"]
        [creature.ox]
        traits = ["heavy"]
        [creature.yak]
        traits = ["heavy"]
    """
    clip = editing.copy(own_level(things, "1.", {1: "mud"}), (0, 0), (1, 0))
    pasted = editing.paste(chips.Level(), clip, (0, 0))
    assert [thing.name for thing in pasted.definitions.own] == ["mud", "ox"]


def test_a_classic_tile_that_was_changed_for_a_thing_comes_with_it():
    theirs = read_definitions(
        '[tile.water]\nrules = ["enter without duck: drown"]\n[creature.duck]'
    )
    assert borrow(CLASSIC, theirs, ["duck"]).definitions == theirs


def test_a_symbol_that_is_taken_is_left_off():
    ours, theirs = (read_definitions(f'[tile.{name}]\nsymbol = "1"') for name in ("mud", "tar"))
    merged, notes = borrow(ours, theirs, ["tar"])
    assert [thing.symbol for thing in merged.own] == ["1", ""]
    assert "Here '1' is mud, so tar has no symbol." in notes


@pytest.mark.parametrize(
    ("ours", "cause"),
    [
        ("[tile.imp]", "a different 'imp'"),
        ("[creature.teeth]\npace = 'slow'", "like 'teeth'"),
        ("".join(f"[tile.t{number}]\n" for number in range(137)), "140 codes"),
    ],
    ids=["name", "like", "limit"],
)
def test_a_clash_or_a_limit_is_refused_with_its_cause(ours, cause):
    with pytest.raises(ValueError, match=cause):
        borrow(read_definitions(ours), read_definitions("[creature.imp]\nlike='teeth'"), ["imp"])


def test_each_level_of_the_workshop_can_be_copied_alone_and_its_run_still_wins():
    workshop = editing.Document(chips.open_pack("workshop"))
    for index in range(len(workshop.levels)):
        workshop.index, document = index, editing.Document()
        document.add(workshop.level, workshop.runs())
        assert verify(document.level, document.runs()[0]).won, workshop.level.title
