"""The rules' tables, as one module in which equal parts are one object."""

import ast
from typing import Final

MODULE: Final = "tilecade.tables"


class Tables(ast.NodeTransformer):
    def __init__(self) -> None:
        self._names: dict[object, str] = {}
        self._needed: set[str] = set()

    def take_from(self, tree: ast.Module) -> None:
        """Put an imported name in the place of each constant tuple of tuples."""
        self._needed = set()
        self.visit(tree)
        if self._needed:
            names = [ast.alias(name) for name in sorted(self._needed)]
            tree.body.insert(0, ast.ImportFrom(MODULE, names, 0))

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if not _is_nested(node.value):
            return node
        name = self._names.setdefault(node.value, f"_TABLE_{len(self._names)}")
        self._needed.add(name)
        return ast.Name(name, ast.Load())

    def module(self) -> ast.Module:
        places: dict[object, str] = {}
        lines = ["_ = []"]

        def spelled(value: object) -> str:
            if not isinstance(value, tuple):
                return repr(value)
            if value not in places:
                parts = "".join(f"{spelled(part)}," for part in value)
                places[value] = f"_[{len(places)}]"
                lines.append(f"_.append(({parts}))")
            return places[value]

        tables = [f"{name} = {spelled(table)}" for table, name in self._names.items()]
        return ast.parse("\n".join([*lines, *tables, "del _"]))


def _is_nested(value: object) -> bool:
    return isinstance(value, tuple) and any(isinstance(part, tuple) for part in value)
