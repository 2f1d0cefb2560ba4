"""What can ever happen on a map, judged generously from the definitions: only a no is certain."""

import math
from collections.abc import Callable, Iterable

from tilecade.chips.definitions.catalogue import Definitions
from tilecade.chips.definitions.thing import ALL_CHIPS, Kind, Rule, Sort, Thing


class Prospects:
    """A tile is judged with all that it can turn into, which may happen as it is being entered."""

    def __init__(self, definitions: Definitions, layers: bytes) -> None:
        self._definitions = definitions
        self._layers = layers
        self.things = definitions.used_by(layers)
        self.creatures = [thing for thing in self.things if thing.is_creature]
        players = [each for each in self.creatures if each.kind is Kind.PLAYER]
        self._others = [each for each in self.creatures if each.kind is not Kind.PLAYER]
        items = [thing for thing in self.things if thing.sort is Sort.ITEM]
        self._player_words = {word for thing in players + items for word in thing.words}
        self._futures = {
            code: definitions.all_successors(definitions[code])
            for code in set(layers)
            if not definitions[code].is_creature
        }

    def tiles_that_may(self, test: Callable[[Thing], object]) -> set[int]:
        """Return the codes on the map that pass a test, or can turn into a tile that does."""
        return {code for code, futures in self._futures.items() if any(map(test, futures))}

    def tiles_that_may_at_first(self, test: Callable[[Thing], object]) -> set[int]:
        """The same, before the player has been there: a door does not open itself."""
        return {code for code in self._futures if any(map(test, self._futures_without_him(code)))}

    def _futures_without_him(self, code: int) -> list[Thing]:
        found = [self._definitions[code]]
        for tile in found:
            is_visited = tile.footing == "teleport" or tile.named_by("spawn")
            if any(is_visited or _admits(tile, other) for other in self._others):
                return self._futures[code]
            rules = (rule for rule in tile.rules if rule.event not in ("enter", "leave"))
            names = {each.name for rule in rules for each in rule.actions if each.verb == "become"}
            names = {*names, tile.toggles or tile.name} - {each.name for each in found}
            found += [self._definitions.things[name] for name in names]
        return found

    def admits_player(self, tile: Thing, *, with_all_chips: bool) -> bool:
        if tile.admits is None or (with_all_chips and ALL_CHIPS in tile.admits):
            return True
        return not self._player_words.isdisjoint(tile.admits)

    def can_be_won_from_afar(self) -> bool:
        """Whether a signal, a timer, a monster or a block might win, wherever the player is."""
        if any(rule.signal or rule.period for rule in _rules_with("win", self.things)):
            return True
        return any(
            set(rule.needs) <= set(other.words)
            and (rule.event == "leave" or any(_admits(tile, other) for tile in futures))
            for futures in self._futures.values()
            for rule in _rules_with("win", futures)
            if rule.event != "bump"
            for other in self._others
        )

    def most_chips(self) -> float:
        """Return how many can be counted, which is infinite if any rule might count again."""
        if _rules_with("chip", self.creatures):
            return math.inf
        return sum(self._layers.count(code) * self._chips_from(code) for code in self._futures)

    def _chips_from(self, code: int) -> float:
        tile = self._definitions[code]
        if _rules_with("chip", (each for each in self._futures[code] if each is not tile)):
            return math.inf
        return max(map(self._chips_by, _rules_with("chip", [tile])), default=0)

    def _chips_by(self, rule: Rule) -> float:
        becomes = [action.name for action in rule.actions if action.verb == "become"]
        if rule.event != "enter" or not becomes:
            return math.inf
        left = self._definitions.all_successors(self._definitions.things[becomes[-1]])
        if _rules_with("chip", left):
            return math.inf
        return sum(action.verb == "chip" for action in rule.actions)


def _rules_with(verb: str, things: Iterable[Thing]) -> list[Rule]:
    rules = (rule for thing in things for rule in thing.rules)
    return [rule for rule in rules if any(action.verb == verb for action in rule.actions)]


def _admits(tile: Thing, creature: Thing) -> bool:
    return tile.admits is None or not set(tile.admits).isdisjoint(creature.words)
