"""Compiling definitions to the tables that the Lynx engine reads."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from tilecade.chips.definitions.catalogue import Definitions
from tilecade.chips.definitions.key_reader import MOVES
from tilecade.chips.definitions.mentions import ENGINE_WORDS
from tilecade.chips.definitions.thing import DIRECTIONS, Action, Kind, Rule, Sort, Thing
from tilecade.chips.engine import codes
from tilecade.chips.engine.geometry import bend_between
from tilecade.chips.engine.lynx import tables
from tilecade.chips.engine.lynx.tables import Species, Tables, Terrain

_ENGINE_BITS: Final = (tables.SKATES, tables.SUCTION, tables.TANK, tables.ALL_CHIPS, tables.MONSTER)
_FOOTINGS: Final = {
    "firm": tables.FIRM,
    "hint": tables.FIRM,
    "ice": tables.ICE,
    **{f"force {way}": tables.FORCE for way in (*DIRECTIONS, "random")},
    "trap": tables.TRAP,
    "clone machine": tables.CLONE_MACHINE,
    "teleport": tables.TELEPORT,
    "brown button": tables.BROWN_BUTTON,
}
_ARROWS: Final = {f"force {way}": direction for direction, way in enumerate(DIRECTIONS)}
_SOUNDS: Final = {
    "chip": codes.TOOK_CHIP,
    "item": codes.TOOK_ITEM,
    "door": codes.OPENED_DOOR,
    "socket": codes.OPENED_SOCKET,
    "thief": codes.ROBBED,
    "button": codes.PRESSED_BUTTON,
    "clear": codes.CLEARED_TILE,
    "raise": codes.RAISED_WALL,
    "trap": codes.TRAPPED,
}
# The actions whose numbers are the same in every pack.
_FIXED: Final = {
    Action("destroy"): (tables.DESTROY, codes.PERISHED, codes.COLLIDED),
    Action("burn"): (tables.DESTROY, codes.PERISHED, codes.BURNED),
    Action("drown"): (tables.DESTROY, codes.SPLASHED, codes.DROWNED),
    Action("explode"): (tables.DESTROY, codes.EXPLODED, codes.BOMBED),
    Action("chip"): (tables.COUNT_CHIP,),
    Action("win"): (tables.WIN,),
    Action("press", "green"): (tables.PRESS, codes.GREEN_BUTTON),
    Action("press", "blue"): (tables.PRESS, codes.BLUE_BUTTON),
    Action("press", "red"): (tables.PRESS, codes.RED_BUTTON),
    **{Action("turn", way): (tables.TURN, MOVES.index(way)) for way in ("left", "back", "right")},
    **{Action("face", way): (tables.FACE, DIRECTIONS.index(way)) for way in DIRECTIONS},
    **{Action("sound", name): (tables.SOUND, event) for name, event in _SOUNDS.items()},
}
# No pack can take its name.
_VOID: Final = Thing(name="(void)", sort=Sort.TILE, code=codes.VOID, admits=())


@lru_cache(maxsize=8)
def tables_of(definitions: Definitions) -> Tables:
    return _Compiler(definitions).compile()


class _Compiler:
    def __init__(self, definitions: Definitions) -> None:
        self._definitions = definitions
        self._things = things = definitions.things
        self._items = sorted(
            (thing for thing in things.values() if thing.sort is Sort.ITEM),
            key=lambda item: item.code,
        )
        self._bits: dict[str, int] = dict(zip(ENGINE_WORDS, _ENGINE_BITS, strict=True))
        self._signals: dict[str, int] = {}
        free_bit = tables.FIRST_FREE_BIT
        for word in (word for thing in things.values() for word in thing.words_asked):
            if word not in self._bits:
                self._bits[word], free_bit = free_bit, free_bit << 1

    def compile(self) -> Tables:
        by_code = [_VOID if code == codes.VOID else self._definitions[code] for code in range(256)]
        grounds = {thing.name: thing for thing in by_code if not thing.is_creature}
        terrain = {name: self._terrain(thing) for name, thing in grounds.items()}
        creatures = {each.name: self._species(each) for each in by_code if each.is_creature}
        return Tables(
            [terrain.get(thing.name, terrain["wall"]) for thing in by_code],
            [creatures.get(thing.name) for thing in by_code],
            bytes(code - self._definitions.facings(code).start for code in range(256)),
            [item.code for item in self._items],
            [self._words(item.words) for item in self._items],
        )

    def _terrain(self, tile: Thing) -> Terrain:
        terrain = Terrain(tile.code, _FOOTINGS[tile.footing])
        terrain.arrow = _ARROWS.get(tile.footing, codes.NO_DIRECTION)
        terrain.shows_hint = tile.footing == "hint"
        terrain.toggled = self._things[tile.toggles].code if tile.toggles else tile.code
        terrain.admits = tables.ANYONE if tile.admits is None else self._words(tile.admits)
        walls = [DIRECTIONS.index(side) for side in tile.walls]
        terrain.walls = walls
        terrain.ways = [DIRECTIONS.index(way) for way in tile.ways]
        if tile.footing == "ice" and len(walls) == 2 and walls[0] != walls[1] ^ 2:
            terrain.bends = [bend_between(walls, direction) for direction in range(4)]
        terrain.on_enter = self._rules(tile, "enter")
        terrain.on_leave = self._rules(tile, "leave")
        terrain.on_bump = self._rules(tile, "bump")
        terrain.on_signal = self._rules(tile, "signal", "every")
        futures = [tile] if tile is _VOID else self._definitions.all_successors(tile)
        terrain.may_teleport = any(each.footing == "teleport" for each in futures)
        terrain.may_toggle = any(each.toggles for each in futures)
        terrain.may_listen = any(rule.signal or rule.period for f in futures for rule in f.rules)
        return terrain

    def _species(self, creature: Thing) -> Species:
        words = tables.ANYONE | self._words(creature.words)
        species = Species(creature.code, words | (tables.HARMLESS if creature.harmless else 0))
        species.is_player = creature.kind is Kind.PLAYER
        species.is_block = creature.kind is Kind.BLOCK
        species.pushers = self._words(creature.pushers) if species.is_block else 0
        species.moves = [MOVES.index(move) for move in creature.moves]
        species.rests = creature.pace == "half"
        species.is_slow = creature.pace == "slow"
        species.on_signal = self._rules(creature, "signal", "every")
        return species

    def _rules(self, thing: Thing, *events: str) -> list[tables.Rule]:
        return [self._rule(rule) for rule in thing.all_rules if rule.event in events]

    def _rule(self, rule: Rule) -> tables.Rule:
        return tables.Rule(
            self._signal(rule.signal) if rule.signal else 0,
            rule.period,
            self._words(rule.needs),
            self._words(rule.lacks),
            [tables.Action(*self._numbers(action)) for action in rule.actions],
        )

    def _numbers(self, action: Action) -> tuple[int, ...]:
        verb, name, direction = action
        match verb:
            case "become":
                return tables.BECOME, self._things[name].code
            case "spawn":
                return tables.SPAWN, self._things[name].code, DIRECTIONS.index(direction)
            case "morph":
                return tables.MORPH, self._things[name].code
            case "give":
                item = self._things[name]
                return tables.GIVE, self._items.index(item), item.counted
            case "take":
                return tables.TAKE, self._items.index(self._things[name])
            case "take all":
                return tables.TAKE_ALL, self._bits[name]
            case "time":
                return tables.CHANGE_TIME, int(name)
            case "send":
                return tables.SEND, self._signal(name)
            case _:
                return _FIXED[action]

    def _words(self, words: Iterable[str]) -> int:
        """A word that nothing asks for needs no bit."""
        return sum(self._bits.get(word, 0) for word in set(words))

    def _signal(self, name: str) -> int:
        return self._signals.setdefault(name, 1 << len(self._signals))
