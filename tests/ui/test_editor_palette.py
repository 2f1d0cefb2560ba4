from tests.support.own_things import own_level
from tilecade.chips import Tile
from tilecade.chips.definitions.catalogue import CLASSIC
from tilecade.ui.editor_palette import classic_groups, label_of, own_group


def test_the_groups_hold_every_classic_tile_once():
    offered = [tile for group in classic_groups().values() for tile in group]
    assert sorted(way for tile in offered for way in CLASSIC.facings(tile)) == sorted(Tile)


def test_the_own_group_has_each_new_thing_once():
    things = own_level("[tile.lava]\n[tile.wall]\n[creature.imp]").definitions
    assert [label_of(things, tile) for tile in own_group(things)] == ["Lava", "Imp north"]


def test_every_byte_has_a_name_of_its_own():
    assert len({label_of(CLASSIC, byte) for byte in range(256)}) == 256


def test_only_unknown_codes_are_described_as_unknown():
    unknown = [byte for byte in range(256) if CLASSIC.about(byte) == CLASSIC.about(255)]
    assert unknown == list(range(len(Tile), 256))
