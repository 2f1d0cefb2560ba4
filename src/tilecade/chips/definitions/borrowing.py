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
    ours: Definitions,
    theirs: Definitions,
    layers: bytes,
    *,
    same_pack: bool = False,
    only_new: bool = False,
) -> Borrowed:
    """Add what a map of theirs needs. With `only_new`, not their changes to classic things."""
    changes = (thing.name for thing in theirs.changes_in(layers))
    names = (name for name in changes if not (only_new and name in classic_things()))
    merged, notes = borrow(ours, theirs, names, same_pack=same_pack)
    for thing in theirs.used_by(layers) if not same_pack else ():
        if thing.name in merged.things and merged.things[thing.name].behaviour != thing.behaviour:
            notes.append(f"The two packs differ on {thing.name}; it plays as this one has it.")
    return Borrowed(merged, notes)


def _with_needs(definitions: Definitions, names: set[str], settled: set[str]) -> list[Thing]:
    own = {thing.name: thing for thing in definitions.own if thing.name not in settled}
    waiting, found = list(names), dict[str, Thing]()
    while waiting:
        if (name := waiting.pop()) in own and name not in found:
            found[name] = own[name]
            waiting += _needs(own[name], definitions)
        if not waiting:  # a word that nothing has is a mistake, so as a last resort any owner comes
            asked = {word for thing in found.values() for word in _new_words_asked(thing)}
            there = (definitions.things.get(name) for name in (*found, *settled))
            lacking = asked.difference(*(thing.words for thing in there if thing))
            waiting = [name for name, thing in own.items() if lacking.intersection(thing.words)]
    return [thing for name, thing in own.items() if name in found]


def _needs(thing: Thing, definitions: Definitions) -> Iterator[str]:
    """A changed classic thing comes only if the change bears on this one: any floor will do."""
    classics = classic_things()
    named = (
        thing.toggles,
        *thing.named_by(*_NAMING_VERBS),
        *(thing.art.names if thing.art else ()),
    )
    yield from (thing.like, *(name for name in named if name not in classics))
    words, sent, heard = _new_words_asked(thing), set(thing.named_by("send")), _heard_by(thing)
    for other in definitions.own:
        answers = sent & _heard_by(other) or heard.intersection(other.named_by("send"))
        # A new creature that merely shares a trait can be done without.
        matters = other.sort is Sort.ITEM or other.name in classics or other.name in words
        reacts = other.name in classics and _new_words_asked(other).intersection(thing.words)
        if answers or reacts or (matters and words.intersection(other.words)):
            yield other.name


def _new_words_asked(thing: Thing) -> set[str]:
    """Any pack has an owner for a classic word: a rule about monsters needs no monster."""
    classics = classic_things().values()
    words = set(thing.words_asked).difference(*(each.words for each in classics))
    items = (each.words for each in classics if each.sort is Sort.ITEM)
    return words | set(thing.named_by("take all")).difference(*items)


def _heard_by(thing: Thing) -> set[str]:
    return {rule.signal for rule in thing.rules if rule.signal}


def _check_unchanged(merged: Definitions, things: Iterable[Thing]) -> None:
    """A thing follows what it is `like`, and the two packs may differ on a classic one."""
    for thing in things:
        if merged.things[thing.name].behaviour != thing.behaviour:
            raise ClashError(f"{thing.name!r} is like {thing.like!r}, on which the packs differ")
