"""Progress belongs to a level together with the definitions that it uses."""

import pytest

from tests.support.own_things import own_level
from tilecade.store.database.progress import fingerprint

LAVA = "[tile.lava]\nrules = ['enter: become ash']\n"
ASH = "[tile.ash]\n"


def key(definitions, picture="@1X"):
    return fingerprint(own_level(definitions, picture, {"1": "lava"} if "1" in picture else {}))


@pytest.mark.parametrize(
    "same",
    [
        ASH + LAVA,
        "[creature.imp]\n" + LAVA + ASH,
        LAVA + "about = 'Hot.'\nsymbol = '§'\n" + ASH,
        LAVA + "footing = 'firm'\n[tile.ash]\nlike = 'floor'\n",
        LAVA + ASH + "[tile.water]\nrules = []\n",
    ],
)
def test_what_does_not_change_its_play_keeps_a_level_s_progress(same):
    assert key(same) == key(LAVA + ASH)


@pytest.mark.parametrize(
    "other",
    [
        LAVA + "footing = 'ice'\n" + ASH,
        LAVA + ASH + "admits = []\n",
        LAVA + ASH + "[creature.player]\ntraits = ['skates']\n",
    ],
)
def test_a_change_to_anything_that_it_can_meet_makes_it_another_level(other):
    assert key(other) != key(LAVA + ASH)


def test_a_classic_level_keeps_its_progress_in_a_pack_with_definitions():
    assert key(LAVA + ASH + "[tile.wall]\nabout = 'Mine.'", "@.X") == key("", "@.X")


def test_the_key_never_changes():
    assert key(LAVA + ASH) == "4fa0e2d84d239de28b60acc68a7c1f5c"
