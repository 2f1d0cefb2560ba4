"""Running the real command."""

import os
import subprocess
import sys


def tilecade(*arguments, input="", **environment):
    return subprocess.run(
        [sys.executable, "-m", "tilecade", *map(str, arguments)],
        input=input,
        capture_output=True,
        encoding="utf-8",
        env={name: value for name, value in (os.environ | environment).items() if value},
        timeout=120,
    )


def assert_refused(run, *causes):
    assert (run.returncode, run.stderr.count("\n")) == (2, 1), run.stderr
    assert all(str(cause) in run.stderr for cause in causes), run.stderr
