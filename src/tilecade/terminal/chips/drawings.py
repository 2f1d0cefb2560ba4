"""Each code's drawing: the terminal look in its definition, with whatever that leaves out."""

from dataclasses import replace
from functools import cache, lru_cache

from tilecade.chips.definitions import dat_codes
from tilecade.chips.definitions.art.appearance import (
    SWIMMERS,
    appearance_of,
    classic_art,
    classic_figure,
)
from tilecade.chips.definitions.art.grids import materials_in
from tilecade.chips.definitions.art.model import FACING_MARK, Grid, TerminalArt
from tilecade.chips.definitions.catalogue import Definitions, classic_things
from tilecade.chips.definitions.thing import DIRECTIONS, Kind, Sort, Thing
from tilecade.chips.engine import codes
from tilecade.terminal import colours
from tilecade.terminal.chips.art import Drawing, TileSize, colour_named, drawing_of
from tilecade.terminal.colours import Colour
from tilecade.ui.views.map import Pose, Sprite

_ENDINGS = {
    Pose.CHEERING: codes.PLAYER_IN_EXIT,
    Pose.DROWNED: codes.DROWNED_PLAYER,
    Pose.BURNED: codes.BURNED_PLAYER,
    Pose.CHARRED: codes.CHARRED_PLAYER,
}
_BRIGHTER = {"stone": "silver", "night": "slate"}  # as inks, these materials would hardly show
_WALLS, _ASCII_WALLS = "▀█▄█", '"|_|'


@cache
def extra(name: str) -> Drawing:
    """Return a classic drawing, or one from assets/art/extras.toml."""
    return drawing_of(classic_art(name).terminal, name)


