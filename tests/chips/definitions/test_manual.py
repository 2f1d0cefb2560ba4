"""The examples of docs/own-tiles.md do what the page says."""

import re

import pytest

from tests.support.needs import REPOSITORY
from tests.support.own_things import Trial
from tilecade import chips
from tilecade.chips.definitions.key_reader import FOOTINGS, KEYS, MOVES, PACES
from tilecade.chips.definitions.rule_reader import SOUNDS
from tilecade.chips.editing import paint
from tilecade.chips.runs.verify import verify

PAGE = (REPOSITORY / "docs/own-tiles.md").read_text("utf-8")
FIRST, *LATER = re.findall(r"^```toml\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)
TUTORIAL = FIRST[FIRST.index("[creature") : FIRST.index("[[level]]")] + "".join(LATER[:3])


def test_the_first_pack_is_won_by_its_run():
    pack = chips.decode_text(FIRST.encode())
    assert verify(pack.levels[0], pack.solutions[0]).won


@pytest.mark.parametrize("example", LATER[3:])
def test_an_example_opens(example):
    assert Trial(example).level.definitions


def test_the_mistake_is_reported_as_shown():
    with pytest.raises(chips.FormatError) as refusal:
        chips.decode_text(FIRST.replace("flee", "flea").encode())
    assert f"mine.toml: {refusal.value}\n" in PAGE


def test_the_first_level_is_won_by_herding_once_it_is_painted_as_told():
    pack = chips.decode_text((FIRST + LATER[0]).encode())
    gated = paint(pack.levels[0], [(5, 2)], "gate")
    assert not verify(gated, pack.solutions[0]).won
    assert verify(paint(gated, [(7, 1)], "burrow"), pack.solutions[0]).won


@pytest.mark.parametrize(
    ("row", "thing", "moves", "outcome"),
    [
        ("@1&~X", "amulet", "RRRR", "won"),
        ("@1X", "lava", "RR", "died"),
        ("@B1X", "lava", "R....RR", "won"),
        ("@1.", "thin ice", "RRL", "died"),
        ("X1@", "one way east", "LL", "running"),
        ("1.@", "nest", "." * 28, "died"),
        ("@11. #X##", "crate", "RD", "won"),
        ("@1~X", "lily", "RRR", "won"),
        ("@r1RX", "thief", "RRRR", "running"),
    ],
)
def test_a_thing_plays_as_described(row, thing, moves, outcome):
    assert Trial(TUTORIAL, row, {1: thing}).walk(moves).outcome == outcome


def test_the_shadow_opens_a_door():
    assert Trial(TUTORIAL, "@. 1R", {1: "shadow"}).walk("R.").tile(1, 1) == "floor"


def test_the_reference_has_every_key_and_word():
    keys = [key for each in KEYS.values() for key in each]
    assert [w for w in (*keys, *FOOTINGS, *MOVES, *PACES, *SOUNDS) if f"`{w}`" not in PAGE] == []
