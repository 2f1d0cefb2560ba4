"""A second kind of canvas, and a program that draws screens on it and prints how many calls."""

import json

from tests.support.editing import Author
from tests.support.player import Player
from tests.terminal.samples import LOOKS, ring
from tilecade.pixels import canvas
from tilecade.pixels.rect import Rect
from tilecade.pixels.scale import SMALLEST
from tilecade.pixels.scene import Scene


class RecordingCanvas:
    """Keeps a draw list, and has nothing that the protocol lacks."""

    def __init__(self, size, *origin):
        self.rect = Rect(0, 0, *size)
        self._calls = [origin]

    def __len__(self):
        return len(self._calls)

    @classmethod
    def new(cls, size, colour):
        return cls(size, "new", colour)

    @classmethod
    def from_rgba(cls, size, pixels):
        assert len(pixels) == 4 * size[0] * size[1]
        return cls(size, "rgba", pixels)

    def scaled(self, size, smooth=False):
        return RecordingCanvas(size, "scaled", self, smooth)

    def finished(self):
        return self

    def fill(self, colour, area):
        self._calls.append(("fill", colour, area))

    def rectangle(self, colour, area, width=0, radius=0):
        self._calls.append(("rectangle", colour, area, width, radius))

    def circle(self, colour, centre, radius, width=0):
        self._calls.append(("circle", colour, centre, radius, width))

    def lines(self, colour, points, width=1):
        self._calls.append(("lines", colour, points, width))

    def blit(self, picture, place, opacity=1):
        self._calls.append(("blit", picture, place[:2], opacity))

    def blit_all(self, pictures, add=False):
        self._calls += [("add" if add else "blit", *each, 1) for each in pictures]


def count_calls(view):
    whole = canvas.solid(*SMALLEST)
    viewport = Scene().draw(whole, view)
    if not viewport:
        return {"canvas": len(whole)}
    viewport.draw(part := canvas.solid(*viewport.place.size))
    return {"canvas": len(whole), "viewport": len(part)}


def main():
    canvas.use(RecordingCanvas)
    author = Author()
    views = {"menu": Player().view, **{look: ring(look, 1) for look in LOOKS}}
    views["editor"] = author.view
    author.press("f5")
    assert author.view.game
    views["level"] = author.view
    print(json.dumps({name: count_calls(view) for name, view in views.items()}))
