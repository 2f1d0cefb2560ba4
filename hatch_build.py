"""Adds to a wheel the engines compiled with mypyc, and the page's runtime, where each can be had.

The work is done on a copy, so that nothing is left in src/. TILECADE_COMPILE=0 asks for a pure
wheel, and TILECADE_COMPILE=1 makes a failure to compile an error.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Each group is one library, within which calls are direct.
GROUPS = {
    "tilecade.blocks.native": [
        "blocks/engine/*.py",
        "blocks/moves/bitboard.py",
        "blocks/moves/direct.py",
        "blocks/moves/piece.py",
        "blocks/moves/reach.py",
        "blocks/moves/paths.py",
        "blocks/api/arrays.py",
        "blocks/api/features.py",
        "blocks/api/legal.py",
        "blocks/bot/evaluation.py",
        "blocks/bot/judging.py",
        "blocks/bot/search.py",
        "net/protocol/hosted_match.py",
        "net/protocol/hub.py",
        "net/protocol/referee.py",
    ],
    "tilecade.chips.native": [
        "chips/engine/**/*.py",
        "chips/formats/dat.py",
        "chips/formats/tws.py",
    ],
    "tilecade.chips.solver.native": [
        "chips/solver/actions.py",
        "chips/solver/improver/*.py",
        "chips/solver/planner/*.py",
        "chips/solver/random_walks.py",
        "chips/solver/signatures.py",
        "chips/solver/state_search.py",
        "chips/solver/states.py",
    ],
}

_SETUP = """
import sys

from mypyc.build import mypycify
from setuptools import setup

groups = {groups!r}
files = [file for group, _ in groups for file in group]
arguments = ["--follow-imports=silent", *files]
modules = mypycify(arguments, separate=groups, opt_level="2", debug_level="0")
for module in modules if sys.platform == "linux" else ():
    # Lets the compiler inline one function of a library into another.
    module.extra_compile_args = [*module.extra_compile_args, "-fno-semantic-interposition"]
setup(name="tilecade", packages=[], ext_modules=modules)
"""


def compile_engines(source: Path, folder: Path) -> list[Path]:
    """Copy the package into `folder` and compile it there. Return the libraries."""
    package = shutil.copytree(
        source, folder / "tilecade", ignore=shutil.ignore_patterns("__pycache__", "runtime_files")
    )
    groups = [
        (
            [
                file.relative_to(folder).as_posix()
                for pattern in patterns
                for file in sorted(package.glob(pattern))
                if file.name != "__init__.py"
            ],
            name,
        )
        for name, patterns in GROUPS.items()
    ]
    (folder / "setup.py").write_text(_SETUP.format(groups=groups), encoding="utf-8")
    command = [
        sys.executable,
        "setup.py",
        "build_ext",
        "--inplace",
        f"--parallel={os.cpu_count() or 1}",
    ]
    subprocess.run(command, cwd=folder, check=True)
    return [file for file in package.rglob("*") if file.name.endswith(tuple(EXTENSION_SUFFIXES))]


class BuildHook(BuildHookInterface):
    _scratch: tempfile.TemporaryDirectory[str] | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        self._scratch = tempfile.TemporaryDirectory()
        self._add_runtime(Path(self._scratch.name, "runtime"), build_data)
        self._add_engines(Path(self._scratch.name, "engines"), build_data)

    def _add_runtime(self, folder: Path, build_data: dict[str, Any]) -> None:
        """If this fails it says why, and `tilecade web fetch` is left to do it."""
        path = [str(Path(self.root, "src")), *filter(None, [os.environ.get("PYTHONPATH")])]
        command = [sys.executable, "-B", "-m", "tilecade.site.install", str(folder)]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(path)}
        if subprocess.run(command, env=environment).returncode == 0:
            build_data["force_include"][str(folder)] = "tilecade/site/runtime_files"

    def _add_engines(self, folder: Path, build_data: dict[str, Any]) -> None:
        wish = os.environ.get("TILECADE_COMPILE")
        if wish == "0":
            return
        try:
            libraries = compile_engines(Path(self.root, "src", "tilecade"), folder)
        except (OSError, subprocess.CalledProcessError):
            if wish == "1":
                raise
            self.app.display_warning("The engines did not compile, so they will be pure Python.")
            return
        build_data["pure_python"] = False
        build_data["infer_tag"] = True
        for library in libraries:
            build_data["force_include"][str(library)] = library.relative_to(folder).as_posix()

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._scratch:
            self._scratch.cleanup()
