"""The files of a build, and writing them to a folder that may hold a maker's own."""

import hashlib
import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path

import msgspec

from tilecade.blocks.engine.rules import Rules
from tilecade.firmware.builds import BUILDS
from tilecade.firmware.linker import link
from tilecade.store.files import StoreError, cause, write_atomically

PINS = "pins.py"
MAIN = "main.py"
LIBRARY = "lib"

_HERE = Path(__file__).parent
_LEDGER = ".tilecade-firmware.json"  # a digest of each file as it was written


def gather(build: str, board: str, rules: Rules, precompiled: bool = False) -> dict[str, bytes]:
    """Return each file by its path: the main program, the pins, and all that they import."""
    main = (_HERE / "mains" / f"{build}.py").read_bytes()
    files = {MAIN: main, PINS: (_HERE / "presets" / f"{board}.py").read_bytes()}
    # MicroPython takes any folder for a package, so no __init__.py is needed.
    record = BUILDS[build].record_name(rules)
    for path, source in link(main.decode(), rules, record, short_names=precompiled).items():
        if precompiled:
            files[f"{LIBRARY}/{path.removesuffix('.py')}.mpy"] = _precompile(path, source)
        else:
            files[f"{LIBRARY}/{path}"] = source.encode()
    return files


def _precompile(path: str, source: str) -> bytes:
    folders = [sysconfig.get_path("scripts"), *os.get_exec_path()]
    compiler = shutil.which("mpy-cross", path=os.pathsep.join(folders))
    if compiler is None:
        raise StoreError("precompiling needs mpy-cross: pip install mpy-cross")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, Path(path).name)
        file.write_text(source, "utf-8")
        run = subprocess.run(
            [compiler, "-O3", "-s", file.name, file],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if run.returncode:
            raise StoreError(f"mpy-cross refuses {path}: {run.stderr}")
        return file.with_suffix(".mpy").read_bytes()


def write(files: dict[str, bytes], folder: Path) -> bool:
    """Write the files, and say whether an edited pins file was kept in place of the preset.

    Any other file in the way that is not as an earlier call left it raises StoreError,
    before anything is written.
    """
    ledger = _read_ledger(folder / _LEDGER)
    edited = [
        name
        for name in files
        if _digest_on_disk(folder / name) not in (None, ledger.get(name), _digest(files[name]))
    ]
    for name in edited:
        if name != PINS:
            raise StoreError(
                f"{folder / name} has your own work in it; move it, or choose another folder"
            )
    for name in files.keys() - edited:
        write_atomically(folder / name, files[name])
        ledger[name] = _digest(files[name])
    # A leftover .py would be imported in place of its .mpy.
    for name in ledger.keys() - files.keys():
        ours = name.startswith(f"{LIBRARY}/tilecade/") and ".." not in name
        if ours and _digest_on_disk(folder / name) == ledger.pop(name):
            (folder / name).unlink()
    write_atomically(folder / _LEDGER, msgspec.json.encode(ledger, order="sorted"))
    return PINS in edited


def _read_ledger(path: Path) -> dict[str, str]:
    try:
        return msgspec.json.decode(path.read_bytes(), type=dict[str, str])
    except (OSError, ValueError, msgspec.DecodeError):
        return {}


def _digest_on_disk(path: Path) -> str | None:
    try:
        return _digest(path.read_bytes())
    except FileNotFoundError:
        return None
    except OSError as error:
        raise StoreError(f"cannot write {path}: {cause(error)}") from error


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
