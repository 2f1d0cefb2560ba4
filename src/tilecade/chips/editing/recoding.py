"""Carrying levels over to definitions that have been rewritten."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from tilecade.chips.definitions.borrowing import borrow
from tilecade.chips.definitions.catalogue import Definitions
from tilecade.chips.definitions.thing import Thing
from tilecade.chips.model.level import Level
from tilecade.chips.model.pack import Pack


class Recoding:
    """Takes levels from what a file defined to what it defines now, by name."""

    def __init__(self, before: Pack, after: Pack) -> None:
        self.definitions = after.definitions
        self.renames = _renames(before, after)
        self._were_in_file = {thing.name for thing in before.definitions.own}
        self._extended: dict[tuple[Definitions, frozenset[str]], Definitions] = {}
        # By identity, as undo holds the same levels many times. The level keeps its id taken.
        self._missing: dict[int, tuple[Level, set[str]]] = {}
        self._recoded: dict[tuple[int, int], Level] = {}

    def levels(self, levels: Sequence[Level]) -> list[Level]:
        """What the file lacks is kept if a map uses it, or if it has yet to be saved.

        May raise ClashError or LookupError.
        """
        old = levels[0].definitions
        unsaved = {thing.name for thing in old.own} - self._were_in_file
        kept = frozenset(unsaved.union(*map(self._missing_from, levels)))
        if (old, kept) not in self._extended:
            self._extended[old, kept] = borrow(self.definitions, old, kept, same_pack=True)[0]
        return [self._under(level, self._extended[old, kept]) for level in levels]

    def _missing_from(self, level: Level) -> set[str]:
        if id(level) not in self._missing:
            names = {level.definitions[code].name for code in set(level.top + level.bottom)}
            self._missing[id(level)] = level, names - {*self.definitions.things, *self.renames}
        return self._missing[id(level)][1]

    def _under(self, level: Level, definitions: Definitions) -> Level:
        if (key := (id(level), id(definitions))) not in self._recoded:
            renamed = level
            if self.renames:
                own = level.definitions.own
                things = (
                    replace(each, name=self.renames.get(each.name, each.name)) for each in own
                )
                renamed = replace(level, definitions=Definitions(things))
            self._recoded[key] = renamed.under(definitions)
        return self._recoded[key]


def _renames(before: Pack, after: Pack) -> Mapping[str, str]:
    """A thing was renamed if a new one has its cells in the file's maps, or else all its keys."""
    old, new = before.definitions, after.definitions
    gone = [thing for thing in old.new if thing.name not in new.things]
    come = [thing for thing in new.new if thing.name not in old.things]
    renames = {}
    for thing in gone if come else ():
        heirs = _in_place_of(thing, before.levels, after.levels)
        kin = [each for each in come if each.sort is thing.sort]
        found = [each for each in kin if heirs == {each.name}]
        found = found or [each for each in kin if _keys(each) == _keys(thing)]
        if len(found) == 1:
            renames[thing.name] = found[0].name
    return renames


def _in_place_of(thing: Thing, before: Iterable[Level], after: Iterable[Level]) -> set[str]:
    return {
        new.definitions[now].name
        for old, new in zip(before, after, strict=False)
        for was, now in set(zip(old.top + old.bottom, new.top + new.bottom, strict=False))
        if old.definitions[was].name == thing.name
    }


def _keys(thing: Thing) -> Thing:
    return replace(thing, name="", code=0)
