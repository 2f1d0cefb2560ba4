from itertools import combinations

import pytest

from tests.support.crowded_packs import CROWDS
from tests.support.own_things import own_level
from tilecade.chips.definitions.art import grids
from tilecade.chips.definitions.art.appearance import appearance_of, classic_art, classic_figure
from tilecade.chips.definitions.art.model import LOOPS, materials, terminal_colours
from tilecade.chips.definitions.art.reader import USUAL_CHARACTERS
from tilecade.chips.definitions.borrowing import borrow
from tilecade.chips.definitions.catalogue import CLASSIC, classic_things, read_definitions
from tilecade.text import width
from tilecade.textfiles.mistakes import TextError
from tilecade.ui.animation import preview

FLAG = ("RRY" + "." * 13, "R" + "." * 15, *["." * 16] * 14)
BLUE = ("B" * 16,) * 16
SHADES = {letter: str(n) for each in materials().values() for n, letter in enumerate(each)}


def typed(rows):
    return "'''\n" + "\n".join(rows) + "\n'''"


def poses(text, name="x"):
    definitions = read_definitions(text)
    return appearance_of(definitions).posed_figure(definitions.things[name]).poses


def standing(text, name="x"):
    return poses(text, name)["standing"]


@pytest.mark.parametrize(
    "rows",
    [
        [a + b for a, b in zip(FLAG, BLUE, strict=True)],
        [f"\t{a}  {b} \r" for a, b in zip(FLAG, BLUE, strict=True)],
        [*FLAG, "", *BLUE],
    ],
)
def test_frames_stand_side_by_side_or_one_under_another(rows):
    assert standing(f"[tile.x]\nart = {typed(rows)}")[0] == (FLAG, BLUE)


def test_one_picture_serves_four_facings_as_suits_the_kind():
    def facings(kind):
        return [f[0] for f in standing(f"[creature.x]\nkind = '{kind}'\nart = {typed(FLAG)}")]

    assert [
        grid[y][x]
        for grid, (x, y) in zip(
            facings("monster"), [(2, 0), (0, 13), (13, 15), (15, 2)], strict=True
        )
    ] == ["Y"] * 4
    assert facings("player") == [FLAG, FLAG, FLAG, grids.mirrored(FLAG)]
    assert facings("block") == [FLAG] * 4


def test_a_facing_can_be_drawn_by_itself():
    north, west, _, east = standing(
        f"[creature.x.art]\nnorth = {typed(BLUE)}\neast = {typed(FLAG)}"
    )
    assert (north, west, east) == ((BLUE,), (grids.mirrored(FLAG),), (FLAG,))


def test_art_is_taken_as_the_pack_has_it_unless_the_classic_is_named():
    wall = f"[tile.wall]\nart = {typed(FLAG)}\n"
    assert standing(wall + "[tile.x.art]\nfrom = 'wall'")[0] == (FLAG,)
    assert (
        standing(wall + "[tile.x.art]\nfrom = 'Classic Wall'")[0][0] == classic_figure("wall").still
    )


@pytest.mark.parametrize(
    ("recolour", "row"), [("'green'", "GGY"), ("{red = 'yellow', yellow = 'red'}", "YYR")]
)
def test_recolouring_keeps_each_shade(recolour, row):
    assert (
        standing(f"[tile.x.art]\nrecolour = {recolour}\npicture = {typed(FLAG)}")[0][0][0][:3]
        == row
    )


def test_a_still_picture_over_water_has_its_waves():
    frames = standing(f"[tile.x.art]\nover = 'water'\npicture = {typed(FLAG)}")[0]
    assert [grid[0][:4] for grid in set(frames)] == ["RRYb"] * 4


def test_a_player_of_one_frame_gets_every_pose():
    rows = classic_figure("red key").still
    made = poses(f"[creature.x]\nkind = 'player'\nart = {typed(rows)}")
    assert len({made[pose][1] for pose in ("standing", "walking", "pushing", *LOOPS)}) == 8


