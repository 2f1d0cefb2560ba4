"""One strength's choices, with no keys and no pace."""

from collections.abc import Callable

from tilecade.blocks.bot.search import Choice, Search, Situation
from tilecade.blocks.bot.strengths import STRENGTHS, STRONGEST
from tilecade.blocks.engine.chance import SEEDS, stream
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.moves import AT_20G, FROM_ABOVE, placements

_BOT_STREAM = 3
_NODES_BETWEEN_LOOKS = 100  # at the clock


class Mind:
    def __init__(self, strength: int, seed: int = 0) -> None:
        if not 0 <= strength <= STRONGEST:
            raise ValueError(f"the strength must be from 0 to {STRONGEST}, not {strength}")
        self.strength = STRENGTHS[strength]
        self.width = self.strength.width
        self.chance = stream(seed % SEEDS, _BOT_STREAM)
        self._last: Search | None = None

    def choices(
        self,
        rules: Rules,
        situation: Situation,
        way: int,
        has_time: Callable[[], bool] = lambda: True,
    ) -> list[Choice]:
        """Return its moves, the best first."""
        if not self.strength.depth:
            return self.at_random(rules, situation, way)
        search = self.search(rules, situation, way)
        while not search.finished and (has_time() or not search.has_answer):
            search.advance(_NODES_BETWEEN_LOOKS)
        return self.with_mistakes(search.choices(), self.strength.mistakes)

    def search(self, rules: Rules, situation: Situation, way: int) -> Search:
        situation = situation._replace(can_hold=situation.can_hold and self.strength.holds)
        self._last = Search(
            rules, situation, depth=self.strength.depth, width=self.width, way=way, last=self._last
        )
        return self._last

    def at_random(self, rules: Rules, situation: Situation, way: int) -> list[Choice]:
        way = AT_20G if way == AT_20G else FROM_ABOVE
        found = placements(rules, situation.rows, situation.current, way)
        return [Choice(False, found[self.chance.below(len(found))])] if found else []

    def with_mistakes(self, choices: list[Choice], percent: int) -> list[Choice]:
        if self.chance.below(100) < percent:
            choices[:2] = choices[1::-1]
        return choices
