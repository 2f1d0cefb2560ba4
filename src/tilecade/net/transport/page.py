"""What a browser is answered: a file from a table, and never anything from the disk."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus
from typing import Protocol

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from tilecade.text import sentence

INDEX = "index.html"
_FOLDER_NAME = re.compile(r"[\w~%-]+", re.ASCII)
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)
_MOST_FOLDERS = 8  # in the name of a file


@dataclass(frozen=True)
class File:
    headers: dict[str, str]
    body: bytes
    gzipped: bytes = b""  # where that is worth it


Files = Mapping[str, File]


class Page(Protocol):
    """The guests' page. Nothing here waits."""

    @property
    def problem(self) -> str:
        """Why there is none, or nothing."""

    def prepare(self) -> None:
        """Start to make the files, unless they are there or on their way."""

    @property
    def files(self) -> Files | None:
        """None while they are being made, and empty if that failed."""


class NoPage:
    problem = "this host has no page for browsers"

    def prepare(self) -> None:
        """There is nothing to make."""

    @property
    def files(self) -> Files:
        return {}


NO_PAGE = NoPage()


@dataclass(frozen=True)
class Answer:
    head: bytes
    body: bytes


def answer(request: Request, files: Files, problem: str) -> Answer:
    if request.method not in ("GET", "HEAD"):
        return _words(request, HTTPStatus.METHOD_NOT_ALLOWED, Allow="GET, HEAD")
    if not files:
        return _words(request, HTTPStatus.SERVICE_UNAVAILABLE, sentence(problem))
    path = request.path.partition("?")[0]
    # A proxy passes on its own path, which may be any.
    is_proxied = "X-Forwarded-For" in request.headers
    parts = (path + INDEX * path.endswith("/")).removeprefix("/").split("/")
    starts = range(max(0, len(parts) - _MOST_FOLDERS), len(parts)) if is_proxied else (0,)
    for start in starts:
        if file := files.get("/".join(parts[start:])):
            return _file(request, file)
    if is_proxied and _FOLDER_NAME.fullmatch(parts[-1]):  # the page's links are relative
        return _words(request, HTTPStatus.FOUND, Location=f"./{parts[-1]}/")
    return _words(request, HTTPStatus.NOT_FOUND)


def _file(request: Request, file: File) -> Answer:
    if file.headers["ETag"] in ",".join(request.headers.get_all("If-None-Match")):
        return _answer(request, HTTPStatus.NOT_MODIFIED, file.headers, b"")
    if file.gzipped and _TAKES_GZIP.search(",".join(request.headers.get_all("Accept-Encoding"))):
        headers = file.headers | {"Content-Encoding": "gzip"}
        return _answer(request, HTTPStatus.OK, headers, file.gzipped)
    return _answer(request, HTTPStatus.OK, file.headers, file.body)


def _words(request: Request, status: HTTPStatus, words: str = "", **headers: str) -> Answer:
    headers |= {"Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store"}
    return _answer(request, status, headers, f"{words or status.phrase}\n".encode())


def _answer(request: Request, status: HTTPStatus, given: dict[str, str], body: bytes) -> Answer:
    headers = Headers(given | {"X-Content-Type-Options": "nosniff", "Connection": "close"})
    if status is not HTTPStatus.NOT_MODIFIED:
        headers["Content-Length"] = str(len(body))
    head = Response(status.value, status.phrase, headers).serialize()
    return Answer(head, b"" if request.method == "HEAD" else body)
