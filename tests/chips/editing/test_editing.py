import random
from dataclasses import replace

import pytest

from tests.support.chips import level_from_picture, random_level, symbol
from tilecade import chips
from tilecade.chips import Ruleset, Tile, editing
from tilecade.chips.editing import Document, Layer
from tilecade.chips.formats.dat import decode_dat
from tilecade.chips.runs.verify import verify


def picture(level, width, height=1):
    rows = (level.top[32 * y : 32 * y + width] for y in range(height))
    return " ".join("".join(map(symbol, row)) for row in rows)


def stack(level, x, y=0):
    return tuple(editing.tile_at(level, (x, y), layer) for layer in (Layer.TOP, Layer.BOTTOM))


def test_lines_boxes_and_fills():
    level = level_from_picture("..... " * 4)
    level = editing.paint(level, editing.box((3, 2), (0, 0)), Tile.WATER)
    level = editing.paint(level, editing.flood(level, (1, 1)), Tile.CHIP)
    level = editing.paint(level, editing.line((2, 3), (40, 3)), Tile.FIRE)
    assert (picture(level, 5, 4), editing.count_chips(level)) == ("~~~~. ~$$~. ~~~~. ..&&&", 2)


def test_creatures_stand_on_terrain_unless_a_layer_is_forced():
    level = editing.paint(level_from_picture("~B#"), editing.line((0, 0), (2, 0)), Tile.BLOCK)
    level = editing.paint(level, [(1, 0)], Tile.ICE)
    assert [stack(level, x)[1] for x in range(3)] == [Tile.WATER, Tile.ICE, Tile.FLOOR]
    assert stack(editing.paint(level, [(0, 0)], Tile.CHIP, Layer.TOP), 0) == (Tile.CHIP, Tile.WATER)
    assert stack(editing.erase(level, [(0, 0)]), 0) == (Tile.WATER, Tile.FLOOR)


def test_placing_the_player_moves_him_and_a_hint_outlives_its_tile():
    level = editing.paint(level_from_picture("@.?", hint="Hi"), [(1, 0)], Tile.PLAYER_EAST)
    level = editing.erase(level, [(2, 0)])
    assert (picture(level, 3), level.hint) == (".@.", "Hi")


@pytest.mark.parametrize(
    ("tile", "laid"), [(Tile.ICE, "F-7 -.- L-J"), (Tile.FORCE_NORTH, ">>v ^.v ^<<")]
)
def test_a_path_goes_round_corners(tile, laid):
    ring = [(0, 0), (2, 0), (2, 2), (0, 2), (0, 0)]
    assert picture(editing.lay_path(level_from_picture("... " * 3), ring, tile), 3, 3) == laid


def test_wires_are_made_from_either_end_and_go_with_their_tiles():
    level = level_from_picture("tTTcC", clones=[((9, 9), (40, 0))])
    level = editing.connect(editing.connect(level, (0, 0), (1, 0)), (2, 0), (0, 0))
    level = editing.paint(editing.connect(level, (3, 0), (4, 0)), [(2, 0)], Tile.BLOCK)
    assert level.trap_wires == (((0, 0), (2, 0)),)
    assert editing.paint(level, [(4, 0)], Tile.FLOOR).clone_wires == (((9, 9), (40, 0)),)
    assert editing.disconnect(level, (2, 0)).trap_wires == ()
    with pytest.raises(ValueError, match="brown button to a trap"):
        editing.connect(level, (0, 0), (4, 0))


def test_the_monster_order_follows_the_map():
    level = editing.paint(level_from_picture("AP.C"), [(2, 0), (3, 0), (0, 0)], Tile.TANK_EAST)
    assert level.monsters == ((0, 0), (1, 0), (2, 0))
    level = editing.list_monster(editing.erase(level, [(1, 0)]), (2, 0), 0)
    assert level.monsters == ((2, 0), (0, 0))


