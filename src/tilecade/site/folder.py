"""Writing a site to a folder, without ever replacing or removing what is not the site's own."""

import glob
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from tilecade.site.files import INDEX
from tilecade.store.files import StoreError, real_path, saving, write_atomically

MANIFEST = ".tilecade-site.json"
_HOSTS_OWN = ("CNAME",)  # with hidden files such as .git, it is in a folder that is made for a site


class _Manifest(msgspec.Struct):
    """Each file that is ours, with its digest. While it is being replaced, it has two."""

    files: dict[str, list[str]]
    version: int = 1


def write_site(files: Mapping[str, bytes], folder: Path) -> None:
    """At every moment the folder holds the old site or the new one, whole. May raise StoreError."""
    with saving(folder / MANIFEST):
        old = _read_manifest(folder)
        new = {name: [_digest(data)] for name, data in files.items()}
        both = {name: sorted({*old.get(name, ()), *new.get(name, ())}) for name in old | new}
        for name in new:
            if not _is_inside(folder, name) or (
                os.path.lexists(folder / name) and not _holds(folder, name, both[name])
            ):
                raise StoreError(
                    f"{folder / name} is not as tilecade wrote it; move it, or use another folder"
                )
        _write_manifest(folder, both)
        for name in sorted(files, key=lambda name: name == INDEX):
            if not _holds(folder, name, new[name]):
                write_atomically(folder / name, files[name])
        for name in old.keys() - new.keys():
            _remove(folder, name, old[name])
        _write_manifest(folder, new)


def _read_manifest(folder: Path) -> dict[str, list[str]]:
    try:
        return msgspec.json.decode((folder / MANIFEST).read_bytes(), type=_Manifest).files
    except FileNotFoundError:
        names = sorted(path.name for path in folder.iterdir())
    except (msgspec.DecodeError, UnicodeError) as error:
        raise StoreError(f"{folder / MANIFEST} is damaged; use a new or empty folder") from error
    if others := [name for name in names if not name.startswith(".") and name not in _HOSTS_OWN]:
        raise StoreError(
            f"{folder} holds {others[0]}, and is not a site that tilecade wrote;"
            " use a new or empty folder"
        )
    return {}


def _write_manifest(folder: Path, files: dict[str, list[str]]) -> None:
    manifest = msgspec.to_builtins(_Manifest(files))
    write_atomically(folder / MANIFEST, json.dumps(manifest, indent=1, sort_keys=True).encode())


def _remove(folder: Path, name: str, digests: list[str]) -> None:
    if not _is_inside(folder, name):
        return
    path = folder / name
    if _holds(folder, name, digests):
        path.unlink()
    for unfinished in path.parent.glob(f".{glob.escape(path.name)}.????????.tmp"):
        unfinished.unlink()
    with suppress(OSError):  # it is not empty
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def _is_inside(folder: Path, name: str) -> bool:
    """A link, or a name such as "../x", could lead elsewhere."""
    real = real_path(folder / name)
    return real == real_path(folder) / name and real_path(folder) in real.parents


def _holds(folder: Path, name: str, digests: list[str]) -> bool:
    return (folder / name).is_file() and _digest((folder / name).read_bytes()) in digests


def _digest(data: bytes) -> str:
    """git may change line endings, which makes a file no less ours."""
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()
