"""Fetching one file over HTTP, within limits of size and time."""

import threading
import time
from concurrent.futures import Future
from http.client import HTTPException, HTTPResponse
from typing import IO, Any
from urllib import request
from urllib.error import HTTPError, URLError
from urllib.parse import quote, unquote, urlsplit

from tilecade import __version__
from tilecade.store.files import StoreError, cause
from tilecade.text import printable

MOST_BYTES = 32 << 20
MOST_SECONDS = 120.0
_SILENT_SECONDS = 20.0
_CHUNK_BYTES = 1 << 16


def download(url: str) -> tuple[str, bytes]:
    """Return the name that the server gives the file, and its contents. May raise StoreError."""
    deadline = time.monotonic() + MOST_SECONDS
    result: Future[tuple[str, bytes]] = Future()

    def work() -> None:
        try:
            result.set_result(_fetch(url, deadline))
        except Exception as error:
            result.set_exception(error)

    # A socket's timeout does not cover looking a name up, or headers sent a byte at a time.
    threading.Thread(target=work, daemon=True).start()
    try:
        return result.result(MOST_SECONDS)
    except (OSError, HTTPException, ValueError, OverflowError) as error:
        raise StoreError(f"cannot download {url}: {_explained(error)}") from error


def _fetch(url: str, deadline: float) -> tuple[str, bytes]:
    if urlsplit(url).scheme not in ("http", "https"):
        raise ValueError("only http and https are supported")
    encoded = quote(url, safe="%/:?#[]@!$&'()*+,;=")  # people paste addresses with spaces
    with _opener().open(encoded, timeout=min(_SILENT_SECONDS, MOST_SECONDS)) as response:
        name = response.headers.get_filename() or unquote(urlsplit(response.url).path)
        return name, _body(response, deadline)


class _Redirects(request.HTTPRedirectHandler):
    def redirect_request(
        self, req: request.Request, fp: IO[bytes], *details: Any, **named: Any
    ) -> request.Request | None:
        fp.close()  # or its body would be read, however large
        return super().redirect_request(req, fp, *details, **named)


def _opener() -> request.OpenerDirector:
    """Unlike the default one, it cannot be redirected to FTP."""
    opener = request.OpenerDirector()
    opener.addheaders = [("User-Agent", f"tilecade/{__version__}")]
    for handler in (
        request.ProxyHandler({k: v for k, v in request.getproxies().items() if k != "ftp"}),
        request.HTTPHandler(),
        request.HTTPSHandler(),
        request.UnknownHandler(),
        request.HTTPErrorProcessor(),
        request.HTTPDefaultErrorHandler(),
        _Redirects(),
    ):
        opener.add_handler(handler)
    return opener


def _body(response: HTTPResponse, deadline: float) -> bytes:
    data = bytearray()
    while len(data) + (response.length or 0) <= MOST_BYTES:  # `length` is what is still to come
        if time.monotonic() > deadline:
            raise TimeoutError
        chunk = response.read1(_CHUNK_BYTES)
        if not chunk:
            if response.length:
                raise ValueError("the connection closed before the end of the file")
            return bytes(data)
        data += chunk
    raise ValueError(f"it is larger than {MOST_BYTES >> 20} MB, the limit")


def _explained(error: Exception) -> str:
    if isinstance(error, HTTPError):
        error.close()
        return printable(f"the server answers {error.code} {error.reason}".splitlines()[0].strip())
    if isinstance(error, URLError):
        reason = error.reason
        return _explained(reason) if isinstance(reason, Exception) else printable(str(reason))
    return "it takes too long" if isinstance(error, TimeoutError) else cause(error)
