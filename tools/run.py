"""`make run`: start the game at once, compiled if this very source has been compiled.

If it has not, that is done in the background for the next start. Hints and the solver run in new
processes, so they gain as soon as it is done. A build is named by a digest of all the source, so
it can never hide an edit.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILDS = ROOT / "build" / "tuned"
MADE_FROM_THE_REST = {"__pycache__", "runtime_files"}
BUILDS_KEPT = 2  # a game may still be running from the last one


def source_digest(root: Path = ROOT) -> str:
    digest = hashlib.sha256(sys.version.encode())
    for path in [root / "hatch_build.py", *sorted((root / "src").rglob("*"))]:
        name = path.relative_to(root)
        if path.is_file() and MADE_FROM_THE_REST.isdisjoint(name.parts):
            digest.update(f"{name}\0".encode() + path.read_bytes())
    return digest.hexdigest()[:16]


def build(digest: str) -> None:
    """One that fails, as it does with no C compiler, leaves its log and is not tried again."""
    from filelock import FileLock, Timeout

    unfinished, log = BUILDS / "unfinished", BUILDS / f"{digest}.failed"
    with suppress(Timeout), FileLock(BUILDS / "lock", blocking=False):
        os.nice(19)
        shutil.rmtree(unfinished, ignore_errors=True)
        pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", unfinished, ROOT]
        done = subprocess.run(pip, env=os.environ | {"TILECADE_COMPILE": "1"}, capture_output=True)
        if done.returncode:
            log.write_bytes(done.stdout + done.stderr)
        elif source_digest() == digest:
            unfinished.rename(BUILDS / digest)
        folders = sorted(filter(Path.is_dir, BUILDS.iterdir()), key=os.path.getmtime)
        for old in folders[:-BUILDS_KEPT]:
            shutil.rmtree(old)


def main(arguments: list[str]) -> None:
    tuned = BUILDS / (digest := source_digest())
    if not (tuned.exists() or tuned.with_suffix(".failed").exists()):
        BUILDS.mkdir(parents=True, exist_ok=True)
        builder = [sys.executable, "-c", f"from tools.run import build; build({digest!r})"]
        quiet = subprocess.DEVNULL
        subprocess.Popen(
            builder, stdin=quiet, stdout=quiet, stderr=quiet, cwd=ROOT, start_new_session=True
        )
    command = [sys.executable, "-m", "tilecade", *arguments]
    os.execve(sys.executable, command, os.environ | {"PYTHONPATH": str(tuned)})


if __name__ == "__main__":
    main(sys.argv[1:])
