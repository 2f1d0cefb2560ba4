"""Fetching one file over HTTP, within limits of size and time."""

import asyncio
from email.message import Message
from urllib.request import getproxies, proxy_bypass

import aiohttp
from yarl import URL

from tilecade import __version__
from tilecade.store.files import StoreError, cause
from tilecade.text import printable

MOST_BYTES = 32 << 20
MOST_SECONDS = 120.0
_SILENT_SECONDS = 20.0
_HEADERS = {"User-Agent": f"tilecade/{__version__}", "Accept-Encoding": "identity"}


def download(url: str) -> tuple[str, bytes]:
    """Return the name that the server gives the file, and its contents. May raise StoreError."""
    try:
        return asyncio.run(_fetch(URL(url)))
    except (aiohttp.ClientError, OSError, ValueError) as error:
        raise StoreError(f"cannot download {url}: {printable(_explained(error))}") from error


async def _fetch(url: URL) -> tuple[str, bytes]:
    if url.scheme not in ("http", "https"):
        raise aiohttp.NonHttpUrlClientError(url)
    timeout = aiohttp.ClientTimeout(
        total=MOST_SECONDS, sock_connect=_SILENT_SECONDS, sock_read=_SILENT_SECONDS
    )
    async with aiohttp.request(
        "GET",
        url,
        headers=_HEADERS,
        timeout=timeout,
        proxy=_proxy_for(url),
        raise_for_status=True,
        auto_decompress=False,
    ) as response:
        headers = Message()  # unlike aiohttp, it takes a name with spaces and no quotes
        headers["Content-Disposition"] = response.headers.get("Content-Disposition", "")
        return headers.get_filename() or response.url.path, await _body(response)


async def _body(response: aiohttp.ClientResponse) -> bytes:
    data = bytearray()
    while max(len(data), response.content_length or 0) <= MOST_BYTES:
        if not (chunk := await response.content.readany()):
            return bytes(data)
        data += chunk
    raise ValueError(f"it is larger than {MOST_BYTES >> 20} MB, the limit")


def _proxy_for(url: URL) -> str | None:
    """aiohttp's `trust_env` would find it too, but would also send the passwords in ~/.netrc."""
    proxy = None if proxy_bypass(url.host_port_subcomponent or "") else getproxies().get(url.scheme)
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy


def _explained(error: Exception) -> str:
    match error:
        case TimeoutError():
            return "it takes too long"
        case aiohttp.NonHttpUrlClientError():
            return "only http and https are supported"
        case aiohttp.InvalidURL():
            return "it is not a valid address"
        case aiohttp.TooManyRedirects():
            return f"the server answers {error.history[-1].status}, and redirects without end"
        case aiohttp.ClientResponseError() if error.__cause__:  # the parser's complaint
            return "the server's answer is not HTTP"
        case aiohttp.ClientResponseError():
            return f"the server answers {error.status} {error.message}".strip()
        case aiohttp.ClientPayloadError() | aiohttp.ServerDisconnectedError():
            return "the connection closed before the end of the file"
        case aiohttp.ClientConnectorError():
            return cause(error.os_error)
    return cause(error)
