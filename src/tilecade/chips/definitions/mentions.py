"""The checks that need every definition: whether each name that is used stands for something."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final

from tilecade.chips.definitions.names import Mention, Use
from tilecade.chips.definitions.thing import ALL_CHIPS, Kind, Sort, Thing
from tilecade.textfiles.mistakes import near_miss, quoted

# Each of these is a bit of one machine word.
MOST_WORDS: Final = 60
MOST_SIGNALS: Final = 60
ENGINE_WORDS: Final = ("skates", "suction", "tank", ALL_CHIPS, Kind.MONSTER)

_SORTS: Final = {
    Use.TILE: (Sort.TILE, Sort.ITEM),
    Use.ITEM: (Sort.ITEM,),
    Use.CREATURE: (Sort.CREATURE,),
    Use.SPAWNED: (Sort.CREATURE,),
}


def check_mentions(
    mentions: Sequence[Mention], classics: Mapping[str, Thing], own: Iterable[Thing]
) -> None:
    """May raise Mistake."""
    things = {**classics, **{thing.name: thing for thing in own}}
    for mention in mentions:
        if mention.use in _SORTS:
            _check_thing(mention, things)
    asked = [each for each in mentions if each.use in (Use.WORD, Use.ITEM_WORD)]
    _check_words(asked, things.values())
    classic_words = {word for thing in classics.values() for word in thing.words_asked}
    classic_words.update(ENGINE_WORDS)
    what = f"words that are asked for, with the classic {len(classic_words)}"
    _check_count(asked, classic_words, MOST_WORDS, what)
    _check_signals([each for each in mentions if each.use in (Use.SENT, Use.HEARD)])


def a_or_an(sort: Sort) -> str:
    return "an item" if sort is Sort.ITEM else f"a {sort}"


def _check_thing(mention: Mention, things: Mapping[str, Thing]) -> None:
    name, sorts = mention.name, _SORTS[mention.use]
    if name not in things:
        kin = [each.name for each in things.values() if each.sort in sorts]
        raise mention.mistake(f"unknown {sorts[0]} {quoted(name)}{near_miss(name, kin)}")
    if things[name].sort not in sorts:
        raise mention.mistake(f"{name!r} is {a_or_an(things[name].sort)}, not {a_or_an(sorts[0])}")
    if mention.use is Use.SPAWNED and things[name].kind is Kind.PLAYER:
        raise mention.mistake(f"{name!r} is a player, and cannot be spawned")


def _check_words(asked: Sequence[Mention], things: Iterable[Thing]) -> None:
    owners = {Use.WORD: {ALL_CHIPS}, Use.ITEM_WORD: set()}
    for thing in things:
        owners[Use.WORD].update(thing.words)
        if thing.sort is Sort.ITEM:
            owners[Use.ITEM_WORD].update(thing.words)
    for mention in asked:
        if mention.name not in (known := owners[mention.use]):
            nothing = "nothing" if mention.use is Use.WORD else "no item"
            advice = near_miss(mention.name, sorted(known))
            raise mention.mistake(f"{nothing} has the name or trait {mention.name!r}{advice}")


def _check_signals(mentions: Sequence[Mention]) -> None:
    _check_count(mentions, set(), MOST_SIGNALS, "signals")
    for use, other, fate in ((Use.HEARD, Use.SENT, "sent"), (Use.SENT, Use.HEARD, "heard")):
        answers = {each.name for each in mentions if each.use is other}
        for mention in mentions:
            if mention.use is use and mention.name not in answers:
                advice = near_miss(mention.name, sorted(answers))
                raise mention.mistake(f"the signal {mention.name!r} is never {fate}{advice}")


def _check_count(mentions: Sequence[Mention], names: set[str], most: int, what: str) -> None:
    for mention in mentions:
        names.add(mention.name)
        if len(names) > most:
            raise mention.mistake(f"a pack may have {most} {what}; {mention.name!r} is one more")
