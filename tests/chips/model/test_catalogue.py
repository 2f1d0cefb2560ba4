from tilecade.chips import Tile
from tilecade.chips.model.catalogue import GROUPS, description_of, name_of


def test_groups_hold_every_tile_once():
    assert sorted(tile for group in GROUPS.values() for tile in group) == sorted(Tile)


def test_every_byte_has_a_name_of_its_own():
    assert len({name_of(byte) for byte in range(256)}) == 256


def test_only_unknown_codes_are_described_as_unknown():
    unknown = [byte for byte in range(256) if description_of(byte) == description_of(255)]
    assert unknown == list(range(len(Tile), 256))
