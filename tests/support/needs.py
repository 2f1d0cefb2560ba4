"""Things from outside the repository. A test that lacks one skips, and says which."""

import os
import shutil
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[2]
SHARED = REPOSITORY.parent / "shared"


def shared(relative):
    path = SHARED / relative
    if not path.exists():
        pytest.skip(f"needs the reference data ../shared/{relative}")
    return path


def program(name):
    path = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/games"]))
    if path is None:
        pytest.skip(f"needs the program {name}")
    return path
