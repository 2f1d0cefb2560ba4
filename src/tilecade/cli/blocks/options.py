"""The types of option that the `blocks` commands share."""

from pathlib import Path

import click

from tilecade.blocks.rules.rule_sets import RULE_SETS

RULE_NAMES = click.Choice(list(RULE_SETS.built_in_paths), case_sensitive=False)
MODES = click.Choice(
    ["marathon", "endless", "sprint", "ultra", "dig", "practice", "versus"], case_sensitive=False
)
FILE = click.Path(dir_okay=False, path_type=Path)
