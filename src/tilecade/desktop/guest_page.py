"""The page that a host serves to its guests.

Its files are made when a browser first asks, by this module as a process of its own: a thread
would take turns with the matches.
"""

import gzip
import mimetypes
import subprocess
import sys
from hashlib import sha256
from threading import Thread

from msgspec import DecodeError, msgpack

from tilecade.net.transport.page import File, Files
from tilecade.site.runtime import NoRuntimeError, find_runtime

_NO_RUNTIME = "browsers can join once the host has run `tilecade web fetch`"
_MOST_SECONDS = 50


class GuestPage:
    """A `net.transport.page.Page`."""

    def __init__(self) -> None:
        self.problem = ""
        self.files: Files | None = {}

    def check(self) -> None:
        """It reads the whole runtime, so call it outside a frame."""
        try:
            find_runtime()
        except NoRuntimeError:
            self.problem = _NO_RUNTIME
        else:
            self.problem = ""

    def prepare(self) -> None:
        if self.files is not None and not self.files:
            self.files = None
            Thread(target=self._make, daemon=True).start()

    def _make(self) -> None:
        files: Files = {}
        try:
            self.check()
            if not self.problem:
                made = subprocess.run(
                    [sys.executable, "-P", "-m", __name__],
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    check=True,
                    timeout=_MOST_SECONDS,
                )
                files = msgpack.decode(made.stdout, type=dict[str, File])
        except (OSError, subprocess.SubprocessError, DecodeError):
            # Guests read this too, so it names none of the host's files.
            self.problem = "the page for browsers could not be made: try `tilecade web` on the host"
        finally:
            self.files = files


def _files() -> dict[str, File]:
    from tilecade.site.files import POLICY, never_changes, site_files  # the host itself needs none

    types = mimetypes.MimeTypes()  # Python's own: the system's may be wrong, as on Windows
    types.add_type("font/woff2", ".woff2")
    files = {}
    for path, body in site_files({"way": "match"}).items():
        kind = types.guess_type(path)[0] or "application/octet-stream"
        is_text = kind.startswith("text/") or kind.endswith("javascript")
        headers = {
            "Content-Type": kind + "; charset=utf-8" * is_text,
            "Content-Security-Policy": f"{POLICY}; frame-ancestors 'none'",
            "Cache-Control": "max-age=31536000, immutable" if never_changes(path) else "no-cache",
            "ETag": f'W/"{sha256(body).hexdigest()[:16]}"',
            "Vary": "Accept-Encoding",
        }
        files[path] = File(headers, body, gzip.compress(body, 6, mtime=0) if is_text else b"")
    return files


if __name__ == "__main__":
    sys.stdout.buffer.write(msgpack.encode(_files()))
