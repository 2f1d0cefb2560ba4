"""Strength 6 against strength 5, and strength 5 against itself through the protocol, compiled.

Run from the repository's root, after `make compiled`: python -m benchmarks.bench_arena
It takes about half an hour of CPU time.
"""

import shlex
import subprocess
import sys

from benchmarks.processes import python_in

BLOCKS = [sys.executable, "-m", "tilecade", "blocks"]
PAIRS = [("bot:6", "bot:5"), ("bot:5", "tbp:" + shlex.join([*BLOCKS, "tbp", "--strength", "5"]))]

if __name__ == "__main__":
    for pair in PAIRS:
        command = [*BLOCKS, "arena", *pair, "--matches", "200"]
        subprocess.run(command, env=python_in("compiled"), check=True)
