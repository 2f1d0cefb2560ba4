"""All the things that a pack's levels can hold, by name and by code."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from typing import Final

from tilecade.chips.definitions import classic_files, dat_codes
from tilecade.chips.definitions.names import canonical
from tilecade.chips.definitions.reader import read_classics, read_own
from tilecade.chips.definitions.thing import DIRECTIONS, Kind, Sort, Thing
from tilecade.chips.definitions.tiles import OwnTile, Tile
from tilecade.chips.engine import codes
from tilecade.textfiles.mistakes import near_miss
from tilecade.textfiles.source import read_toml
from tilecade.textfiles.values import Document, Value

_NO_SYMBOL: Final = "%"
_BRINGING_VERBS: Final = ("become", "spawn", "morph", "give")


@cache
def classic_things() -> Mapping[str, Thing]:
    return read_classics(Value(tomllib.loads(classic_files.without_art())).table(list(Sort)))


class Definitions:
    """The classic things, and a pack's `own`. It never changes, and is false if there are none."""

    def __init__(self, own: Iterable[Thing] = ()) -> None:
        self.own = tuple(own)
        self._hash = hash(self.own)  # levels are keys of dicts
        self._successors: dict[str, list[Thing]] = {}

    @cached_property
    def things(self) -> Mapping[str, Thing]:
        """By name, with the classic ones first."""
        return {**classic_things(), **{thing.name: thing for thing in self.own}}

    @cached_property
    def new(self) -> tuple[Thing, ...]:
        """Its own, but for the classic ones that it changes."""
        return tuple(thing for thing in self.own if thing.code >= codes.FIRST_OWN_CODE)

    @property
    def text(self) -> str:
        """Its own, as they were typed."""
        return "\n".join(thing.source for thing in self.own)

    @property
    def first_name(self) -> str:
        """What to name when saying that a pack has things of its own."""
        return (self.new or self.own)[0].name

    def __getitem__(self, code: int) -> Thing:
        """Return what a code plays as."""
        return self._by_code.get(code) or self.things[dat_codes.PLAYED_AS.get(code, "wall")]

    def is_defined(self, code: int) -> bool:
        """Whether a code is a thing's own, and not an oddity of DAT files."""
        return code in self._by_code

    def is_oddity(self, code: int) -> bool:
        """Whether it is not meant for levels: such classic things have no symbol."""
        thing = self[code]
        if not self.is_defined(code):
            return not thing.is_creature
        return not thing.symbol and thing is classic_things().get(thing.name)

    def facings(self, code: int) -> range:
        """Return the codes of a thing that faces north, west, south or east; or just this one."""
        if code in dat_codes.CLONE_BLOCKS:
            return dat_codes.CLONE_BLOCKS
        return codes_of(self[code]) if self.is_defined(code) else range(code, code + 1)

    @cached_property
    def legend(self) -> Mapping[str, int]:
        """The code of all that a legend can name."""
        bare = {thing.name: usual_code(thing) for thing in self.new}
        return dat_codes.LEGEND | bare | {name: code for code, name in self._new_names.items()}

    def name_of(self, code: int) -> str:
        """As in a legend, with any facing."""
        return dat_codes.NAMES.get(code) or self._new_names.get(code) or f"0x{code:02X}"

    def about(self, code: int) -> str:
        """A description that was only inherited may no longer be true, so it is not given."""
        if not self.is_defined(code):
            return dat_codes.ABOUT.get(code, dat_codes.ABOUT_UNKNOWN)
        thing = self[code]
        classic = classic_things().get(thing.name)
        if thing.like and thing is not classic and thing.about == self.things[thing.like].about:
            return f"Something like {thing.like}."
        if classic and thing.about == classic.about and thing.behaviour != classic.behaviour:
            return "This pack changes how it works."
        return thing.about or f"This pack's own {thing.sort}."

    def tile(self, name_or_code: str | int) -> Tile | OwnTile:
        """Take a name as a legend does, or a code. Raise LookupError for an unknown name."""
        if not isinstance(name_or_code, str):
            code = name_or_code
        elif (name := canonical(name_or_code)) in self.legend:
            code = self.legend[name]
        else:
            raise LookupError(f"unknown tile {name!r}{near_miss(name, self.legend)}")
        if code in self._new_names:
            return OwnTile(code, self._new_names[code].upper().replace(" ", "_"))
        return Tile(code) if code < codes.VOID else Tile.WALL

    @cached_property
    def symbols(self) -> Mapping[str, int]:
        """The characters that need no legend. A classic thing keeps its own beside a new one."""
        names = {thing.symbol: thing.name for thing in (*classic_things().values(), *self.own)}
        return {key: self.legend[name] for key, name in (names | dat_codes.SYMBOLS).items() if key}

    def symbol_of(self, code: int) -> str:
        return self._symbols_by_code.get(code, _NO_SYMBOL)

    def used_by(self, layers: bytes) -> list[Thing]:
        """Return all that is on a map or can come to be in play there, in the order of `things`."""
        return self._all_from((self[code].name for code in set(layers)), _BRINGING_VERBS)

    def all_successors(self, tile: Thing) -> list[Thing]:
        """Return a tile, and all that it can turn into in any number of steps."""
        if tile.name not in self._successors:
            self._successors[tile.name] = self._all_from([tile.name], ("become",))
        return self._successors[tile.name]

    def changes_in(self, layers: bytes) -> list[Thing]:
        """Return what a map uses that does not play as a classic thing does."""
        if not self.own:
            return []
        classics = classic_things()
        return [
            thing
            for thing in self.used_by(layers)
            if thing.name not in classics or thing.behaviour != classics[thing.name].behaviour
        ]

    def translation_to(self, other: "Definitions", layers: bytes) -> bytes:
        """Return the table that gives a map the other's codes. Raise LookupError if it cannot."""
        table = bytearray(range(256))
        if other:  # the codes that no DAT defines play as walls, and are now spoken for
            table[codes.VOID :] = bytes([codes.WALL]) * (256 - codes.VOID)
        for code in set(layers) & self._new_names.keys():
            name = self._new_names[code]
            if name not in other.legend or other[other.legend[name]].name != self[code].name:
                raise LookupError(f"the {self[code].sort} {self[code].name!r} is not defined")
            table[code] = other.legend[name]
        return bytes(table)

    def __bool__(self) -> bool:
        return bool(self.own)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Definitions) and self.own == other.own)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return Definitions, (self.own,)

    def __repr__(self) -> str:
        return f"<Definitions of {', '.join(thing.name for thing in self.own) or 'nothing new'}>"

    @cached_property
    def _by_code(self) -> dict[int, Thing]:
        return {code: thing for thing in self.things.values() for code in codes_of(thing)}

    @cached_property
    def _new_names(self) -> dict[int, str]:
        return {
            code: f"{thing.name} {way}" if thing.is_creature else thing.name
            for thing in self.new
            for code, way in zip(codes_of(thing), DIRECTIONS, strict=False)
        }

    @cached_property
    def _symbols_by_code(self) -> dict[int, str]:
        found = {each: key for key, code in self.symbols.items() for each in self.facings(code)}
        return dict.fromkeys(self.facings(codes.SWIMMER), found[codes.PLAYER]) | found

    def _all_from(self, names: Iterable[str], verbs: tuple[str, ...]) -> list[Thing]:
        waiting, found = set(names), set()
        while waiting:
            found.add(name := waiting.pop())
            thing = self.things[name]
            waiting |= {*thing.named_by(*verbs), thing.toggles or name} - found
        return [thing for name, thing in self.things.items() if name in found]


CLASSIC: Final = Definitions()


def read_definitions(text: str) -> Definitions:
    """Read definitions alone, as `Definitions.text` gives them. May raise TextError."""

    def read(document: Document) -> Definitions:
        return Definitions(read_own(document.table(list(Sort)), document.source, classic_things()))

    return read_toml(text, read) if text else CLASSIC


def codes_of(thing: Thing) -> range:
    """A creature has a code for each way that it faces, but for the classic block."""
    has_facings = thing.is_creature and thing.code != codes.BLOCK
    return range(thing.code, thing.code + (len(DIRECTIONS) if has_facings else 1))


def usual_code(thing: Thing) -> int:
    """Return its code when nothing says which way it faces."""
    return thing.code + (codes.SOUTH if thing.kind is Kind.PLAYER else codes.NORTH)
