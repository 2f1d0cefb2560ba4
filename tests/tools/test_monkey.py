import subprocess
import sys

from tests.support.needs import REPOSITORY


def test_every_screen_of_both_faces_takes_random_input():
    """In a process of its own, which the monkey locks in for good."""
    command = (sys.executable, "-m", "tools.monkey", "--acts", "8")
    run = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stdout + run.stderr
    assert " 0 tracebacks" in run.stdout
