from itertools import product

import pytest

from tilecade.led.panels.panel import DARK, GREEN, RED, Colours, LedError, Size
from tilecade.led.panels.wiring import Wired, Wiring, simulated_order
from tilecade.led.pattern import pattern

PICTURE = "abcdef"  # abc above def


class Recorder(list):
    show = list.append


@pytest.mark.parametrize(
    ("options", "along_the_wire"),
    [
        ({}, "abc def"),
        ({"serpentine": True}, "abc fed"),
        ({"mirror": True}, "cba fed"),
        ({"rotation": 90}, "da eb fc"),
        ({"rotation": 180}, "fed cba"),
        ({"rotation": 270}, "cf be ad"),
        ({"rotation": 90, "mirror": True, "serpentine": True}, "fc be da"),
    ],
)
def test_a_module_is_turned_flipped_and_snaked(options, along_the_wire):
    order = Wiring(Size(3, 2), Size(3, 2), **options).order()
    assert "".join(PICTURE[place] for place in order) == along_the_wire.replace(" ", "")


@pytest.mark.parametrize(
    ("chain", "start", "along_the_wire"),
    [
        ("rows", "top-right", "cbafed"),
        ("columns", "top-left", "adbecf"),
        ("snake-rows", "bottom-left", "defcba"),
        ("snake-columns", "bottom-right", "fcbeda"),
    ],
)
def test_a_chain_runs_from_any_corner(chain, start, along_the_wire):
    order = Wiring(Size(3, 2), Size(1, 1), chain=chain, chain_start=start).order()
    assert "".join(PICTURE[place] for place in order) == along_the_wire


def test_a_module_is_filled_before_the_next_but_a_simulator_shows_rows():
    wiring = Wiring(Size(4, 2), Size(2, 2))
    assert wiring.order() == [0, 1, 4, 5, 2, 3, 6, 7]
    assert simulated_order(wiring) == list(range(8))


def test_modules_must_tile_the_panel():
    with pytest.raises(LedError, match="8x8 cannot make a panel of --size 10x20"):
        Wiring(Size(10, 20), Size(8, 8))


@pytest.mark.parametrize("colours", Colours)
def test_every_wrong_wiring_changes_the_pattern(colours):
    choices = product(
        (0, 90, 180, 270),
        (False, True),
        (False, True),
        ("rows", "columns", "snake-rows", "snake-columns"),
        ("top-left", "top-right", "bottom-left", "bottom-right"),
    )
    wirings = [Wiring(Size(16, 24), Size(8, 8), *choice) for choice in choices]
    picture = pattern(wirings[0], colours)
    seen = {tuple(picture[place] for place in wiring.order()) for wiring in wirings}
    assert len(seen) == len(wirings)


def test_a_panel_is_written_only_on_a_change_or_to_keep_it_awake():
    now = 0
    quiet, drowsy = Recorder(), Recorder()
    panels = Wired(quiet, [0]), Wired(drowsy, [0], refresh_seconds=2, clock=lambda: now)
    for colour in (RED, RED, RED, RED, GREEN, GREEN):
        now += 1
        for panel in panels:
            panel.show([colour])
    assert quiet == [[RED], [GREEN]]
    assert drowsy == [[RED], [RED], [GREEN]]


def test_dimming_puts_no_lamp_out():
    panel = Recorder()
    Wired(panel, [0, 1], percent=1).show([(255, 30, 0), DARK])
    assert panel == [[(3, 1, 0), DARK]]
