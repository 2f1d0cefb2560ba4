"""Pictures for things that have none: a model that suggests what each does, a hue and a badge."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from string import ascii_lowercase, digits
from typing import Final

from tilecade.chips.definitions.art import grids
from tilecade.chips.definitions.art.model import CELL, Grid, materials
from tilecade.chips.definitions.thing import DIRECTIONS, Kind, Sort, Thing

_HUES: Final = (
    "purple",
    "teal",
    "orange",
    "pink",
    "cyan",
    "green",
    "yellow",
    "red",
    "blue",
    "rust",
)
_WARNING_HUES: Final = ("yellow", "red", "orange", "rust")
_CHARACTERS: Final = ascii_lowercase + digits
_DEADLY: Final = ("destroy", "burn", "drown", "explode")
_LETTER_WIDTH: Final = 3
_LETTERS: Final = (  # those of _CHARACTERS
    ".#. ##. .## ##. ### ### .## #.# ### ..# #.# #.. #.# ##. .#. ##. .#. ##. "
    ".## ### #.# #.# #.# #.# #.# ### ### .#. ##. ### #.# ### #.. ### ### ###",
    "#.# #.# #.. #.# #.. #.. #.. #.# .#. ..# #.# #.. ### #.# #.# #.# #.# #.# "
    "#.. .#. #.# #.# #.# #.# #.# ..# #.# ##. ..# ..# #.# #.. #.. ..# #.# #.#",
    "### ##. #.. #.# ##. ##. #.# ### .#. ..# ##. #.. ### #.# #.# ##. #.# ##. "
    ".#. .#. #.# #.# ### .#. .#. .#. #.# .#. .#. .## ### ##. ### ..# ### ###",
    "#.# #.# #.. #.# #.. #.. #.# #.# .#. #.# #.# #.. #.# #.# #.# #.. ### #.# "
    "..# .#. #.# .#. ### #.# .#. #.. #.# .#. #.. ..# ..# ..# #.# .#. #.# ..#",
    "#.# ##. .## ##. ### #.. .## #.# ### .#. #.# ### #.# #.# .#. #.. .## #.# "
    "##. .#. ### .#. #.# #.# .#. ### ### ### ### ### ..# ##. ### .#. ### ..#",
)
_WALL: Final = ("9" * CELL, "8" * CELL, "2" * CELL)  # along the north edge
_WAY_IN: Final = (".......11.......", "......1##1......", ".....1####1.....", "....1##11##1....")


def model_of(thing: Thing, things: Mapping[str, Thing]) -> str:
    """Name the classic thing, or else the emblem, that best suggests what a thing does."""
    if thing.is_creature:
        if thing.kind is Kind.MONSTER:
            return "pet emblem" if thing.harmless else "monster emblem"
        return thing.kind.value
    if thing.sort is Sort.ITEM:
        return "item emblem"
    if thing.footing != "firm":
        return thing.footing
    if thing.admits == ():
        return "wall"
    held = {word for each in things.values() if each.sort is Sort.ITEM for word in each.words}
    if thing.admits and held.issuperset(thing.admits):
        return "red door"
    entering = [rule for rule in thing.rules if rule.event == "enter"]
    is_deadly = any(action.verb in _DEADLY for rule in entering for action in rule.actions)
    return "hazard emblem" if is_deadly else "tile emblem"


def hue_of(thing: Thing, number: int, model: str, unlike: str) -> str:
    """A material in its name settles it, as in "purple key"."""
    hues = [hue for hue in (_WARNING_HUES if model == "hazard emblem" else _HUES) if hue != unlike]
    named = [word for word in thing.name.split() if word in materials()]
    return named[0] if named else hues[number % len(hues)]


def initials_of(things: Iterable[Thing]) -> dict[str, str]:
    """Give each thing its own: one character for a creature, and two for a tile or item."""
    things = list(things)
    looks = [thing.art.terminal for thing in things if thing.art]
    taken = {text.lower() for look in looks for text in (look.text, look.ascii)}
    found: dict[str, str] = {}
    for thing in things:
        # Should the pack's own looks have taken them all, one is shared with those.
        choices = (
            each
            for avoided in (taken, found.values())
            for each in _candidates(thing)
            if each not in avoided
        )
        found[thing.name] = next(choices)
        taken.add(found[thing.name])
    return {name: text.capitalize() if text[1:] else text for name, text in found.items()}


def _candidates(thing: Thing) -> Iterator[str]:
    spelling = unicodedata.normalize("NFD", f"{thing.name} {thing.symbol.lower()}")
    words = ["".join(filter(_CHARACTERS.__contains__, word)) for word in spelling.split()]
    letters = "".join(words)
    later_initials = "".join(word[:1] for word in words[1 : len(thing.name.split())])
    # In ASCII, "v" is the arrow that points south.
    seconds = (later_initials + letters[1:] + _CHARACTERS).replace("v", "")
    if thing.is_creature:
        yield from letters[:1].replace("v", "") + seconds
    else:
        firsts = filter(str.isalpha, letters + ascii_lowercase)
        yield from map("".join, product(firsts, seconds))


def with_badge(grid: Grid, initials: str, hue: str, *, centred: bool) -> Grid:
    shadow, light = materials()[hue][0], materials()[hue][-1]
    places = [_CHARACTERS.index(each) * (_LETTER_WIDTH + 1) for each in initials.lower()]
    rows = [f".{'.'.join(row[x : x + _LETTER_WIDTH] for x in places)}." for row in _LETTERS]
    edge = "." * len(rows[0])
    badge = tuple(row.replace(".", shadow).replace("#", light) for row in (edge, *rows, edge))
    left, top = CELL - len(edge), CELL - len(badge)
    return grids.laid_on(grid, badge, *((left // 2, top // 2) if centred else (left, top)))


def with_edges(grid: Grid, thing: Thing, model: Thing | None) -> Grid:
    """Mark the walls that its model does not show, and the ways in if some are barred."""
    for turns, side in enumerate(DIRECTIONS):
        if side in thing.walls and not (model and side in model.walls):
            grid = grids.laid_on(grid, grids.turned(grids.laid_on(grids.EMPTY, _WALL), turns))
        if side in thing.ways and thing.ways != DIRECTIONS:
            grid = grids.laid_on(grid, grids.turned(grids.laid_on(grids.EMPTY, _WAY_IN), turns))
    return grid
