"""Addresses as people type them."""

import re
from ipaddress import IPv6Address
from urllib.parse import parse_qs, urlencode, urlsplit

from tilecade.net.protocol.limits import DEFAULT_PORT, MOST_ROOM_CHARACTERS
from tilecade.net.protocol.messages import DEFAULT_ROOM
from tilecade.text import shortened

_HOST_NAME = re.compile(rb"([\w-]+\.)*[\w-]+\.?")
_PAGE = re.compile("https?://", re.IGNORECASE)
_BRACKETED = re.compile(r"\[[^]]*\](:\d+)?")


class NetError(Exception):
    """The message is one line, which says what to do."""


def url_of(typed: str) -> str:
    """Return the socket's URL. One with no port means the web's usual one, as in a browser."""
    text = typed.strip()
    try:
        if _PAGE.match(text):
            return _checked("ws" + text[len("http") :].partition("#")[0])
        if "://" in text:
            return _checked(text)
        if text.count(":") > 1 and not text.startswith("["):
            text = f"[{text}]"
        parts = urlsplit(_checked(f"ws://{text}"))
        if parts.path not in ("", "/") or parts.query:
            raise ValueError("only a URL has a path")
        return f"ws://{parts.netloc}" + ("" if parts.port else f":{DEFAULT_PORT}")
    except ValueError as error:
        forms = "type HOST, HOST:PORT or the URL that the host shows"
        raise NetError(f'"{shortened(text, 40)}" is not an address: {forms}') from error


def page_of(url: str, room: str = "") -> str:
    """Return the address of the page that a host serves beside its socket."""
    fragment = fragment_of(room)
    return "http" + url.removeprefix("ws") + (fragment and f"#{fragment}")


def fragment_of(room: str) -> str:
    return "" if room in ("", DEFAULT_ROOM) else urlencode({"room": room})


def room_in(page: str) -> str:
    """Return the room that a page's address names, or nothing."""
    room = parse_qs(page.strip().partition("#")[2]).get("room", [""])[0]
    return shortened(room, MOST_ROOM_CHARACTERS).strip()


def host_and_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _checked(url: str) -> str:
    parts = urlsplit(url)
    host = parts.hostname or ""
    if _BRACKETED.fullmatch(parts.netloc):
        IPv6Address(host)
    elif "[" in parts.netloc or not _HOST_NAME.fullmatch(host.encode("idna")):
        raise ValueError("a bad host name")
    if parts.scheme not in ("ws", "wss") or parts.port == 0 or parts.netloc.endswith(":"):
        raise ValueError("a bad scheme or port")
    if "@" in parts.netloc or "#" in url or " " in url or not url.isprintable():
        raise ValueError("a part that has no place in it")
    return parts.geturl()
