"""The licences of everything that a site carries."""

from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from tilecade.site.runtime import MSGSPEC, MSGSPEC_VERSION, PYODIDE_VERSION
from tilecade.site.sources import LIBRARIES, unzipped

_HERE = Path(__file__).parent
_RULE = "=" * 80
_PYODIDE = f"""\
This site runs on Pyodide {PYODIDE_VERSION}, which is subject to the Mozilla Public License 2.0,
given below. Its source is at https://github.com/pyodide/pyodide, with the licences of what is
built into it: CPython, Emscripten, SQLite and others. Its files are only renamed and compressed,
except that the standard library lacks some modules, and others are compiled to bytecode.
"""


def licences(runtime: Path) -> str:
    return "\n".join(f"{_RULE}\n{name}\n{_RULE}\n\n{text}" for name, text in _texts(runtime))


def _texts(runtime: Path) -> Iterator[tuple[str, str]]:
    yield "Pyodide", f"{_PYODIDE}\n{(_HERE / 'notices/MPL-2.0.txt').read_text('utf-8')}"
    yield "Python", (_HERE / "notices/Python.txt").read_text("utf-8")
    yield "The 6x10 font", (_HERE.parent / "assets/font/LICENSE.txt").read_text("utf-8")
    for name, data in unzipped(runtime / MSGSPEC).items():
        if name.endswith("/LICENSE"):
            yield f"msgspec {MSGSPEC_VERSION}", data.decode()
    for name in ("tilecade", *LIBRARIES):
        for file in distribution(name).files or ():
            if file.parts[0].endswith(".dist-info") and file.name.startswith("LICENSE"):
                yield name, file.read_text("utf-8")
