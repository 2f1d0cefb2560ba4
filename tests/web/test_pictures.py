"""The page's canvas stands in for pygame's, so the two must not drift apart."""

import io
from dataclasses import replace

import pygame
import pytest
from PIL import Image, ImageChops

from tests.support.browser import DESKTOP, serving, show_still, visit, with_python_exposed
from tests.support.player import Player
from tests.terminal.samples import VIEWS, alone
from tilecade.pixels.scene import Scene
from tilecade.site.files import site_files
from tilecade.ui.views.blocks import Effect, EffectKind
from tilecade.window.magnifier import Magnifier

pytestmark = pytest.mark.browser

SIZE = tuple(DESKTOP["viewport"].values())
MOST_ERROR = 3  # of 255, from rounding in a blend
LEAST_SHARE_ALIKE = 0.999  # the rest are on the edges of thick rings


def blocks_views():
    row = tuple((x, 2, 1) for x in range(10))
    effects = tuple(Effect(kind, row, 0.3) for kind in EffectKind)
    views = {name: view for name, view in VIEWS.items() if view.game and not view.page}
    chosen = {name: view for name, view in views.items() if "-" not in name or "modern" in name}
    return chosen | {"effects": alone("modern", effects=effects, lock_fraction=0.5, danger=True)}


def chips_views():
    views = {}
    for pack in ("builtin", "workshop"):
        player = Player()
        player.choose("Chips", pack, "Play")
        player.until(lambda player=player: not player.view.page, "escape")
        views[f"{pack} start"] = player.view
        player.tap("left")
        player.wait(5)
        views[f"{pack} in mid step"] = player.view
        views[f"{pack} whole"] = replace(
            player.view, game=replace(player.view.game, whole_map=True)
        )
        player.tap("l")
        views[f"{pack} legend"] = player.view
    return views


def in_window(view):
    screen = pygame.Surface(SIZE, depth=32)
    Magnifier(screen).show(screen, Scene(), view)
    return Image.frombytes("RGB", SIZE, pygame.image.tobytes(screen, "RGB"))


def in_page(page, view):
    show_still(page, view)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def share_alike(one, other):
    red, green, blue = ImageChops.difference(one, other).split()
    worst = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    return sum(worst.histogram()[: MOST_ERROR + 1]) / (one.width * one.height)


def test_the_pages_pictures_match_the_windows(browser):
    views = blocks_views() | chips_views()
    with (
        serving(site_files({"way": "everything"})) as address,
        browser.new_context(**DESKTOP) as tabs,
    ):
        page = visit(with_python_exposed(tabs), address)
        shares = {
            name: share_alike(in_page(page, view), in_window(view)) for name, view in views.items()
        }
        assert not page.errors
    assert {name: share for name, share in shares.items() if share < LEAST_SHARE_ALIKE} == {}
