"""Whose art a name stands for, and the check that it leads somewhere."""

from collections.abc import Iterable, Mapping
from typing import Final

from tilecade.chips.definitions.names import Mention, Use, canonical
from tilecade.chips.definitions.thing import Thing
from tilecade.textfiles.mistakes import near_miss, quoted

_CLASSIC: Final = "classic "


def linked(name: str, user: str, own: Mapping[str, Thing]) -> tuple[str, bool]:
    """Return the thing that `user`'s art names, and whether its classic art is meant."""
    if name in own:
        return name, name == user
    return name.removeprefix(_CLASSIC), True


def check_art(
    mentions: Iterable[Mention], classics: Mapping[str, Thing], things: Iterable[Thing]
) -> None:
    """May raise Mistake."""
    own = {thing.name: thing for thing in things}
    every = {**classics, **own}
    for mention in mentions:
        if mention.use not in (Use.ART, Use.DISGUISE):
            continue
        user = own[canonical(str(mention.value.address[1]))]
        name, is_classic = linked(mention.name, user.name, own)
        if mention.name not in every and (name not in classics or mention.use is Use.DISGUISE):
            advice = near_miss(mention.name, every)
            raise mention.mistake(f"nothing is named {quoted(mention.name)}{advice}")
        if mention.use is Use.DISGUISE:
            if every[name].is_creature != user.is_creature:
                raise mention.mistake("a creature is disguised as a creature, and a tile as a tile")
        elif name not in classics if is_classic else user.name in _needed(name, classics, own):
            raise mention.mistake(f"art leads in a circle, back to {user.name!r}")


def _needed(first: str, classics: Mapping[str, Thing], own: Mapping[str, Thing]) -> set[str]:
    """Return all the pack's things whose pictures go into this one's."""
    waiting, found = [first], set()
    while waiting:
        if (name := waiting.pop()) in own and name not in found:
            found.add(name)
            art = own[name].art
            if art:
                waiting += [art.source, art.over]
            if not (art and art.has_picture) and name not in classics:
                waiting.append(own[name].like)
    return found
