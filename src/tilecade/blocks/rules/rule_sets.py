"""The rule sets that can be played: those that ship, and the player's own."""

from typing import Final

from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.rules.library import Library
from tilecade.blocks.rules.reader import read_rules

USUAL_RULES: Final = "modern"
RULE_SETS: Final = Library[Rules]("rules", "rule set", read_rules, base=USUAL_RULES)


def usual_rules() -> Rules:
    """They are also those of fumen and the Tetris Bot Protocol."""
    return RULE_SETS.built_in(USUAL_RULES)
