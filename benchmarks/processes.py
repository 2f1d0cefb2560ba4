"""Running a measurement in a process of its own, with pure or compiled engines."""

import ast
import inspect
import os
import resource
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from tests.support.needs import REPOSITORY

FORMS = {"pure": REPOSITORY / "src", "compiled": REPOSITORY / "build" / "compiled"}


def python_in(form: str) -> dict[str, str]:
    """Return the environment in which Python imports that form of the package."""
    if not FORMS[form].exists():
        sys.exit("Run `make compiled` first.")
    environment = os.environ | {"PYTHONPATH": str(FORMS[form])}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    return environment


def cpu_seconds(command: Sequence[str | Path], environment: dict[str, str] | None = None) -> float:
    """Run a command, and return the CPU time of it and its children."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, env=environment, capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def value_from(form: str, function: Callable[..., Any], *arguments: object) -> Any:
    """Call a benchmark's function in a new process. Arguments and result must be literals."""
    module, name = Path(inspect.getfile(function)).stem, function.__name__
    code = f"from benchmarks.{module} import {name}; print(repr({name}(*{arguments!r})))"
    output = subprocess.check_output([sys.executable, "-c", code], env=python_in(form), text=True)
    return ast.literal_eval(output)
