"""The types of option that the `blocks` commands share."""

from pathlib import Path

import click
from click.shell_completion import CompletionItem

from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.rules.library import DefinitionError
from tilecade.blocks.rules.modes import find_mode, rules_for
from tilecade.blocks.rules.rule_sets import RULE_SETS, USUAL_RULES

FILE = click.Path(dir_okay=False, path_type=Path)


class RuleSet(click.ParamType[Rules]):
    """A rule set's name, or the path of its file. Only that one is read."""

    name = "name|file"

    def convert(
        self, value: str | Rules, param: click.Parameter | None, ctx: click.Context | None
    ) -> Rules:
        try:
            return value if isinstance(value, Rules) else RULE_SETS.find(value)
        except DefinitionError as error:
            self.fail(str(error), param, ctx)

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        names = [CompletionItem(name) for name in RULE_SETS.names() if name.startswith(incomplete)]
        return names or [CompletionItem(incomplete, type="file")]


def rules_in_mode(rules: Rules, mode_name: str | None) -> Rules:
    """A mode can change the width of the field."""
    try:
        return rules if mode_name is None else rules_for(find_mode(rules, mode_name), rules)
    except DefinitionError as error:
        raise click.UsageError(str(error)) from error


rules_option = click.option(
    "--rules",
    type=RuleSet(),
    default=USUAL_RULES,
    show_default=True,
    help=f"{', '.join(RULE_SETS.built_in_paths)}, or one of your own.",
)
