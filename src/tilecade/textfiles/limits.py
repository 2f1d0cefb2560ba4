"""Reading a file that may be far too large."""

import errno
from pathlib import Path


def read_limited(path: Path, most_bytes: int) -> bytes:
    """Raise OSError, with the cause in `strerror`, for a folder or a file over the limit too."""
    if path.is_dir():  # Windows would only say that permission is denied
        raise IsADirectoryError(errno.EISDIR, "it is a folder, not a file")
    with path.open("rb") as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        limit = f"{most_bytes >> 20} MB" if most_bytes >> 20 else f"{most_bytes >> 10} KB"
        raise OSError(errno.EFBIG, f"it is larger than {limit}, the limit")
    return data
