"""Things from outside the repository. A test that lacks one skips, and says which."""

import os
import shutil
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[2]
SHARED = REPOSITORY.parent / "shared"
NO_SHARED = "needs the reference data, and there is no ../shared"


def shared(relative):
    if not SHARED.exists():
        pytest.skip(NO_SHARED, allow_module_level=True)
    path = SHARED / relative
    if not path.exists():
        pytest.skip(f"needs the reference data ../shared/{relative}", allow_module_level=True)
    return path


def program(name):
    path = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/games"]))
    if path is None:
        pytest.skip(f"needs the program {name}")
    return path


def runtime():
    from tilecade.site.runtime import IN_PACKAGE, missing_from

    if missing_from(IN_PACKAGE):
        pytest.skip("needs the page's runtime: run `make runtime`")
    return IN_PACKAGE
