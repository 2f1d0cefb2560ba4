"""From `[tile.NAME]`, `[item.NAME]` and `[creature.NAME]` tables to things."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Final, NamedTuple

from tilecade.chips.definitions import dat_codes
from tilecade.chips.definitions.art.links import check_art
from tilecade.chips.definitions.key_reader import KEYS, read_key
from tilecade.chips.definitions.mentions import a_or_an, check_mentions
from tilecade.chips.definitions.names import Mention, canonical, fault_in
from tilecade.chips.definitions.sources import as_typed
from tilecade.chips.definitions.thing import DIRECTIONS, Kind, Sort, Thing
from tilecade.chips.engine.codes import FIRST_OWN_CODE
from tilecade.textfiles.mistakes import near_miss, quoted
from tilecade.textfiles.values import Table, Value

MOST_CODES: Final = 256 - FIRST_OWN_CODE

_KEYS_OF_KINDS: Final = {
    "moves": (Kind.MONSTER,),
    "pace": (Kind.MONSTER,),
    "pushers": (Kind.BLOCK,),
    "harmless": (Kind.MONSTER, Kind.BLOCK),
}


class _Entry(NamedTuple):
    sort: Sort
    value: Value
    source: str = ""


def read_classics(document: Table) -> dict[str, Thing]:
    """Their codes are those of a DAT."""
    entries = {canonical(key): entry for key, entry in _entries(document)}
    reader = _Reader(entries, {name: dat_codes.code_of(name) for name in entries}, {}, ())
    return {name: reader.thing(name) for name in entries}


def read_own(
    document: Table, text: str, classics: Mapping[str, Thing], pack_keys: tuple[str, ...] = ()
) -> tuple[Thing, ...]:
    """Return a pack's things in the order of its `text`. May raise Mistake."""
    entries = checked_names(document, classics)
    if not entries:
        return ()
    sources = as_typed(text, {name: entry.value for name, entry in entries.items()})
    entries = {name: entries[name]._replace(source=source) for name, source in sources.items()}
    reader = _Reader(entries, _codes(entries, classics), classics, pack_keys)
    own = tuple(map(reader.thing, entries))
    check_mentions(reader.mentions, classics, own)
    check_art(reader.mentions, classics, own)
    return own


def _entries(document: Table) -> Iterator[tuple[str, _Entry]]:
    for sort in Sort:
        for key, value in document.optional(sort.value, {}).entries():
            yield key, _Entry(sort, value)


def checked_names(document: Table, classics: Mapping[str, Thing]) -> dict[str, _Entry]:
    entries: dict[str, _Entry] = {}
    readings = set(dat_codes.LEGEND)
    codes_left = MOST_CODES
    for key, entry in _entries(document):
        name, sort, value = canonical(key), entry.sort, entry.value
        if not isinstance(value.raw, dict):
            raise value.bad_key(f"each {sort} should start with [{sort}.NAME]")
        if name in entries:
            raise value.bad_key(f"{name!r} is defined twice")
        entries[name] = entry
        if name in classics:
            if (was := classics[name].sort) is not sort:
                raise value.bad_key(f"{name!r} is a classic {was}, so define it as [{was}.NAME]")
            continue
        if fault := fault_in(name):
            raise value.bad_key(fault)
        facings = [f"{name} {way}" for way in DIRECTIONS] if sort is Sort.CREATURE else []
        if taken := next((each for each in (name, *facings) if each in readings), ""):
            raise value.bad_key(f"a legend already reads {taken!r} as something else")
        readings.update((name, *facings))
        codes_left -= len(facings) or 1
        if codes_left < 0:
            raise value.bad_key(
                f"too many new things: there are {MOST_CODES} codes, and a tile or item takes one,"
                " a creature four"
            )
    return entries


def _codes(entries: Mapping[str, _Entry], classics: Mapping[str, Thing]) -> dict[str, int]:
    codes, free = {}, FIRST_OWN_CODE
    for name, entry in entries.items():
        codes[name] = classics[name].code if name in classics else free
        if name not in classics:
            free += len(DIRECTIONS) if entry.sort is Sort.CREATURE else 1
    return codes


class _Reader:
    """Reads each definition once, and what it is `like` before it."""

    def __init__(
        self,
        entries: Mapping[str, _Entry],
        codes: Mapping[str, int],
        classics: Mapping[str, Thing],
        pack_keys: tuple[str, ...],
    ) -> None:
        self.mentions: list[Mention] = []
        self._entries = entries
        self._codes = codes
        self._classics = classics
        self._pack_keys = pack_keys
        self._done: dict[str, Thing] = {}
        self._under_way: set[str] = set()
        self._symbols = {each.symbol: each.name for each in classics.values()} | dat_codes.SYMBOLS

    def thing(self, name: str) -> Thing:
        if name not in self._entries:
            return self._classics[name]
        if name not in self._done:
            self._under_way.add(name)
            self._done[name] = self._read(name)
            self._under_way.remove(name)
        return self._done[name]

    def _read(self, name: str) -> Thing:
        sort, value, source = self._entries[name]
        _check_keys_of_sort(value, sort)
        table = value.table(KEYS[sort], self._pack_keys)
        given = {key: read_key(key, each, sort, self.mentions) for key, each in table.items()}
        blank = self._classics.get(name) or Thing(name=name, sort=sort)
        start = self._liked(given["like"], sort, table["like"]) if "like" in given else blank
        start = replace(
            start, name=name, code=self._codes[name], symbol=blank.symbol, like="", art=None
        )
        thing = replace(start, keys=start.keys.union(given), source=source, **given)
        if "symbol" in table:
            self._take_symbol(thing, table["symbol"])
        if name in self._classics and thing.kind is not blank.kind:
            place = table.get("kind") or table["like"]
            raise place.mistake(f"{name!r} is a classic {blank.kind}, and must stay one")
        _check_keys_of_kind(thing, table)
        return thing

    def _liked(self, name: str, sort: Sort, like: Value) -> Thing:
        if name in self._under_way:
            raise like.mistake(f"like leads in a circle, back to {name!r}")
        known = {each: thing.sort for each, thing in self._classics.items()}
        known |= {each: entry.sort for each, entry in self._entries.items()}
        if name not in known:
            kin = [each for each in known if known[each] is sort]
            raise like.mistake(f"unknown {sort} {quoted(name)}{near_miss(name, kin)}")
        if (other := known[name]) is not sort:
            raise like.mistake(f"{name!r} is {a_or_an(other)}, so no {sort} can be like it")
        return self.thing(name)

    def _take_symbol(self, thing: Thing, symbol: Value) -> None:
        if (owner := self._symbols.setdefault(thing.symbol, thing.name)) != thing.name:
            raise symbol.mistake(f"the symbol {thing.symbol!r} already stands for {owner}")


def _check_keys_of_sort(definition: Value, sort: Sort) -> None:
    for key, value in definition.entries():
        owners = [each for each in Sort if canonical(key) in KEYS[each]]
        if owners and sort not in owners:
            sorts = " or ".join(map(a_or_an, owners))
            raise value.bad_key(f"{a_or_an(sort)} may not have {canonical(key)}; {sorts} may")


def _check_keys_of_kind(thing: Thing, table: Table) -> None:
    idle = {"moves": not thing.moves, "pace": thing.pace == "normal"}
    for key, kinds in _KEYS_OF_KINDS.items():
        if key in thing.keys and thing.kind not in kinds and not idle.get(key):
            cause = f"a {thing.kind} may not have {key}"
            if key in table:
                raise table[key].bad_key(cause)
            raise table["like"].mistake(f"{cause}, which it would get from {thing.like!r}")
