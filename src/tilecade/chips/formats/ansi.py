"""Text in DAT and TWS. "ANSI" is Windows-1252 with, as on Windows, a character for every byte."""

import codecs
from typing import Final

# Python leaves five bytes undefined. Windows gives them the control codes of the same numbers.
_CHARACTERS: Final = "".join(
    bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256)
)
_BYTES: Final = {character: byte for byte, character in enumerate(_CHARACTERS)}
_ESCAPED_BYTES: Final = {0xDC00 + byte: _CHARACTERS[byte] for byte in range(0x80, 0x100)}


def from_ansi(data: bytes) -> str:
    return codecs.charmap_decode(data, "strict", _CHARACTERS)[0]


def to_ansi(text: str) -> bytes:
    return bytes(_BYTES[character] for character in text)


def name_from_ansi(file_name: str) -> str:
    """Read as ANSI the bytes of a file's name that the system could not decode."""
    return file_name.translate(_ESCAPED_BYTES)


def up_to_nul(data: bytes) -> bytes:
    return data.partition(b"\0")[0]


def text_faults(what: str, text: str, forbidden: str = "\0") -> list[str]:
    """Say why `text` cannot be stored, if it cannot."""
    for character in text:
        if character in forbidden:
            return [f"{what} has the character {character!r}, which would end it"]
        if character not in _BYTES:
            return [f"{what} has the character {character!r}, which Windows-1252 lacks"]
    return []