class Drawings(dict[int, Drawing]):
    """By code. Each is made when it is first asked for."""

    def __init__(self, definitions: Definitions) -> None:
        self.definitions = definitions
        self._appearance = appearance_of(definitions)
        self._swimmers: dict[int, Drawing] = {}
        self._unturned: dict[str, Drawing] = {}

    def __missing__(self, code: int) -> Drawing:
        if code in dat_codes.CLONE_BLOCKS:
            drawing = extra("clone block")
        elif code in dat_codes.NAMES and not self.definitions.is_defined(code):
            drawing = extra(dat_codes.NAMES[code])
        else:
            drawing = self._of_thing(self.definitions[code])
        self[code] = drawing.turned(self.definitions.facings(code).index(code))
        return self[code]

    def of_sprite(self, sprite: Sprite, ground: int) -> Drawing:
        if sprite.pose in _ENDINGS:
            return self[_ENDINGS[sprite.pose]]
        is_swimming = sprite.tile in self._appearance.players and ground in self._appearance.waters
        return self._swimming(sprite.tile) if is_swimming else self[sprite.tile]

    def papers_of(self, player: Sprite | None) -> set[Colour | None]:
        return {self[player.tile].paper, self._swimming(player.tile).paper} if player else set()

    def _swimming(self, code: int) -> Drawing:
        facing = self.definitions.facings(code).index(code)
        code = codes.PLAYER + facing if code in SWIMMERS else code
        if self._appearance.is_classic(self.definitions[code]):
            return self[SWIMMERS[facing]]
        if code not in self._swimmers:
            swimmer = extra("swimmer")
            self._swimmers[code] = replace(self[code], ink=swimmer.ink, paper=swimmer.paper)
        return self._swimmers[code]

    def _of_thing(self, thing: Thing) -> Drawing:
        if self._appearance.is_classic(thing):
            return extra(thing.name)
        if thing.name not in self._unturned:
            self._unturned[thing.name] = self._made_up(thing)
        return self._unturned[thing.name]

    def _made_up(self, thing: Thing) -> Drawing:
        look = self._appearance.art(thing).terminal
        name, is_classic = self._appearance.model(thing)
        if thing.name in classic_things():  # it keeps its characters, which no other has
            name, is_classic = thing.name, True
        model = extra(name) if is_classic else self._of_thing(self.definitions.things[name])
        still = self._appearance.figure(thing).still
        ink, paper = model.ink, model.paper
        if name != thing.name or still != classic_figure(name).still:
            ink, paper = _colours(thing, still)
        paper = colour_named(look.paper) if look.paper else paper
        ink = _visible_on(paper, colour_named(look.ink) if look.ink else ink)
        pictures = look.pictures or tuple(
            self._picture(thing, look, name, model.pictures[size], size) for size in TileSize
        )
        drawing = drawing_of(look._replace(pictures=pictures), thing.name)
        solid = _is_bulky(thing) if look.solid is None else look.solid
        is_tinted = not (look.paper or _is_bulky(thing)) and paper != model.paper
        return replace(drawing, ink=ink, paper=paper, solid=solid, is_tinted=is_tinted)

    def _picture(
        self, thing: Thing, look: TerminalArt, model: str, rows: Grid, size: TileSize
    ) -> Grid:
        """Return the model's picture, with the thing's edges and its own characters."""
        text = look.text or look.ascii
        if size.is_ascii:
            text = look.ascii or (text if text.replace(FACING_MARK, "").isascii() else "")
        if not (text := text or self._appearance.initials.get(thing.name, "")):
            return rows
        if len(text) == 1 and thing.is_creature:
            text = f"[{text}" if thing.kind is Kind.BLOCK else text + FACING_MARK
        if model.endswith((" key", " door")):  # the letter of its colour would mislead
            rows = tuple(row.replace(model[0].upper(), " ") for row in rows)
        cells = [list(row) for row in rows]
        _mark_edges(cells, thing, size)
        arrows = [row for row in cells if row.count(FACING_MARK) == 2]
        middle = size.columns // 2
        row = arrows[0] if arrows else cells[(size.rows - 1) // 2]
        row[middle - 1 : middle + 1] = (text * 2)[:2]
        return tuple(map("".join, cells))


@lru_cache(maxsize=8)
def drawings_of(definitions: Definitions) -> Drawings:
    return Drawings(definitions)


def _is_bulky(thing: Thing) -> bool:
    return thing.kind is not Kind.MONSTER if thing.is_creature else thing.admits == ()


def _colours(thing: Thing, picture: Grid) -> tuple[Colour, Colour | None]:
    """Return an ink and a paper. What stands in the way is dark on bright, and the rest is not."""
    material = materials_in(picture)[0]
    hue, black = colour_named(_BRIGHTER.get(material, material)), colour_named("black")
    if _is_bulky(thing):
        return black, hue
    return hue, black.towards(hue, 0.22) if thing.sort is Sort.TILE else None


def _visible_on(paper: Colour | None, ink: Colour) -> Colour:
    """Among eight colours, two that differ can come out the same."""
    behind = paper.basic % colours.BRIGHT if paper else colours.BLACK
    if ink.basic % colours.BRIGHT != behind:
        return ink
    return ink._replace(basic=colours.WHITE if behind == colours.BLACK else colours.BLACK)


def _mark_edges(cells: list[list[str]], thing: Thing, size: TileSize) -> None:
    rows, columns = range(size.rows), range(size.columns)
    edges = (
        [(x, 0) for x in columns],
        [(0, y) for y in rows],
        [(x, -1) for x in columns],
        [(-1, y) for y in rows],
    )
    marks = _ASCII_WALLS if size.is_ascii else _WALLS
    for side, edge, mark in zip(DIRECTIONS, edges, marks, strict=True):
        for x, y in edge if side in thing.walls else ():
            cells[y][x] = mark
    if 0 < len(thing.ways) < len(DIRECTIONS) and size.rows > 1:
        arrows = "".join(size.arrows[DIRECTIONS.index(way)] for way in thing.ways)
        arrows *= 2 if len(arrows) == 1 else 1
        left = (size.columns - len(arrows)) // 2
        cells[-1][left : left + len(arrows)] = arrows
