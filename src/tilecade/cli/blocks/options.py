"""The types of option that the `blocks` commands share."""

from pathlib import Path

import click

from tilecade.blocks.engine.rules import RULE_SETS

RULE_NAMES = click.Choice([rules.name for rules in RULE_SETS], case_sensitive=False)
MODES = click.Choice(
    ["marathon", "endless", "sprint", "ultra", "dig", "practice", "versus"], case_sensitive=False
)
FILE = click.Path(dir_okay=False, path_type=Path)