def test_a_disguise_shows_in_play():
    level = own_level("[tile.x]\nart.disguise = 'invisible wall'", "@1", {1: "x"})
    assert preview(level).top[1] == classic_things()["floor"].code


def test_art_has_no_effect_on_play():
    plain, drawn = (read_definitions(f"[tile.wall]\n{art}") for art in ("", f"art = {typed(FLAG)}"))
    assert plain != drawn
    assert drawn.changes_in(bytes(range(112))) == []


def test_a_copied_thing_brings_the_art_that_it_needs():
    theirs = read_definitions("[tile.a]\n[tile.b]\n[tile.x]\nart.from = 'a'")
    assert [each.name for each in borrow(CLASSIC, theirs, ["x"]).definitions.own] == ["a", "x"]


@pytest.mark.parametrize(
    ("art", "message"),
    [
        (typed([*FLAG[:3], "....?" + "." * 11]), "line 6, column 5: '?' is no letter"),
        (
            typed([*FLAG[:3], "." * 15]),
            "line 6, column 1: this row has 15 letters, and should have 16",
        ),
        (typed(FLAG[:15]), "line 2, column 7: this picture has 15 rows"),
        (typed(FLAG * 17), "line 259, column 1: a picture may have 16 frames"),
        ("'water'", 'write art = { from = "NAME" }'),
        ("{ from = 'watr' }", "line 2, column 16: nothing is named 'watr'; did you mean 'water'?"),
        ("{ over = 'x' }", "art leads in a circle"),
        ("{ from = 'y' }\n[tile.y]\nlike = 'x'", "art leads in a circle"),
        ("{ disguise = 'bug' }", "a creature is disguised as a creature"),
        ("{ recolour = 'gren' }", "did you mean 'green'?"),
        ("{ west = '' }", "unknown key 'west'"),
        (f"{{ from = 'ice', picture = {typed(FLAG)} }}", "either from or a picture"),
        ("{ frame_ticks = 0 }", "from 1 to 200"),
        ('{ terminal.text = "\\u001b" }', "does not fill just one column"),
        ("{ terminal.text = '日' }", "does not fill just one column"),
        ("{ terminal.ascii = 'é' }", "is not ASCII"),
        (f"{{ terminal.pictures = {typed(['¦ab¦'] * 3)} }}", "line 3, column 1: this row should"),
    ],
)
def test_a_mistake_is_refused_with_its_place(art, message):
    with pytest.raises(TextError) as refusal:
        read_definitions(f"[tile.x]\nart = {art}")
    assert message in str(refusal.value)


def test_the_characters_that_are_taken_on_trust_fill_one_column():
    assert {width(character) for character in USUAL_CHARACTERS} == {1}


def test_every_classic_thing_has_a_picture_and_a_terminal_look():
    arts = [classic_art(name) for name in classic_things()]
    assert all(art.has_picture and art.terminal.pictures for art in arts)
    assert [
        name for name in classic_things() if classic_figure(name).poses.keys() != {"standing"}
    ] == ["player"]
    assert set(materials()) <= set(terminal_colours())


@pytest.mark.parametrize("crowd", CROWDS)
def test_things_with_no_art_differ_in_shape_alone(crowd):
    definitions = read_definitions(CROWDS[crowd])
    figure = appearance_of(definitions).figure
    shapes = {
        name: "".join(figure(thing).still).translate(str.maketrans(SHADES))
        for name, thing in definitions.things.items()
    }
    new = {thing.name for thing in definitions.new}
    assert [(a, b) for a, b in combinations(shapes, 2) if b in new and shapes[a] == shapes[b]] == []


def test_a_made_up_picture_shows_walls_ways_and_facing():
    keys = ["", "walls = ['north']", "walls = ['west']", "ways = ['east']", "ways = ['west']"]
    assert len({standing(f"[tile.x]\n{each}") for each in keys}) == len(keys)
    assert len(set(standing("[creature.x]"))) == 4
