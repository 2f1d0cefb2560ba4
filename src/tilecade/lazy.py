"""Lets a package name its API without importing it, so that the program starts quickly.

Importing any submodule runs its package's `__init__`. If those of `blocks` and `chips` imported
their APIs, the first frame would come 70 ms later, and `chips verify` would take 25 ms more.
"""

import sys
from collections.abc import Callable, Sequence
from importlib import import_module


def loader(
    package: str, names: Sequence[str]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """Return a module's `__getattr__` and `__dir__`, for names that live in its `api` module."""

    def get(name: str) -> object:
        if name not in names:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        value = getattr(import_module(f"{package}.api"), name)
        setattr(sys.modules[package], name, value)
        return value

    return get, lambda: list(names)
