"""Text in files. "ANSI" is Windows-1252 as Windows has it, with a character for every byte."""

import codecs
from typing import Final

# Python leaves five bytes undefined. Windows gives them the control codes of the same numbers.
_CHARACTERS: Final = "".join(
    bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256)
)
_BYTES: Final = {character: byte for byte, character in enumerate(_CHARACTERS)}
_BYTE_ORDER_MARKS: Final = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def from_ansi(data: bytes) -> str:
    return codecs.charmap_decode(data, "strict", _CHARACTERS)[0]


def to_ansi(text: str) -> bytes:
    return bytes(_BYTES[character] for character in text)


def from_any_editor(data: bytes) -> str:
    """Decode as a byte order mark says, or else as UTF-8, or else as ANSI."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        return from_ansi(data)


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
