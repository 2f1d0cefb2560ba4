"""The runtime: Pyodide, which is Python for a browser, and msgspec built for it.

It is in the package if that was built where npm is, or else in the user's data folder.
"""

from hashlib import sha256
from pathlib import Path

from tilecade.paths import data_dir
from tilecade.store.files import StoreError

PYODIDE_VERSION = "314.0.8"
MSGSPEC_VERSION = "0.23.0"
PYTHON_VERSION = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"

WASM, STANDARD_LIBRARY, LOCK = "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"
SCRIPTS = ("pyodide.mjs", "pyodide.asm.mjs")
MSGSPEC = f"msgspec-{MSGSPEC_VERSION}-cp314-cp314-{PLATFORM}.whl"
DIGESTS = {
    WASM: "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    STANDARD_LIBRARY: "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    LOCK: "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    SCRIPTS[0]: "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    SCRIPTS[1]: "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    MSGSPEC: "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
}
IN_PACKAGE = Path(__file__).parent / "runtime_files"


class NoRuntimeError(StoreError):
    def __init__(self) -> None:
        super().__init__("the page needs Python for the browser: run `tilecade web fetch` once")


def fetched_folder() -> Path:
    return data_dir() / "runtime" / PYODIDE_VERSION


def find_runtime() -> Path:
    """Return a folder in which every file is whole. May raise NoRuntimeError."""
    for folder in (IN_PACKAGE, fetched_folder()):
        if not missing_from(folder):
            return folder
    raise NoRuntimeError


def missing_from(folder: Path) -> list[str]:
    """A damaged file counts as missing."""
    return [name for name in DIGESTS if not _holds(folder, name)]


def is_pinned(name: str, data: bytes) -> bool:
    return sha256(data).hexdigest() == DIGESTS[name]


def _holds(folder: Path, name: str) -> bool:
    try:
        return is_pinned(name, (folder / name).read_bytes())
    except OSError:
        return False