def test_a_clip_turns_its_tiles_and_carries_its_wires():
    level = level_from_picture("t>F... TA[... ......", traps=[((0, 0), (0, 1))])
    clip = editing.copy(level, (0, 0), (2, 1))
    pasted = editing.paste(level, clip.rotated(), (4, 0))
    assert picture(pasted, 6, 3) == "t>F.Tt TA[.Av ....=7"
    assert (stack(pasted, 4, 1)[0], pasted.monsters) == (Tile.BUG_EAST, ((1, 1), (4, 1)))
    assert pasted.trap_wires[1] == ((5, 0), (4, 0))
    assert picture(editing.move(level, clip.mirrored(), (0, 0)), 3, 2) == "7<t ]AT"


def test_moving_keeps_outside_wires_and_the_order_but_cutting_does_not():
    level = level_from_picture("At.TP .....", traps=[((1, 0), (3, 0))])
    moved = editing.move(level, editing.copy(level, (0, 0), (1, 0)), (0, 1))
    assert (picture(moved, 5, 2), moved.monsters) == ("...TP At...", ((0, 1), (4, 0)))
    assert moved.trap_wires == (((1, 1), (3, 0)),)
    assert editing.cut(level, (0, 0), (1, 0))[0].trap_wires == ()


def test_four_turns_or_two_mirrors_change_nothing():
    for seed in range(20):
        level = random_level(random.Random(seed), odd=True)
        clip = editing.copy(level, (1, 0), (8, 5))
        for same in (clip.rotated().rotated().rotated().rotated(), clip.mirrored().mirrored()):
            assert editing.move(level, same, (1, 0)) == level


def test_a_kept_run_follows_its_level_through_copies_edits_and_moves():
    document = Document(chips.Pack(levels=(level_from_picture("@.X"),)))
    game = chips.Game(document.level, Ruleset.MS)
    while not game.outcome():
        game.push(chips.Move.EAST)
    document.keep_run(game.solution())
    document.duplicate()
    document.edit(editing.paint(document.level, [(1, 0)], Tile.WALL))
    document.move_to(0)
    assert [verify(document.level, run).won for run in document.runs()] == [False]
    document.index = 1
    assert [verify(document.level, run).won for run in document.runs()] == [True]
    pack = document.pack
    assert len({level.password for level in pack.levels}) == 2
    assert [(run.level_number, run.password) for run in pack.solutions] == [
        (level.number, level.password) for level in pack.levels
    ]


def random_edit(document, chance):
    level = document.level
    a, b, c = ((chance.randrange(12), chance.randrange(12)) for _ in range(3))
    tile, layer = chance.choice(list(Tile)), chance.choice(list(Layer))
    levels = [
        lambda: editing.paint(level, editing.flood(level, a), tile, layer),
        lambda: editing.erase(level, editing.line(a, b), layer),
        lambda: editing.lay_path(level, [a, b, c], Tile.ICE),
        lambda: editing.paste(level, editing.copy(level, a, b).rotated(), (c[0] - 4, c[1] + 18)),
        lambda: editing.move(level, editing.copy(level, a, b).mirrored(True), c),
        lambda: editing.disconnect(editing.cut(level, a, b)[0], c),
        lambda: replace(level, title=str(a)),
    ]
    others = [document.add, document.duplicate, document.delete, document.undo, document.redo]
    if chance.random() < 0.6:
        document.edit(chance.choice(levels)())
    else:
        chance.choice([*others, lambda: document.move_to(chance.randrange(4))])()


@pytest.mark.parametrize("seed", range(25))
def test_any_edits_undone_restore_the_original_bytes_and_redone_come_back(seed):
    chance = random.Random(seed)
    levels = tuple(replace(random_level(chance, odd=True), number=n) for n in (3, 1, 7))
    original = chips.encode_dat(chips.Pack(levels=levels))
    document = Document(decode_dat(original))
    for _ in range(40):
        random_edit(document, chance)
    while document.redo():
        pass
    edited = document.pack
    assert document.modified
    while document.undo():
        pass
    assert (chips.encode_dat(document.pack), document.modified) == (original, False)
    while document.redo():
        pass
    assert document.pack == edited
