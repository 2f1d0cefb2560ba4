"""Archives whose bytes depend only on the files in them."""

import gzip
import io
import tarfile
import zipfile
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

_LEVEL = 6  # 9 takes three times as long, to save under one part in a hundred


def zipped(files: Mapping[str, bytes]) -> bytes:
    """They are not compressed: that is better done to the whole."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()


def tarred(files: Mapping[str, bytes]) -> bytes:
    with tarfile.open(
        fileobj=(buffer := io.BytesIO()), mode="w", format=tarfile.USTAR_FORMAT, encoding="utf-8"
    ) as archive:
        for name in sorted(files):
            member = tarfile.TarInfo(name)
            member.size = len(files[name])
            archive.addfile(member, io.BytesIO(files[name]))
    return buffer.getvalue()


def gzipped(data: bytes) -> bytes:
    return gzip.compress(data, _LEVEL, mtime=0)


def gzipped_path(data: bytes, folder: Path) -> Path:
    """Return where `gzipped(data)` is, if it was made ahead."""
    return folder / f"{sha256(data).hexdigest()[:32]}.gz"
