"""What Python finds in the page: the standard library, tilecade, and the libraries it uses."""

import os
import re
import zipfile
from collections.abc import Collection, Iterator
from importlib.util import find_spec
from pathlib import Path

from tilecade.site.runtime import MSGSPEC, PYTHON_VERSION, STANDARD_LIBRARY

Files = dict[str, bytes]  # by path

SITE_PACKAGES = f"/lib/python{PYTHON_VERSION}/site-packages"
LIBRARIES = ("charset_normalizer", "platformdirs", "tomlkit", "wcwidth")
SHIPPED_PACKS = ("assets/levels", "assets/packs")

_PACKAGE = Path(__file__).parent.parent
_NOT_FOR_A_PAGE = (
    *("__main__.py", "cli", "desktop", "envs", "firmware", "led", "site", "terminal", "window"),
    *("audio/device.py", "net/bots/headless.py", "net/transport", "jobs.py", "pool.py"),
    *("blocks/arena", "blocks/tbp/programs.py"),
    *("store/editing/drafts.py", "play/editor", "pixels/editor", "web/static"),
)
# Tools for programmers, and what needs a socket, a process or a terminal.
_UNUSED_STANDARD = """
    _pydatetime _pydecimal _pyio _pyrepl argparse bdb cProfile cmd compileall ctypes dbm doctest
    email fileinput ftplib http imaplib importlib/metadata logging/config logging/handlers mailbox
    modulefinder multiprocessing optparse pdb pickletools plistlib poplib profile pstats pyclbr
    pydoc pyodide/console pyodide/http shelve smtplib socketserver tabnanny tarfile timeit trace
    unittest urllib/request urllib/robotparser wsgiref xml/dom xml/sax xmlrpc zipapp zoneinfo
"""
# The comment on each line of a code page's table, which is most of its size.
_CHARACTER_NAME = re.compile(rb"(?<=[',]) +#  [0-9A-Z][^\n']*$", re.MULTILINE)
_FOR_TERMINALS = ("cli/", "table_grapheme_overrides/_known_")  # in the libraries


def standard_library(runtime: Path) -> Files:
    unused = tuple(f"{name}{end}" for name in _UNUSED_STANDARD.split() for end in (".py", "/"))
    return {
        name: _CHARACTER_NAME.sub(b"", data) if name.startswith("encodings/") else data
        for name, data in unzipped(runtime / STANDARD_LIBRARY).items()
        if not name.startswith(unused)
    }


def packages(runtime: Path, without: Collection[str] = ()) -> Files:
    """`without` are folders of tilecade. What is compiled for this machine is left out."""
    files = {
        f"tilecade/{name}": (_PACKAGE / name).read_bytes()
        for name in _walk(_PACKAGE, {*_NOT_FOR_A_PAGE, *without})
        if name.endswith(".py") or name.startswith("assets/")
    }
    for library in LIBRARIES:
        spec = find_spec(library)
        assert spec and spec.origin, library
        folder = Path(spec.origin).parent
        names = (
            name
            for name in _walk(folder, ())
            if name.endswith(".py") and not name.startswith(_FOR_TERMINALS)
        )
        files |= {f"{library}/{name}": (folder / name).read_bytes() for name in names}
    wheel = unzipped(runtime / MSGSPEC)
    return files | {name: data for name, data in wheel.items() if name.endswith((".py", ".so"))}


def unzipped(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def _walk(root: Path, without: Collection[str], within: str = "") -> Iterator[str]:
    for entry in os.scandir(root / within):
        name = within + entry.name
        if name in without or entry.name.startswith((".", "__pycache__")):
            continue
        yield from _walk(root, without, f"{name}/") if entry.is_dir() else [name]
