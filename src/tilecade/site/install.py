"""Getting the runtime into a folder, and doing ahead what would make each site slow to build.

`python -m tilecade.site.install [FOLDER]` does so by npm, for a wheel or a checkout.
"""

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable
from pathlib import Path

from tilecade.site import runtime, sources
from tilecade.site.archives import gzipped, gzipped_path, zipped
from tilecade.site.bytecode import make_bytecode, read_bytecode, with_bytecode
from tilecade.store.files import StoreError, cause, write_atomically
from tilecade.text import printable

CDN = f"https://cdn.jsdelivr.net/npm/pyodide@{runtime.PYODIDE_VERSION}/"

_MOST_SECONDS = 300


def fetch(folder: Path, download: Callable[[str], tuple[str, bytes]], base: str = CDN) -> None:
    """Get what is missing: Pyodide from under `base`, and msgspec by pip. May raise StoreError."""
    for name in runtime.missing_from(folder):
        if name == runtime.MSGSPEC:
            _keep(folder, name, _msgspec_by_pip(), "pip")
        else:
            _keep(folder, name, download(f"{base.rstrip('/')}/{name}")[1], base)
    prepare(folder)


def install(folder: Path) -> None:
    """Get what is missing from the package, or by npm and pip. May raise StoreError."""
    for name in {*runtime.missing_from(folder)} - {*runtime.missing_from(runtime.IN_PACKAGE)}:
        write_atomically(folder / name, (runtime.IN_PACKAGE / name).read_bytes())
    missing = runtime.missing_from(folder)
    if names := [name for name in missing if name != runtime.MSGSPEC]:
        for name, data in _pyodide_by_npm(names).items():
            _keep(folder, name, data, "npm")
    if runtime.MSGSPEC in missing:
        _keep(folder, runtime.MSGSPEC, _msgspec_by_pip(), "pip")
    prepare(folder)


def prepare(folder: Path) -> None:
    standard = sources.standard_library(folder)
    if node := shutil.which("node"):
        try:
            make_bytecode(folder, standard, sources.packages(folder), node)
        except subprocess.CalledProcessError as error:  # the page also runs from source
            said = _last_line(error.stderr)
            print(f"The page will start more slowly, as node failed: {said}", file=sys.stderr)
    library = zipped(with_bytecode(standard, read_bytecode(folder)))
    large = {
        gzipped_path(data, folder): data for data in (library, (folder / runtime.WASM).read_bytes())
    }
    for path, data in large.items():
        if not path.exists():
            write_atomically(path, gzipped(data))
    for stale in {*folder.glob("*.gz")} - {*large}:
        stale.unlink()


def _keep(folder: Path, name: str, data: bytes, source: str) -> None:
    if not runtime.is_pinned(name, data):
        raise StoreError(f"{name} from {source} is not the expected file: its SHA-256 differs")
    write_atomically(folder / name, data)


def _pyodide_by_npm(names: list[str]) -> dict[str, bytes]:
    if not (npm := shutil.which("npm")):
        raise StoreError("npm is not on the path")
    with tempfile.TemporaryDirectory() as scratch:
        _run("npm", [npm, "pack", "--silent", f"pyodide@{runtime.PYODIDE_VERSION}"], scratch)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            members = {name: archive.extractfile(f"package/{name}") for name in names}
            return {name: member.read() for name, member in members.items() if member}


def _msgspec_by_pip() -> bytes:
    """pip knows the user's index and proxy. Some environments, such as uv's, have none inside."""
    pip = [sys.executable, "-I", "-m", "pip"]
    if subprocess.run([*pip, "--version"], capture_output=True).returncode:
        if not (other := shutil.which("pip3") or shutil.which("pip")):
            raise StoreError("msgspec for the browser is fetched by pip, which is not installed")
        pip = [other]
    wanted = [f"--platform={runtime.PLATFORM}", f"--python-version={runtime.PYTHON_VERSION}"]
    options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:"]
    with tempfile.TemporaryDirectory() as scratch:
        requirement = f"msgspec=={runtime.MSGSPEC_VERSION}"
        _run("pip", [*pip, "download", *options, *wanted, requirement], scratch)
        return next(Path(scratch).glob("*.whl")).read_bytes()


def _run(name: str, command: list[str], folder: str) -> None:
    # While pip builds a wheel, PYTHONPATH hides every installed package, pip too.
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    try:
        run = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, timeout=_MOST_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise StoreError(f"{name} failed: {cause(error)}") from error
    if run.returncode:
        raise StoreError(f"{name} failed: {_last_line(run.stderr) or run.returncode}")


def _last_line(output: bytes) -> str:
    return printable(output.decode(errors="replace").strip().rpartition("\n")[2])


if __name__ == "__main__":
    try:
        install(Path(sys.argv[1]) if sys.argv[1:] else runtime.IN_PACKAGE)
    except StoreError as error:
        sys.exit(f"The page's runtime is left out, as {error}. `tilecade web fetch` gets it.")
