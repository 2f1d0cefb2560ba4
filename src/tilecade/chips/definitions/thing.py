"""One tile, item or creature, in the words of its definition."""

from dataclasses import astuple, dataclass, field, fields
from enum import StrEnum
from functools import cached_property
from typing import Final, NamedTuple

from tilecade.chips.definitions.art.model import Art

DIRECTIONS: Final = ("north", "west", "south", "east")  # in the order of the engines' numbers
ALL_CHIPS: Final = "all chips"  # the player has this word while no chips are needed

_NOT_PLAY: Final = ("art", "code", "symbol", "about", "like", "keys", "source")


class Sort(StrEnum):
    TILE = "tile"
    ITEM = "item"  # a tile that the player picks up
    CREATURE = "creature"


class Kind(StrEnum):
    MONSTER = "monster"
    BLOCK = "block"
    PLAYER = "player"


class Action(NamedTuple):
    """`spawn bug north` is Action("spawn", "bug", "north"), and `time -5` has "-5" as its name."""

    verb: str
    name: str = ""
    direction: str = ""


@dataclass(frozen=True, kw_only=True)
class Rule:
    event: str  # enter, leave, bump, signal or every
    signal: str = ""
    period: int = 0  # in ticks
    needs: tuple[str, ...] = ()  # the words after `by` and `with`
    lacks: tuple[str, ...] = ()  # the word after `without`
    actions: tuple[Action, ...]


@dataclass(frozen=True, kw_only=True)
class Thing:
    """The defaults are what a definition gets for the keys that it leaves out."""

    name: str
    sort: Sort
    code: int = 0  # in a level's layers; of a creature, when it faces north
    symbol: str = ""
    about: str = ""
    art: Art | None = None  # a pack's own; `Appearance` has the classic art, and makes up the rest
    rules: tuple[Rule, ...] = ()
    traits: tuple[str, ...] = ()  # of a creature, or of whoever holds an item

    # Of tiles and items.
    admits: tuple[str, ...] | None = None  # None is everyone
    walls: tuple[str, ...] = ()
    ways: tuple[str, ...] = DIRECTIONS
    footing: str = "firm"
    toggles: str = ""
    counted: bool = False

    # Of creatures.
    kind: Kind = Kind.MONSTER
    moves: tuple[str, ...] = ()
    pace: str = "normal"
    pushers: tuple[str, ...] = (Kind.PLAYER,)
    harmless: bool = False

    like: str = ""
    keys: frozenset[str] = field(default=frozenset(), compare=False)  # given, or taken by `like`
    source: str = field(default="", compare=False, repr=False)  # its TOML, as it was typed

    @property
    def is_creature(self) -> bool:
        return self.sort is Sort.CREATURE

    @property
    def words(self) -> tuple[str, ...]:
        """What rules can ask of a creature, or of whoever holds an item."""
        if self.sort is Sort.TILE:
            return ()
        return (self.name, *self.traits, *([self.kind] if self.is_creature else []))

    @property
    def all_rules(self) -> tuple[Rule, ...]:
        """With an item's unwritten rule."""
        if self.sort is not Sort.ITEM:
            return self.rules
        actions = (Action("give", self.name), Action("become", "floor"), Action("sound", "item"))
        return (*self.rules, Rule(event="enter", needs=(Kind.PLAYER,), actions=actions))

    @property
    def words_asked(self) -> list[str]:
        conditions = [word for rule in self.all_rules for word in (*rule.needs, *rule.lacks)]
        pushers = self.pushers if self.is_creature and self.kind is Kind.BLOCK else ()
        return [*(self.admits or ()), *pushers, *conditions, *self.named_by("take all")]

    @cached_property
    def behaviour(self) -> dict[str, object]:
        """All that has an effect on play, as plain values. Stored progress depends on its form."""
        given = {
            each.name: getattr(self, each.name)
            for each in fields(self)
            if each.name not in _NOT_PLAY and getattr(self, each.name) != each.default
        }
        return given | {"rules": [astuple(rule) for rule in self.rules]}

    def named_by(self, *verbs: str) -> list[str]:
        return [name for verb in verbs for name in self._names_by_verb.get(verb, ())]

    @cached_property
    def _names_by_verb(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for action in (action for rule in self.all_rules for action in rule.actions):
            names.setdefault(action.verb, []).append(action.name)
        return names
