"""One module with no prose or types, and with values in place of all that is known."""

import ast
from collections.abc import Mapping
from typing import Any

from tilecade.blocks.engine.rules import Rules
from tilecade.firmware.fold import Folder


class Substituter(ast.NodeTransformer):
    def __init__(self, known: Mapping[str, object]) -> None:
        self._known: dict[str, Any] = dict(known)
        self.constants: dict[str, int | str] = {}  # those that the module defines
        self._is_in_rules = False

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.expr) and not isinstance(getattr(node, "ctx", None), ast.Store):
            spelling = self._spelling(node)
            if spelling in self._known:
                return ast.Constant(self._known[spelling])
        return super().visit(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        self._is_in_rules = node.name == Rules.__name__
        if self._is_in_rules:  # its fields are all known, and there is no other to compare it with
            methods = (each for each in node.body if isinstance(each, ast.FunctionDef))
            node.body = [each for each in methods if not each.name.startswith("__")]
        self.generic_visit(node)
        self._is_in_rules = False
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        node.targets = [each for each in node.targets if self._spelling(each) not in self._known]
        return self.generic_visit(node) if node.targets else None

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        if node.value is None:
            return None
        value = Folder().visit(self.visit(node.value))
        is_final = ast.unparse(node.annotation) == "Final"
        if is_final and isinstance(value, ast.Constant) and isinstance(value.value, int | str):
            name = ast.unparse(node.target)
            self._known[name] = self.constants[name] = value.value
        return ast.Assign([node.target], value, lineno=0)

    def _spelling(self, node: ast.expr) -> str:
        """An attribute goes by its last two names, so `game.rules.width` is `rules.width`."""
        match node:
            case ast.Name(name):
                return name
            case ast.Attribute(ast.Name("self"), name) if self._is_in_rules:
                return f"rules.{name}"
            case ast.Attribute(ast.Name(owner) | ast.Attribute(_, owner), name):
                return f"{owner}.{name}"
            case ast.Call(function):
                return f"{ast.unparse(function)}(...)"
            case ast.Compare() | ast.BoolOp():
                return ast.unparse(node)
        return ""
