"""A rule set in the making: another one, and the few keys that differ from it."""

import json
from collections.abc import MutableMapping
from dataclasses import dataclass, field
from typing import Any

import tomlkit

from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.rules.library import VERSION, spelling
from tilecade.blocks.rules.rule_sets import RULE_SETS

Address = tuple[str, ...]  # a key, after its table if it is in one


@dataclass(frozen=True)
class Draft:
    base: Rules
    changes: dict[Address, object] = field(default_factory=dict)

    def inherited(self, address: Address) -> object:
        found = json.loads(self.base.definition)
        for key in address:
            found = found[_as_spelled(key, found)]
        return found

    def value(self, address: Address) -> object:
        return self.changes[address] if address in self.changes else self.inherited(address)

    def with_value(self, address: Address, value: object) -> "Draft":
        changes = {**self.changes, address: value}
        if value == self.inherited(address):
            del changes[address]
        return Draft(self.base, changes)

    def text(self, start: str | None = None) -> str:
        """Return it as a file. If the base's own text is the `start`, its comments are kept."""
        new = {"version": VERSION, "like": self.base.name}
        document = tomlkit.parse(tomlkit.dumps(new) if start is None else start)
        for address in sorted(self.changes, key=len):
            table: MutableMapping[str, Any] = document
            for key in address[:-1]:
                table = table.setdefault(_as_spelled(key, table), {})
            table[_as_spelled(address[-1], table)] = self.changes[address]
        return document.as_string()

    def rules(self, name: str) -> Rules:
        """May raise DefinitionError."""
        return RULE_SETS.from_text(name, self.text().encode())


def _as_spelled(key: str, table: MutableMapping[str, Any]) -> str:
    return next((each for each in table if spelling(each) == key), key)
