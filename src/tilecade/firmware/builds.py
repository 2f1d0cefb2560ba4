"""The displays that there is a main program for, and the rules that each can show."""

from typing import Final, NamedTuple

from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.rules.rule_sets import RULE_SETS


class Build(NamedTuple):
    display: str
    width: int  # of the largest field that it shows
    height: int
    usual_rules: str
    record: str  # what its best score counts

    def can_show(self, rules: Rules) -> bool:
        return rules.width <= self.width and rules.visible <= self.height

    def record_name(self, rules: Rules) -> str:
        """A best score belongs to what the rules say, whatever their file is called."""
        is_usual = rules.digest == RULE_SETS.built_in(self.usual_rules).digest
        return self.usual_rules if is_usual else f"{self.record}-{rules.digest[:8]}"


BUILDS: Final = {
    "matrix": Build("a bare matrix", 8, 8, "matrix", "rows"),
    "max7219": Build("a MAX7219 module", 8, 8, "matrix", "rows"),
    "butterfly": Build("an SSD1306", 16, 30, "butterfly", "score"),
}


def rules_for(build: str, rules: Rules | None) -> Rules:
    """Return the build's own if none are given. Raise ValueError if it cannot show them."""
    chosen = BUILDS[build]
    rules = rules or RULE_SETS.built_in(chosen.usual_rules)
    if chosen.can_show(rules):
        return rules
    others = (f"use --build {name}, or " for name, each in BUILDS.items() if each.can_show(rules))
    raise ValueError(
        f"the {rules.name} rules have a field of {rules.width}x{rules.visible}, and "
        f"{chosen.display} shows {chosen.width}x{chosen.height} at most: "
        f"{next(others, '')}give a rules file with a smaller width and height"
    )
