"""What can ever happen on a map, judged generously from the definitions: only a no is certain."""

import math
from collections.abc import Callable, Iterable
from functools import cached_property

from tilecade.chips.definitions.catalogue import Definitions
from tilecade.chips.definitions.roles import is_chip, is_player, marks_ever
from tilecade.chips.definitions.thing import ALL_CHIPS, Rule, Sort, Thing


class Prospects:
    """A tile is judged with all that it can turn into, which may happen as it is being entered."""

    def __init__(self, definitions: Definitions, layers: bytes) -> None:
        self._definitions = definitions
        self._layers = layers

    @cached_property
    def _things(self) -> list[Thing]:
        return self._definitions.used_by(self._layers)

    @cached_property
    def _others(self) -> list[Thing]:
        """The monsters and blocks."""
        return [each for each in self._things if each.is_creature and not is_player(each)]

    @cached_property
    def _player_words(self) -> set[str]:
        his = (each for each in self._things if is_player(each) or each.sort is Sort.ITEM)
        return {word for thing in his for word in thing.words}

    @cached_property
    def _futures(self) -> dict[int, list[Thing]]:
        things = {code: self._definitions[code] for code in set(self._layers)}
        successors = self._definitions.all_successors
        return {code: successors(each) for code, each in things.items() if not each.is_creature}

    def tiles_that_may(self, test: Callable[[Thing], object]) -> set[int]:
        """Return the codes on the map that pass a test, or can turn into a tile that does."""
        return {code for code, futures in self._futures.items() if any(map(test, futures))}

    def tiles_that_may_at_first(self, test: Callable[[Thing], object]) -> set[int]:
        """The same, before the player has been there: a door does not open itself."""
        return {code for code, futures in self._first_futures.items() if any(map(test, futures))}

    @cached_property
    def _first_futures(self) -> dict[int, list[Thing]]:
        return {code: self._futures_without_him(code) for code in self._futures}

    def _futures_without_him(self, code: int) -> list[Thing]:
        found = [self._definitions[code]]
        known = {found[0].name}
        for tile in found:
            is_visited = tile.footing == "teleport" or tile.named_by("spawn")
            if any(is_visited or _admits(tile, other) for other in self._others):
                return self._futures[code]
            rules = (rule for rule in tile.rules if rule.event not in ("enter", "leave"))
            names = {each.name for rule in rules for each in rule.actions if each.verb == "become"}
            names = {*names, tile.toggles or tile.name} - known
            known |= names
            found += [self._definitions.things[name] for name in names]
        return found

    def admits_player(self, tile: Thing, *, with_all_chips: bool) -> bool:
        if tile.admits is None or (with_all_chips and ALL_CHIPS in tile.admits):
            return True
        return not self._player_words.isdisjoint(tile.admits)

    def can_be_won_from_afar(self) -> bool:
        """Whether a signal, a timer, a monster or a block might win, wherever the player is."""
        if any(rule.signal or rule.period for rule in _rules_with("win", self._things)):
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
        if self._definitions and any(each.is_creature and is_chip(each) for each in self._things):
            return math.inf
        table = marks_ever(self._definitions, is_chip)
        counts = {code: self._layers.count(code) for code in range(256) if table[code]}
        return sum(count * self._chips_from(code) for code, count in counts.items() if count)

    def _chips_from(self, code: int) -> float:
        tile = self._definitions[code]
        if any(
            is_chip(each) for each in self._definitions.all_successors(tile) if each is not tile
        ):
            return math.inf
        return max(map(self._chips_by, _rules_with("chip", [tile])), default=0)

    def _chips_by(self, rule: Rule) -> float:
        becomes = [action.name for action in rule.actions if action.verb == "become"]
        if rule.event != "enter" or not becomes:
            return math.inf
        left = self._definitions.all_successors(self._definitions.things[becomes[-1]])
        if any(map(is_chip, left)):
            return math.inf
        return sum(action.verb == "chip" for action in rule.actions)


def _rules_with(verb: str, things: Iterable[Thing]) -> list[Rule]:
    rules = (rule for thing in things if thing.named_by(verb) for rule in thing.rules)
    return [rule for rule in rules if any(action.verb == verb for action in rule.actions)]


def _admits(tile: Thing, creature: Thing) -> bool:
    return tile.admits is None or not set(tile.admits).isdisjoint(creature.words)
