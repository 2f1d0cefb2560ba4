"""Reading the keys of one definition, each by itself."""

from typing import Any, Final

from tilecade.chips.definitions.art.reader import read_art
from tilecade.chips.definitions.names import Mention, Use, canonical, read_choice, read_word
from tilecade.chips.definitions.rule_reader import read_rule
from tilecade.chips.definitions.thing import DIRECTIONS, Kind, Sort
from tilecade.textfiles.mistakes import quoted
from tilecade.textfiles.values import Value

FOOTINGS: Final = (
    *("firm", "ice", *(f"force {way}" for way in DIRECTIONS), "force random"),
    *("trap", "clone machine", "teleport", "brown button", "hint"),
)
MOVES: Final = ("ahead", "left", "back", "right", "wander", "random", "chase", "flee", "mimic")
PACES: Final = ("normal", "half", "slow")

_COMMON_KEYS: Final = ("like", "rules", "about", "art", "symbol")
_TILE_KEYS: Final = (*_COMMON_KEYS, "admits", "walls", "ways", "footing", "toggles")
KEYS: Final = {
    Sort.TILE: _TILE_KEYS,
    Sort.ITEM: (*_TILE_KEYS, "traits", "counted"),
    Sort.CREATURE: (*_COMMON_KEYS, "kind", "traits", "moves", "pace", "pushers", "harmless"),
}
_MOST_ENTRIES: Final = 16


def read_key(key: str, value: Value, sort: Sort, mentions: list[Mention]) -> Any:
    """Return the value of the `Thing` field of that name. Names used are added to `mentions`."""
    match key:
        case "about":
            return " ".join(value.text().split())
        case "art":
            return read_art(value, sort, mentions)
        case "symbol":
            return _symbol(value)
        case "like":
            return canonical(value.text())
        case "toggles":
            mentions.append(Mention(Use.TILE, name := canonical(value.text()), value))
            return name
        case "rules":
            return tuple(read_rule(each, sort, mentions) for each in _entries(value))
        case "traits":
            return tuple(read_word(each.text(), each) for each in _entries(value))
        case "admits" | "pushers":
            asked = [
                Mention(Use.WORD, read_word(each.text(), each), each) for each in _entries(value)
            ]
            mentions += asked
            return tuple(mention.name for mention in asked)
        case "walls" | "ways":
            sides = {read_choice(each, "direction", DIRECTIONS) for each in _entries(value)}
            return tuple(side for side in DIRECTIONS if side in sides)
        case "moves":
            return tuple(read_choice(each, "move", MOVES) for each in _entries(value))
        case "footing":
            return read_choice(value, "footing", FOOTINGS)
        case "pace":
            return read_choice(value, "pace", PACES)
        case "kind":
            return Kind(read_choice(value, "kind", [kind.value for kind in Kind]))
        case _:
            return value.flag()


def _entries(value: Value) -> list[Value]:
    if isinstance(value.raw, list) and len(value.raw) > _MOST_ENTRIES:
        raise value.should_be(f"a list of {_MOST_ENTRIES} entries at most, not {len(value.raw)}")
    return value.items()


def _symbol(value: Value) -> str:
    symbol = value.text()
    if len(symbol) != 1 or symbol.isspace() or not symbol.isprintable():
        raise value.should_be(f"one visible character, not {quoted(symbol)}")
    return symbol
