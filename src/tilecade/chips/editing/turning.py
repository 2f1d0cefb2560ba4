"""What tiles become when the map is turned or mirrored, or a track goes round a corner."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from tilecade.chips.definitions.catalogue import Definitions
from tilecade.chips.definitions.thing import DIRECTIONS, Thing

Turn = tuple[int, int, int, int]  # where north, west, south and east go

CLOCKWISE: Turn = (3, 0, 1, 2)
LEFT_TO_RIGHT: Turn = (0, 3, 2, 1)
TOP_TO_BOTTOM: Turn = (2, 1, 0, 3)

ARROWS = tuple(f"force {way}" for way in DIRECTIONS)  # footings, by direction


@lru_cache(maxsize=1024)
def turned(definitions: Definitions, tile: int, turn: Turn) -> int:
    """A tile stays as it is if the pack has none for it to turn into."""
    if len(four := definitions.facings(tile)) == len(DIRECTIONS):
        return four[turn[tile - four.start]]
    thing = definitions[tile]
    wanted = _turned_thing(thing, turn)
    found = None if wanted == thing else closest(definitions, wanted)
    return tile if found is None else found


def closest(definitions: Definitions, wanted: Thing) -> int | None:
    """Return the tile that has these keys. Its rules may name other things, as a gate's would."""
    words, outline = set(wanted.name.split()), _outline(wanted)

    def likeness(thing: Thing) -> tuple[bool, int]:
        is_exact = (thing.rules, thing.toggles) == (wanted.rules, wanted.toggles)
        return is_exact, len(words.intersection(thing.name.split()))

    alike = [thing for thing in definitions.things.values() if _outline(thing) == outline]
    return max(alike, key=likeness).code if alike else None


def sides(directions: Sequence[int]) -> tuple[str, ...]:
    """As a thing holds its `walls` and `ways`."""
    return tuple(DIRECTIONS[each] for each in sorted(directions))


def _turned_thing(thing: Thing, turn: Turn) -> Thing:
    to = {way: DIRECTIONS[turn[index]] for index, way in enumerate(DIRECTIONS)}
    rules = []
    for rule in thing.rules:
        actions = (
            action._replace(name=to[action.name])
            if action.verb == "face"
            else action._replace(direction=to.get(action.direction, ""))
            for action in rule.actions
        )
        rules.append(replace(rule, actions=tuple(actions)))
    return replace(
        thing,
        walls=sides([turn[DIRECTIONS.index(side)] for side in thing.walls]),
        ways=sides([turn[DIRECTIONS.index(side)] for side in thing.ways]),
        footing=" ".join(to.get(word, word) for word in thing.footing.split()),
        rules=tuple(rules),
    )


def _outline(thing: Thing) -> object:
    """All its behaviour, but for its name and the names of the tiles that it turns into."""
    rules = [
        (replace(rule, actions=()), [each for each in rule.actions if each.verb != "become"])
        for rule in thing.rules
    ]
    changes = len(thing.named_by("become")), bool(thing.toggles)
    return thing.behaviour | {"name": "", "rules": rules, "toggles": changes}
