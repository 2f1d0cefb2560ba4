"""Our modules cut down to what one main program uses under one rule set, to fit a small heap."""

import ast
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import Path

from tilecade.blocks.engine.rules import Rules
from tilecade.firmware import tables
from tilecade.firmware.facts import Facts, facts_of
from tilecade.firmware.fold import Folder
from tilecade.firmware.prune import apply_defaults, constant_attributes, prune
from tilecade.firmware.substitute import Substituter

_SOURCES = Path(__file__).parents[2]  # a compiled package has its .py files too


def link(main: str, rules: Rules, name: str = "", short_names: bool = False) -> dict[str, str]:
    """Return the source of each module that `main` needs, by its path.

    In them, `Rules()` is `rules`, called `name`. It has its methods, but no fields left to read.
    """
    program = _Program(facts_of(rules, name))
    root = ast.parse(main)
    program.load_imports(root, "")
    trees = list(program.trees.values())
    _simplify(root, trees)
    shared = tables.Tables()
    for tree in trees:
        shared.take_from(tree)
        _fill_empty_blocks(tree)
    program.trees[tables.MODULE] = shared.module()
    if short_names:
        _shorten_private_names(list(program.trees.values()))
    return {
        _path(module): ast.unparse(program.trees[module]) + "\n"
        for module in sorted(program.still_imported(root, ""))
    }


class _Program:
    def __init__(self, facts: Facts) -> None:
        self.trees: dict[str, ast.Module] = {}
        self._facts = facts
        self._constants: dict[str, dict[str, int | str]] = {}

    def load_imports(self, tree: ast.Module, package: str) -> Facts:
        """Load the modules that `tree` imports, and return the constants that it gets."""
        found: Facts = {}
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

    def _load(self, module: str) -> dict[str, int | str]:
        if module not in self.trees:
            tree = ast.parse((_SOURCES / _path(module)).read_text("utf-8"))
            substituter = Substituter(self.load_imports(tree, _parent(module)) | self._facts)
            self.trees[module] = Folder().visit(substituter.visit(tree))
            self._constants[module] = substituter.constants
        return self._constants[module]


def _simplify(main: ast.Module, trees: list[ast.Module]) -> None:
    """Each cut may leave more that is constant or unreachable, so go on until nothing shrinks."""
    sizes = [0]
    while (size := sum(1 for tree in trees for _ in ast.walk(tree))) != sizes[-1]:
        sizes.append(size)
        prune(main, trees)
        apply_defaults(main, trees)
        folder = Folder(constant_attributes(main, trees))
        for tree in trees:
            folder.visit(tree)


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
                is_package = (_SOURCES / source.replace(".", "/") / "__init__.py").is_file()
                for alias in node.names:
                    yield f"{source}.{alias.name}" if is_package else source, alias.name, is_package


def _fill_empty_blocks(tree: ast.Module) -> None:
    for node in ast.walk(tree):
        if node is not tree and (body := getattr(node, "body", None)) == []:
            body.append(ast.Pass())


def _shorten_private_names(trees: list[ast.Module]) -> None:
    """MicroPython keeps the spelling of every name in the heap."""
    short: dict[str, str] = {}
    for node in (node for tree in trees for node in ast.walk(tree)):
        for field in ("id", "attr", "name", "arg"):
            name = getattr(node, field, None)
            if name and name.startswith("_") and not name.startswith("__"):
                setattr(node, field, short.setdefault(name, f"_{len(short):x}"))
