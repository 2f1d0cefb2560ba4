"""What can be said of a whole program. All of it goes by names, and so errs towards keeping."""

import ast
from collections import defaultdict

from tilecade.firmware.fold import is_pure


def prune(main: ast.Module, trees: list[ast.Module]) -> None:
    """Remove each definition, import and attribute that `main` never comes to read."""
    waiting: defaultdict[str, list[ast.AST]] = defaultdict(list)
    used: set[str] = set()
    work: list[tuple[ast.AST, bool]] = [(main, False), *((tree, True) for tree in trees)]
    while work:
        node, is_scope = work.pop()
        if (name := _read_by(node)) and name not in used:
            used.add(name)
            work += [(each, isinstance(each, ast.ClassDef)) for each in waiting.pop(name, ())]
        for child in ast.iter_child_nodes(node):
            if (name := _defined_by(child, is_scope)) and name not in used:
                waiting[name].append(child)
            else:
                work.append((child, isinstance(child, ast.ClassDef)))
    unused = {node for nodes in waiting.values() for node in nodes}
    for tree in trees:
        _remove(tree, unused)
        _remove_unused_imports(tree)


def apply_defaults(main: ast.Module, trees: list[ast.Module]) -> None:
    """Make a local of each keyword-only parameter that no call gives."""
    nodes = [node for tree in (main, *trees) for node in ast.walk(tree)]
    given = {node.arg for node in nodes if isinstance(node, ast.keyword)}
    if None in given:  # a call with ** may give any
        return
    for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
        names, defaults = function.args.kwonlyargs, function.args.kw_defaults
        for at in reversed(range(len(names))):
            if names[at].arg not in given and isinstance(default := defaults[at], ast.Constant):
                local = ast.Name(names[at].arg, ast.Store())
                function.body.insert(0, ast.Assign([local], default, lineno=0))
                del names[at], defaults[at]


def constant_attributes(main: ast.Module, trees: list[ast.Module]) -> dict[str, ast.Constant]:
    """Find those that are only ever set to one constant."""
    nodes = [node for tree in (main, *trees) for node in ast.walk(tree)]
    values = {each: n.value for n in nodes if isinstance(n, ast.Assign) for each in n.targets}
    found: dict[str, ast.Constant] = {}
    varying = set()
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            match values.get(node):
                case ast.Attribute(_, name) if name == node.attr:
                    pass  # a copy brings no new value
                case ast.Constant() as value:
                    if ast.dump(found.setdefault(node.attr, value)) != ast.dump(value):
                        varying.add(node.attr)
                case _:
                    varying.add(node.attr)
        elif isinstance(node, ast.Module | ast.ClassDef):
            varying |= {_defined_by(each, is_in_scope=True) for each in node.body}
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            varying.add(node.func.attr)
    return {name: value for name, value in found.items() if name not in varying}


def _read_by(node: ast.AST) -> str:
    match node:
        case ast.Name(name, ast.Load()) | ast.Attribute(_, name, ast.Load()):
            return name
    return ""


def _defined_by(node: ast.AST, is_in_scope: bool) -> str:
    """Return the name that a statement is kept for, if any. A scope is a module or a class."""
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name) if not name.startswith("__"):
            return name
        case ast.Assign([ast.Name(name)]) if is_in_scope:
            return name
        case ast.Assign([ast.Attribute(_, name)]) | ast.AugAssign(ast.Attribute(_, name)):
            return name if is_pure(node) else ""
    return ""


def _remove(tree: ast.AST, unused: set[ast.AST]) -> None:
    for node in ast.walk(tree):
        for field in ("body", "orelse"):
            if isinstance(block := getattr(node, field, None), list):
                block[:] = [each for each in block if each not in unused]


def _remove_unused_imports(tree: ast.Module) -> None:
    needed = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for statement in tree.body[:]:
        if isinstance(statement, ast.ImportFrom):
            statement.names = [each for each in statement.names if each.name in needed]
            if not statement.names:
                tree.body.remove(statement)
