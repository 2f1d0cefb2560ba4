"""Addresses as people type them."""

import re
from ipaddress import IPv6Address
from urllib.parse import urlsplit

from tilecade.net.protocol.limits import DEFAULT_PORT
from tilecade.text import shortened

_HOST_NAME = re.compile(rb"([\w-]+\.)*[\w-]+\.?")
_BRACKETED = re.compile(r"\[[^]]*\](:\d+)?")


class NetError(Exception):
    """The message is one line, which says what to do."""


def url_of(typed: str) -> str:
    """A ws:// or wss:// URL with no port means the web's usual one, as in a browser."""
    text = typed.strip()
    try:
        if "://" in text:
            return _checked(text)
        if text.count(":") > 1 and not text.startswith("["):
            text = f"[{text}]"
        parts = urlsplit(_checked(f"ws://{text}"))
        if parts.path not in ("", "/") or parts.query:
            raise ValueError("only a URL has a path")
        return f"ws://{parts.netloc}" + ("" if parts.port else f":{DEFAULT_PORT}")
    except ValueError as error:
        forms = "type HOST, HOST:PORT or a ws:// or wss:// URL"
        raise NetError(f'"{shortened(text, 40)}" is not an address: {forms}') from error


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
