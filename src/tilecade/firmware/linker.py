"""Our modules cut down to what one main program uses, so that it fits a 64 KB heap."""

import ast
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import Path

from tilecade.blocks.engine import pieces
from tilecade.firmware.shrink import Constants, Shrinker

_SOURCES = Path(__file__).parents[2]  # a compiled package has its .py files too

# A board plays classic rules, alone. These flags are never set there, nor these methods reached.
_NEVER_TRUE = frozenset({"TYPE_CHECKING", "modern", "_undoable", "early", "_rows_to_rise"})
_NEVER_CALLED = frozenset(
    {"_undo", "_hold", "_draw_bag", "receive", "raise_grey_row", "take_row", "move_hole"}
)


def link(main: str, short_names: bool) -> dict[str, str]:
    """Return the source of each module that `main` needs, by its path."""
    program = _Program()
    root = ast.parse(main)
    program.load_imports(root, "")
    _share_cells(program.trees[pieces.__name__])
    used = _used_names(root, list(program.trees.values()))
    for tree in program.trees.values():
        _prune(tree, used)
    if short_names:
        _shorten_private_names(list(program.trees.values()))
    return {
        _path(module): ast.unparse(program.trees[module]) + "\n"
        for module in program.still_imported(root, "")
    }


class _Program:
    def __init__(self) -> None:
        self.trees: dict[str, ast.Module] = {}
        self._constants: dict[str, Constants] = {}

    def load_imports(self, tree: ast.Module, package: str) -> Constants:
        """Load the modules that `tree` imports, and return the constants that it gets."""
        found: dict[str, int | str] = {}
        for module, name, is_whole in _imports(tree, package):
            constants = self._load(module)
            if is_whole:
                found |= {f"{name}.{each}": value for each, value in constants.items()}
            elif name in constants:
                found[name] = constants[name]
        return found

    def still_imported(self, tree: ast.Module, package: str) -> set[str]:
        modules = {module for module, _, _ in _imports(tree, package)}
        return modules.union(*(self.still_imported(self.trees[m], _parent(m)) for m in modules))

    def _load(self, module: str) -> Constants:
        if module not in self.trees:
            tree = ast.parse((_SOURCES / _path(module)).read_text("utf-8"))
            shrinker = Shrinker(self.load_imports(tree, _parent(module)), _NEVER_TRUE)
            self.trees[module] = shrinker.visit(tree)
            self._constants[module] = shrinker.constants
        return self._constants[module]


def _share_cells(tree: ast.Module) -> None:
    """No display here colours cells by piece, so all shapes can share sixteen cells' memory."""
    spots = bytes(x + 4 * y for kind in pieces.SHAPES[1:] for cells in kind for x, y, _ in cells)
    shapes = ast.parse(
        "_CELLS = [(spot % 4, spot // 4, 1) for spot in range(16)]\n"
        f"_TURNS = [tuple([_CELLS[spot] for spot in {spots!r}[at : at + 4]])"
        f" for at in range(0, {len(spots)}, 4)]\n"
        "SHAPES = [()] + [_TURNS[at : at + 4] for at in range(0, len(_TURNS), 4)]"
    )
    tree.body = shapes.body + [node for node in tree.body if _defines(node) != "SHAPES"]


def _path(module: str) -> str:
    return module.replace(".", "/") + ".py"


def _parent(module: str) -> str:
    return module.rpartition(".")[0]


def _imports(tree: ast.Module, package: str) -> Iterator[tuple[str, str, bool]]:
    """Yield each import of ours: the module, the name, and whether that is the whole module."""
    for node in tree.body:
        if isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            if source.startswith("tilecade."):
                is_package = not (_SOURCES / _path(source)).is_file()
                for alias in node.names:
                    yield f"{source}.{alias.name}" if is_package else source, alias.name, is_package


def _defines(node: ast.stmt) -> str | None:
    """Return the name that the statement is kept for, or None if it is always kept."""
    if isinstance(node, ast.Assign):
        return ast.unparse(node.targets[0])
    if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.name.startswith("__"):
        return node.name
    return None


def _used_names(root: ast.Module, trees: list[ast.Module]) -> set[str]:
    """Go by names alone, which may keep too much but never too little."""
    used = _mentions(root)
    waiting = [node for tree in trees for node in tree.body]
    while live := [node for node in waiting if _is_kept(node, used)]:
        for node in live:
            waiting.remove(node)
            if isinstance(node, ast.ClassDef):
                waiting += node.body
                used = used.union(*map(_mentions, node.bases))
            else:
                used |= _mentions(node) - _NEVER_CALLED
    return used


def _is_kept(node: ast.stmt, used: set[str]) -> bool:
    name = _defines(node)
    return name is None or name in used


def _mentions(tree: ast.AST) -> set[str]:
    return {
        node.id if isinstance(node, ast.Name) else node.attr
        for node in ast.walk(tree)
        if isinstance(node, ast.Name | ast.Attribute)
    }


def _prune(tree: ast.Module, used: set[str]) -> None:
    scopes: list[ast.Module | ast.ClassDef] = [tree]
    scopes += [node for node in tree.body if isinstance(node, ast.ClassDef)]
    for scope in scopes:
        scope.body = [node for node in scope.body if _is_kept(node, used)]
    needed = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for statement in tree.body[:]:
        if isinstance(statement, ast.ImportFrom):
            statement.names = [alias for alias in statement.names if alias.name in needed]
            if not statement.names:
                tree.body.remove(statement)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.If | ast.For | ast.While):
            node.body = node.body or [ast.Pass()]


def _shorten_private_names(trees: list[ast.Module]) -> None:
    """MicroPython keeps the spelling of every name in the heap."""
    short: dict[str, str] = {}
    for node in (node for tree in trees for node in ast.walk(tree)):
        for field in ("id", "attr", "name", "arg"):
            name = getattr(node, field, None)
            if name and name.startswith("_") and not name.startswith("__"):
                setattr(node, field, short.setdefault(name, f"_{len(short):x}"))
