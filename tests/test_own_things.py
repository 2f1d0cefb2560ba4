"""One TOML file adds a tile, an item and a monster, and every part of the program has them."""

import sys

import pygame
import pytest

from tests.support import xvfb
from tests.support.command import tilecade
from tests.support.designer import designing
from tests.support.tmux import Tmux
from tests.support.waiting import wait_for
from tilecade import chips
from tilecade.chips.editing import tile_at
from tilecade.chips.runs.verify import verify

PURPLE, PINK, TEAL = (0xB0, 0x62, 0xF0), (0xD6, 0x83, 0xB2), (0x12, 0xA3, 0x7F)


def art(letter, text):
    rows = f"{letter * 16}\n" * 16
    return f"art.picture = '''\n{rows}'''\nart.terminal = {{ text = '{text}' }}"


THINGS = f"""\
version = 2
ruleset = "lynx"

# Only a charm gets anyone across.
[tile.acid]
symbol = "1"
rules = ["enter without charm: drown"]
{art("P", "a%")}

[item.charm]
symbol = "2"
{art("M", "c%")}

[creature.sentry]
symbol = "3"
moves = ["ahead", "back"]
{art("T", "s%")}
"""
LEVEL = """
[[level]]
title = "Invented"
password = "MINE"
map = '''
@21.X#
######
3#####
.#####
######
'''
"""


@pytest.fixture
def path(tmp_path, home):
    path = tmp_path / "mine.toml"
    path.write_text(THINGS + LEVEL)
    return path


def colours_in(file):
    picture = pygame.image.load(file)
    masks = {c: pygame.mask.from_threshold(picture, c, (1, 1, 1)) for c in (PURPLE, PINK, TEAL)}
    return {colour: mask.count() for colour, mask in masks.items()}


def test_in_a_window_it_is_edited_played_rewound_saved_and_rendered(path, tmp_path):
    things, shot = chips.open_pack(path).definitions, tmp_path / "shot.png"
    with (
        xvfb.desktop(1280, 720) as desktop,
        designing(desktop, tmp_path / "log", "chips", "edit", path) as designer,
    ):

        def on_screen():
            desktop.run("import", "-depth", 8, "-window", "root", f"png24:{shot}")
            return colours_in(shot)

        wait_for(lambda: min(on_screen().values()) >= 32 * 32, "the three things in the palette")
        designer.paint(things.tile("acid"), (3, 0))
        designer.paint(things.tile("sentry"), (3, 3))
        designer.press("F5", playing=True)
        designer.press("Right", focus=[1, 0])

        def rewound():
            desktop.press("z")
            return designer.seen["focus"] == [0, 0]

        wait_for(rewound, "the start")
        wait_for(lambda: on_screen()[PINK] >= 48 * 48, "the charm, back on the map")
        desktop.xdotool("keydown", "Right")
        designer.see(runs=["GOOD"])
        desktop.xdotool("keyup", "Right")
        designer.press("ctrl+s", modified=False)

    assert path.read_text().startswith(THINGS) and list(tmp_path.glob("*.kept-*")) == []
    saved = chips.open_pack(path)
    assert tile_at(saved.levels[0], (3, 0)) == things.tile("acid")
    assert verify(saved.levels[0], saved.solutions[0]).won
    assert tilecade("chips", "render", path, "--scale", 1, "--out", shot).returncode == 0
    cells = {colour: pixels // (16 * 16) for colour, pixels in colours_in(shot).items()}
    assert cells == {PURPLE: 2, PINK: 1, TEAL: 2}


def test_in_a_terminal_it_is_drawn_played_and_rewound(path):
    command = sys.executable, "-m", "tilecade", "--ui", "terminal", "chips", "play", path
    with Tmux(*command) as tmux:

        def place_of_charm():
            lines = enumerate(tmux.screen().splitlines())
            return {(line.index("c%"), y) for y, line in lines if "c%" in line}

        for look in ("a%", "c%", "s%"):
            tmux.wait_for_text(look)
        on_the_map = min(place_of_charm())
        tmux.press("Right")
        wait_for(lambda: place_of_charm() and on_the_map not in place_of_charm(), tmux.screen)
        wait_for(lambda: tmux.press("z") or on_the_map in place_of_charm(), tmux.screen)
        wait_for(lambda: tmux.press("Right") or "complete" in tmux.screen(), tmux.screen)
