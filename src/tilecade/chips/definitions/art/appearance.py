"""How the things of a pack look, for any face: their pictures, and what is disguised as what."""

import tomllib
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Final

from tilecade.chips.definitions import classic_files, dat_codes
from tilecade.chips.definitions.art import emblems, grids
from tilecade.chips.definitions.art.figures import Figure, figure_of, usual_facings, with_every_pose
from tilecade.chips.definitions.art.links import linked
from tilecade.chips.definitions.art.model import Art, Grid
from tilecade.chips.definitions.art.reader import read_art
from tilecade.chips.definitions.catalogue import (
    Definitions,
    classic_things,
    codes_of,
)
from tilecade.chips.definitions.thing import Kind, Sort, Thing
from tilecade.chips.engine import codes
from tilecade.textfiles.values import Value

_CODES: Final = range(256)
SWIMMERS: Final = range(codes.SWIMMER, codes.SWIMMER + 4)  # under MS, the player in water


@cache
def classic_art(name: str) -> Art:
    """Of a classic thing, or of one of the extras. It is read only when something is drawn."""
    if thing := classic_things().get(name):
        return read_art(Value(tomllib.loads(classic_files.art_of(name))), thing.sort, [])
    return read_art(Value(_extras()[name]), Sort.CREATURE, [])


@cache
def classic_figure(name: str) -> Figure:
    art, thing = classic_art(name), classic_things().get(name)
    start, ground = (classic_figure(each) if each else None for each in (art.source, art.over))
    return figure_of(art, usual_facings(thing) if thing else "fixed", start, ground)


@cache
def _extras() -> dict[str, object]:
    return tomllib.loads((files("tilecade") / "assets/art/extras.toml").read_text(encoding="utf-8"))


class Appearance:
    def __init__(self, definitions: Definitions) -> None:
        self.definitions = definitions
        self._own = {thing.name: thing for thing in definitions.own}
        self._figures: dict[str, Figure] = {}

    def art(self, thing: Thing) -> Art:
        return classic_art(thing.name) if self.is_classic(thing) else thing.art or Art()

    def is_classic(self, thing: Thing) -> bool:
        """Whether it looks as it does in any pack."""
        return thing.art is None and thing.name in classic_things()

    def figure(self, thing: Thing) -> Figure:
        if self.is_classic(thing):
            return classic_figure(thing.name)
        if thing.name not in self._figures:
            self._figures[thing.name] = self._own_figure(thing)
        return self._figures[thing.name]

    def posed_figure(self, thing: Thing) -> Figure:
        """A player's has every pose."""
        is_own_player = thing.code in self.players and not self.is_classic(thing)
        return with_every_pose(self.figure(thing)) if is_own_player else self.figure(thing)

    def model(self, thing: Thing) -> tuple[str, bool]:
        """Name what a thing's looks start from, and say whether that is classic art."""
        art = self.art(thing)
        if art.source:
            return linked(art.source, thing.name, self._own)
        if thing.name in classic_things():
            return thing.name, True
        liked = thing
        while liked.like and not art.has_picture:
            liked = self.definitions.things[liked.like]
            if (liked.kind, liked.footing) != (thing.kind, thing.footing):
                break
            if liked.name in classic_things() or self.art(liked).has_picture:
                return liked.name, self.is_classic(liked)
        return emblems.model_of(thing, self.definitions.things), True

    @cached_property
    def initials(self) -> Mapping[str, str]:
        """By the name of each new thing."""
        return emblems.initials_of(self.definitions.new)

    @cached_property
    def players(self) -> frozenset[int]:
        things = self.definitions.things.values()
        players = (each for each in things if each.is_creature and each.kind is Kind.PLAYER)
        return frozenset(code for player in players for code in codes_of(player)).union(SWIMMERS)

    @cached_property
    def waters(self) -> frozenset[int]:
        """The tiles in which a player swims: those that can drown."""
        tiles = (each for each in self.definitions.things.values() if not each.is_creature)
        return frozenset(tile.code for tile in tiles if tile.named_by("drown"))

    @cached_property
    def see_through(self) -> frozenset[int]:
        """What does not hide the tile beneath it: the items, and the creatures but for blocks."""
        things = (each for each in self.definitions.things.values() if each.sort is not Sort.TILE)
        return frozenset(
            code for thing in things if thing.kind is not Kind.BLOCK for code in codes_of(thing)
        )

    @cached_property
    def disguises(self) -> bytes:
        """For each code, the one that is shown in play."""
        table = bytearray(_CODES)
        for thing in self.definitions.things.values():
            shown = codes_of(self._disguise(thing))
            for facing, code in enumerate(codes_of(thing)):
                table[code] = shown[facing % len(shown)]
        table[codes.VOID] = table[codes.WALL]
        for code in dat_codes.CLONE_BLOCKS:
            table[code] = table[codes.BLOCK]
        return bytes(table)

    def name_in_play(self, thing: Thing) -> str:
        """Where others are disguised as a thing, its label says no more than can be seen."""
        shared = self.disguises.count(thing.code) > 1 and not thing.is_creature
        return (self.art(thing).terminal.label if shared else "") or thing.name

    def _disguise(self, thing: Thing) -> Thing:
        seen = set()
        while thing.name not in seen and (name := self._disguise_of(thing)):
            seen.add(thing.name)
            thing = self.definitions.things[name]
        return thing

    def _disguise_of(self, thing: Thing) -> str:
        # A game with no pictures needs these too, and should not wait for all the art to be read.
        if self.is_classic(thing) and "disguise" not in classic_files.art_of(thing.name):
            return ""
        return self.art(thing).disguise

    def _named(self, name: str, is_classic: bool) -> Figure:
        return classic_figure(name) if is_classic else self.figure(self._own[name])

    def _own_figure(self, thing: Thing) -> Figure:
        art = self.art(thing)
        ground = self._named(*linked(art.over, thing.name, self._own)) if art.over else None
        if art.has_picture and not art.source:
            return figure_of(art, usual_facings(thing), None, ground)
        model, is_classic = self.model(thing)
        start = self._named(model, is_classic)
        if art.source or thing.name in classic_things():
            return figure_of(art, usual_facings(thing), start, ground)

        main = grids.materials_in(start.still)[0]
        hue = emblems.hue_of(thing, self.definitions.new.index(thing), model, unlike=main)
        art = art._replace(recolour=art.recolour or ((main, hue),))
        hue = art.recolour[0][1]
        centred = model in ("tile emblem", "hazard emblem", "item emblem", "wall", "block")

        def marked(grid: Grid) -> Grid:
            grid = emblems.with_edges(grid, thing, self.definitions.things.get(model))
            return emblems.with_badge(grid, self.initials[thing.name], hue, centred=centred)

        return figure_of(art, usual_facings(thing), start, ground).changed(marked)


@lru_cache(maxsize=8)
def appearance_of(definitions: Definitions) -> Appearance:
    return Appearance(definitions)
