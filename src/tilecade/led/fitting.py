"""A rule set with its field resized to fill a panel."""

import json
from typing import Final

from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.rules.amounts import WIDTHS
from tilecade.blocks.rules.library import merged
from tilecade.blocks.rules.reader import HEIGHTS
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.led.panels.panel import LedError, Size

_LEAST_GOOD_HEIGHT: Final = 8


def is_better_on_end(panel: Size) -> bool:
    """Say whether it is so long and low that only turning it gives a field worth playing."""
    return _field(panel).height < _LEAST_GOOD_HEIGHT <= _field(panel.turned).height


def fitted(rules: Rules, panel: Size) -> Rules:
    """The field leaves no room for previews."""
    width, height = _field(panel)
    if width < WIDTHS[0] or height < HEIGHTS[0]:
        least = Size(WIDTHS[0], HEIGHTS[0])
        raise LedError(f"a game needs a panel of {least} or more, not {panel}: give its --size")
    changes = {"width": width, "height": height, "previews": 0}
    return RULE_SETS.restored(rules.name, json.dumps(merged(json.loads(rules.definition), changes)))


def _field(panel: Size) -> Size:
    """Magnify as little as brings the field within the limits, and never make it too small."""
    needed = max(-(-panel.width // WIDTHS[-1]), -(-panel.height // HEIGHTS[-1]))
    scale = max(1, min(needed, panel.width // WIDTHS[0], panel.height // HEIGHTS[0]))
    return Size(min(panel.width // scale, WIDTHS[-1]), min(panel.height // scale, HEIGHTS[-1]))
