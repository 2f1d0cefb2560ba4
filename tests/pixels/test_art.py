import pytest

from tilecade.pixels import ASSETS, art, palette


def test_the_palette_has_at_most_64_colours_and_a_letter_for_each():
    assert len(palette.COLOURS) == 4 * len(palette.MATERIALS) <= 64
    assert art.TRANSPARENT not in palette.COLOURS


def test_shades_run_from_dark_to_light():
    for name, material in palette.MATERIALS.items():
        assert sorted(material, key=sum) == list(material), name


@pytest.mark.parametrize(
    "sheet",
    sorted(
        {path.stem for path in (ASSETS / "art").glob("*.txt")} - {"palette", "terminal-colours"}
    ),
)
def test_every_picture_is_a_rectangle_of_palette_letters(sheet):
    for name, grid in art.grids(sheet).items():
        assert {len(row) for row in grid} == {art.sprite(sheet, name).rect.width}, name
