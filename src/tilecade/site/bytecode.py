"""Bytecode for the page, which would spend most of its start on compiling.

Only Pyodide's own Python can make it, so that needs node. It is kept under a digest of its source:
a file that has been edited since has none, and goes to the page as source.
"""

import json
import subprocess
import tempfile
import zipfile
from hashlib import sha256
from pathlib import Path

from tilecade.site.archives import zipped
from tilecade.site.sources import Files, unzipped
from tilecade.store.files import write_atomically

_FILE = "bytecode.zip"
_COMPILER = Path(__file__).with_name("compile.mjs")


def read_bytecode(runtime: Path, way: str | None = None) -> Files:
    """Return that of the modules with which a way starts, or with which any does.

    The others go as source, which is half the download.
    """
    try:
        files = unzipped(runtime / _FILE)
    except (OSError, zipfile.BadZipFile):
        return {}
    return {key: files[key] for key in files.get(way, b"").decode().split()} if way else files


def with_bytecode(files: Files, bytecode: Files) -> Files:
    """Put each module's bytecode in the place of its source."""
    return dict(
        (f"{name}c", code) if (code := bytecode.get(_key(name, data))) else (name, data)
        for name, data in files.items()
    )


def make_bytecode(runtime: Path, standard: Files, packages: Files, node: str) -> None:
    """May raise CalledProcessError."""
    files = standard | packages
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "standard.zip").write_bytes(zipped(standard))
        for name, data in packages.items():
            (path := Path(scratch, "packages", name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        command = [node, str(_COMPILER), str(runtime.resolve()), scratch]
        subprocess.run(command, check=True, capture_output=True)
        ways: dict[str, list[str]] = json.loads(Path(scratch, "ways.json").read_bytes())
        keys = {name: _key(name, files[name]) for names in ways.values() for name in names}
        made = {key: Path(scratch, "made", name).read_bytes() for name, key in keys.items()}
    lists = {way: " ".join(keys[name] for name in names).encode() for way, names in ways.items()}
    write_atomically(runtime / _FILE, zipped(made | lists))


def _key(name: str, source: bytes) -> str:
    return sha256(name.encode() + b"\0" + source).hexdigest()
