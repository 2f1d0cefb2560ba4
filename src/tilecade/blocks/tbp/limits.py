"""What the protocol takes for granted, since no message can say otherwise."""

from tilecade.blocks.engine.controls import DOWN, ROTATE, ROTATE_BACK
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.rules.shapes import SHAPES

WIDTH = 10
VISIBLE = 20
HEIGHT = 40


def obstacle(rules: Rules) -> str:
    """Return why a TBP bot cannot play under these rules, or nothing if it can."""
    needs = {
        f"a field {WIDTH} wide and {VISIBLE} high": (rules.width, rules.visible)
        == (WIDTH, VISIBLE),
        f"{HEIGHT - VISIBLE} hidden rows at most": rules.height <= HEIGHT,
        "hold": rules.has_hold,
        "the usual four orientations of each piece": rules.shapes[1:] == SHAPES[1:],
        "kicks": rules.has_kicks,
        "a key for each quarter turn": {ROTATE, ROTATE_BACK} <= set(rules.actions),
        "soft drop": DOWN in rules.actions,
        "a lock delay": rules.lock_frames > 0,
    }
    for need, is_met in needs.items():
        if not is_met:
            return f"the Tetris Bot Protocol needs {need}, unlike the {rules.name} rules"
    return ""
