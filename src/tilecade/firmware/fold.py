"""Working out what follows from constants, and cutting the branches that cannot be taken."""

import ast
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Final, TypeGuard

_PURE_FUNCTIONS: Final = ("len", "max", "min", "sum")
_JUMPS: Final = (ast.Return, ast.Raise, ast.Break, ast.Continue)


def is_pure(tree: ast.AST) -> bool:
    """Say whether an expression can be left out when nothing needs its value."""
    return not any(
        isinstance(node, ast.NamedExpr)
        or (isinstance(node, ast.Call) and getattr(node.func, "id", "") not in _PURE_FUNCTIONS)
        for node in ast.walk(tree)
    )


class Folder(ast.NodeTransformer):
    """One pass. What it finds may let the next find more."""

    def __init__(self, attributes: Mapping[str, ast.Constant] | None = None) -> None:
        """`attributes` have one value throughout the program, whatever they belong to."""
        self._attributes = attributes or {}
        self._locals: dict[str, ast.Constant] = {}

    def generic_visit(self, node: ast.AST) -> Any:
        super().generic_visit(node)
        for field in ("body", "orelse"):
            if isinstance(block := getattr(node, field, None), list):
                jumps = [at for at, each in enumerate(block) if isinstance(each, _JUMPS)]
                del block[min(jumps, default=len(block)) + 1 :]
        return node

    # Statements

    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        outer, self._locals = self._locals, _constant_locals(node)
        self.generic_visit(node)
        self._locals = outer
        return _UnreadLocals(node).visit(node)

    def visit_If(self, node: ast.If) -> Any:
        self.generic_visit(node)
        node.test = _as_test(node.test)
        if isinstance(node.test, ast.Constant):
            return node.body if node.test.value else node.orelse
        return node if node.body or node.orelse or not is_pure(node.test) else None

    def visit_While(self, node: ast.While) -> Any:
        self.generic_visit(node)
        node.test = _as_test(node.test)
        return node.orelse if isinstance(node.test, ast.Constant) and not node.test.value else node

    def visit_For(self, node: ast.For) -> Any:
        self.generic_visit(node)
        if ast.unparse(node.iter) in ("()", "range(0)") or (not node.body and is_pure(node.iter)):
            return node.orelse
        return node

    def visit_Expr(self, node: ast.Expr) -> Any:
        self.generic_visit(node)
        return None if is_pure(node.value) else node

    def visit_Pass(self, node: ast.Pass) -> None:
        return None

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        self.generic_visit(node)
        return None if isinstance(node.op, ast.Add) and _is_zero(node.value) else node

    # Expressions

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self._locals.get(node.id, node) if isinstance(node.ctx, ast.Load) else node

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        if isinstance(node.ctx, ast.Load) and node.attr in self._attributes and is_pure(node):
            return self._attributes[node.attr]
        return self.generic_visit(node)

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        self.generic_visit(node)
        node.test = _as_test(node.test)
        if isinstance(node.test, ast.Constant):
            return node.body if node.test.value else node.orelse
        return node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        self.generic_visit(node)
        values: list[ast.expr] = []
        for value in node.values[:-1]:
            if _decides(node, value):
                return _joined(node, [*values, value])
            if not isinstance(value, ast.Constant):
                values.append(value)
        return _joined(node, [*values, node.values[-1]])

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        first, *others = node.comparators
        if not _are_constant([node.left, first]):
            return node
        outcome = _worked_out(ast.Compare(node.left, node.ops[:1], [first]))
        if others and isinstance(outcome, ast.Constant):
            return ast.Compare(first, node.ops[1:], others) if outcome.value else outcome
        return node if others else outcome

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.Not):
            node.operand = _as_test(node.operand)
        return _worked_out(node) if _are_constant([node.operand]) else node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if _are_constant([node.left, node.right]):
            return _worked_out(node)
        is_sum = isinstance(node.op, ast.Add | ast.Sub)
        return node.left if is_sum and _is_zero(node.right) else node

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        return _worked_out(node) if _are_constant([node.value, node.slice]) else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        is_known = _are_constant(node.args) and not node.keywords and is_pure(node)
        return _worked_out(node) if is_known else node


def _constant_locals(function: ast.FunctionDef) -> dict[str, ast.Constant]:
    """Find those that are set in only one place, to a constant."""
    nodes = list(ast.walk(function))
    stores = Counter(n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store)
    stores.update(node.arg for node in nodes if isinstance(node, ast.arg))
    return {
        target.id: value
        for node in nodes
        if isinstance(node, ast.Assign)
        for target, value in _pairs(node)
        if isinstance(target, ast.Name) and stores[target.id] == 1
        if isinstance(value, ast.Constant)
    }


class _UnreadLocals(ast.NodeTransformer):
    def __init__(self, function: ast.FunctionDef) -> None:
        nodes = list(ast.walk(function))
        names = [n for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)]
        names += [n.target for n in nodes if isinstance(n, ast.AugAssign) and _is_name(n.target)]
        self._read = {name.id for name in names}

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        pairs = _pairs(node)
        kept = [(t, v) for t, v in pairs if not _is_name(t) or t.id in self._read or not is_pure(v)]
        if len(kept) == len(pairs):
            return node
        if len(kept) > 1:
            targets, values = (
                ast.Tuple(list(each), ast.Store()) for each in zip(*kept, strict=True)
            )
            kept = [(targets, values)]
        return ast.Assign([kept[0][0]], kept[0][1], lineno=0) if kept else None


def _pairs(node: ast.Assign) -> list[tuple[ast.expr, ast.expr]]:
    """Return each target with its value, or nothing where one value has several targets."""
    match node:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
            return list(zip(targets, values, strict=True))
        case ast.Assign([target], value):
            return [(target, value)]
    return []


def _as_test(node: ast.expr) -> ast.expr:
    """Where only truth matters, `x and False` is false, and `x and True` is x."""
    if not isinstance(node, ast.BoolOp):
        return node
    *others, last = map(_as_test, node.values)
    if not isinstance(last, ast.Constant):
        return _joined(node, [*others, last])
    if not _decides(node, last):
        return _joined(node, others)
    return last if all(map(is_pure, others)) else _joined(node, [*others, last])


def _decides(node: ast.BoolOp, value: ast.expr) -> bool:
    return isinstance(value, ast.Constant) and bool(value.value) == isinstance(node.op, ast.Or)


def _joined(node: ast.BoolOp, values: list[ast.expr]) -> ast.expr:
    return values[0] if len(values) == 1 else ast.BoolOp(node.op, values)


def _is_name(node: ast.expr) -> TypeGuard[ast.Name]:
    return isinstance(node, ast.Name)


def _is_zero(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value == 0


def _are_constant(nodes: list[ast.expr]) -> bool:
    return all(isinstance(node, ast.Constant) for node in nodes)


def _worked_out(node: ast.expr) -> ast.expr:
    """What would raise is in a branch that is about to be cut, and is left as it is."""
    with suppress(ArithmeticError, LookupError, TypeError, ValueError):
        expression = ast.fix_missing_locations(ast.Expression(node))
        return ast.Constant(eval(compile(expression, "<constant>", "eval")))
    return node
