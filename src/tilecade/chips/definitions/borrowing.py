"""Bringing things from one pack's definitions into another's, with all that they need."""

import re
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from tilecade.chips.definitions.catalogue import Definitions, classic_things, read_definitions
from tilecade.chips.definitions.thing import Sort, Thing
from tilecade.textfiles.mistakes import TextError

_NAMING_VERBS: Final = ("become", "spawn", "morph", "give", "take")
_SYMBOL_LINE: Final = re.compile(r"""^[ \t]*["']?symbol["']?[ \t]*=.*\n""", re.I | re.MULTILINE)


class ClashError(ValueError):
    """Things cannot join a pack's definitions."""


class Borrowed(NamedTuple):
    definitions: Definitions  # in which the things that were there keep their codes
    notes: list[str]  # what the designer should be told


def borrow(
    ours: Definitions, theirs: Definitions, names: Iterable[str], *, same_pack: bool = False
) -> Borrowed:
    """Add their things of these names. Raise ClashError at a name in other use, or a limit.

    With `same_pack`, theirs are an earlier state of ours, so a name means what it does in ours.
    """
    own = {thing.name: thing for thing in ours.own}
    wanted = _with_needs(theirs, set(names), set(own) if same_pack else set())
    for thing in wanted:
        if thing.name in own and own[thing.name].behaviour != thing.behaviour:
            raise ClashError(f"this pack has a different {thing.name!r}; rename one of the two")
    if not (coming := [thing for thing in wanted if thing.name not in own]):
        return Borrowed(ours, [])
    notes = [f"Copied the definition of {', '.join(thing.name for thing in coming)}."]
    if not ours:
        notes.append("The pack now plays only under Lynx, and is saved as text, with no MS runs.")
    sources = [thing.source for thing in ours.own]
    for thing in coming:
        owner = ours[ours.symbols[thing.symbol]].name if thing.symbol in ours.symbols else ""
        if is_taken := owner not in ("", thing.name):
            notes.append(f"Here {thing.symbol!r} is {owner}, so {thing.name} has no symbol.")
        if thing.name in classic_things():
            notes.append(f"That changes {thing.name} in every level of this pack.")
        sources.append(_SYMBOL_LINE.sub("", thing.source) if is_taken else thing.source)
    try:
        merged = read_definitions("\n".join(sources))
    except TextError as error:
        raise ClashError(str(error).partition(": ")[2]) from None  # its place is in no file
    if not same_pack:
        _check_unchanged(merged, [*ours.own, *coming])
    return Borrowed(merged, notes)


def borrow_for(
    ours: Definitions, theirs: Definitions, layers: bytes, *, same_pack: bool = False
) -> Borrowed:
    """Add what a map of theirs needs."""
    names = (thing.name for thing in theirs.changes_in(layers))
    merged, notes = borrow(ours, theirs, names, same_pack=same_pack)
    for thing in theirs.used_by(layers) if ours and not same_pack else ():
        if merged.things[thing.name].behaviour != thing.behaviour:
            notes.append(f"This pack has changed {thing.name}, so it plays differently here.")
    return Borrowed(merged, notes)


def _with_needs(definitions: Definitions, names: set[str], settled: set[str]) -> list[Thing]:
    own = {thing.name: thing for thing in definitions.own if thing.name not in settled}
    waiting, found = list(names), set()
    while waiting:
        if (name := waiting.pop()) in own and name not in found:
            found.add(name)
            waiting += _needs(own[name], definitions)
    return [thing for name, thing in own.items() if name in found]


def _needs(thing: Thing, definitions: Definitions) -> Iterator[str]:
    yield from (thing.like, thing.toggles, *thing.named_by(*_NAMING_VERBS))
    yield from thing.art.names if thing.art else ()
    # Any pack has an owner for a classic word: a rule about monsters does not need every monster.
    classics = classic_things().values()
    words = set(thing.words_asked) - {word for each in classics for word in each.words}
    items = (each for each in classics if each.sort is Sort.ITEM)
    words |= set(thing.named_by("take all")) - {word for each in items for word in each.words}
    sent, heard = set(thing.named_by("send")), _heard_by(thing)
    for other in definitions.own:
        answers = sent & _heard_by(other) or heard.intersection(other.named_by("send"))
        if answers or words.intersection(other.words):
            yield other.name


def _heard_by(thing: Thing) -> set[str]:
    return {rule.signal for rule in thing.rules if rule.signal}


def _check_unchanged(merged: Definitions, things: Iterable[Thing]) -> None:
    """A thing follows what it is `like`, and the two packs may differ on a classic one."""
    for thing in things:
        if merged.things[thing.name].behaviour != thing.behaviour:
            raise ClashError(f"{thing.name!r} is like {thing.like!r}, on which the packs differ")
