"""One module, less what a board has no use for: prose, types, and the names of constants."""

import ast
from collections.abc import Mapping

Constants = Mapping[str, int | str]


class Shrinker(ast.NodeTransformer):
    """Drops docstrings and annotations, writes constants in place, and cuts dead branches."""

    def __init__(self, imported: Constants, never_true: frozenset[str]) -> None:
        self.constants = dict(imported)  # by the way that the module spells them
        self._never_true = never_true

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        if node.value is None:
            return None
        value = self.visit(node.value)
        if ast.unparse(node.annotation) == "Final" and all(map(_is_arithmetic, ast.walk(value))):
            constant = eval(ast.unparse(value))
            if isinstance(constant, int | str):
                self.constants[ast.unparse(node.target)] = constant
        return ast.Assign([node.target], value, lineno=0)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return self._known(node, node.id) or node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        return self._known(node, node.attr) or self.generic_visit(node)

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        if isinstance(node.test, ast.Constant):
            return node.body if node.test.value else node.orelse
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.test, ast.Constant):
            return node.body if node.test.value else node.orelse
        return node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        self.generic_visit(node)
        first = node.values[0]
        if isinstance(node.op, ast.And) and isinstance(first, ast.Constant) and not first.value:
            return first
        return node

    def _known(self, node: ast.Name | ast.Attribute, name: str) -> ast.Constant | None:
        if not isinstance(node.ctx, ast.Load):
            return None
        if name in self._never_true:
            return ast.Constant(False)
        value = self.constants.get(ast.unparse(node))
        return None if value is None else ast.Constant(value)


def _is_arithmetic(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant | ast.BinOp | ast.UnaryOp | ast.operator | ast.unaryop)
