"""The rule sets that can be played: those that ship, and the player's own."""

from typing import Final

from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.rules.library import Library, spelling
from tilecade.blocks.rules.modes import MODES
from tilecade.blocks.rules.reader import read_rules
from tilecade.textfiles.mistakes import near_miss, quoted
from tilecade.textfiles.values import Value


def _check_mode_names(document: Value) -> None:
    for key, value in document.entries():
        if spelling(key) == "mode":
            for name, table in value.entries():
                if slip := _slip_in(name):
                    raise table.bad_key(slip)
        elif spelling(key) == "without_modes":
            for item in value.items():
                if slip := _slip_in(item.text()):
                    raise item.mistake(slip)


def _slip_in(name: str) -> str:
    """A name such as `sprint-20`, or one unlike any here, may be of a mode that is elsewhere."""
    names = MODES.names()
    if any(spelling(known) in spelling(name) for known in names):
        return ""
    advice = near_miss(name.lower(), names)
    return advice and f"there is no mode {quoted(name)}{advice}"


USUAL_RULES: Final = "modern"
RULE_SETS: Final = Library[Rules](
    "rules", "rule set", read_rules, base=USUAL_RULES, check_file=_check_mode_names
)


def usual_rules() -> Rules:
    """They are also those of fumen and the Tetris Bot Protocol."""
    return RULE_SETS.built_in(USUAL_RULES)
