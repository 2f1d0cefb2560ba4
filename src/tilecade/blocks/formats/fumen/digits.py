"""The spelling of fumen: its envelope, its numbers and its comments."""

import re
import string
from urllib.parse import unquote

MOST_CHARACTERS = 100_000
LONGEST_LINK = 4 * MOST_CHARACTERS  # percent-encoding can treble a fumen

_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
_ENVELOPE = re.compile(r"[vmdVMD]([0-9]{3})@([^#&]*)")
_HEIGHTS = {"115": 23, "110": 21}  # by version
_PUNCTUATION = ".,;:)]>\"'`"  # of the sentence that a link stands in
_FIRST_LINE, _LINE = 42, 47
_LONGEST_COMMENT = 4095
_COMMENT_BASE = 96
_UNESCAPED = frozenset(map(ord, string.ascii_letters + string.digits + "@*_+-./"))
_ESCAPE = re.compile("%u([0-9A-Fa-f]{4})|%([0-9A-Fa-f]{2})")


class FumenError(ValueError):
    """The text is not a fumen, or the position cannot be written as one."""


class Reader:
    def __init__(self, text: str) -> None:
        _check_length(text, LONGEST_LINK)
        found = _ENVELOPE.search(unquote(text))
        if found is None:
            raise FumenError("a fumen must have v115@ or v110@ in it, and this has not")
        if found[1] not in _HEIGHTS:
            raise FumenError(f"the fumen is of version {found[1]}, and only 115 and 110 are read")
        self.height = _HEIGHTS[found[1]]
        self._digits = "".join(found[2].replace("?", "").split()).rstrip(_PUNCTUATION)
        _check_length(self._digits)
        self._at = 0
        if strange := next((digit for digit in self._digits if digit not in _VALUES), None):
            raise FumenError(f"a fumen cannot have {strange!a} in it")

    @property
    def finished(self) -> bool:
        return self._at == len(self._digits)

    def number(self, length: int) -> int:
        digits = self._digits[self._at : self._at + length]
        if len(digits) < length:
            raise FumenError("the fumen is cut off")
        self._at += length
        return sum(_VALUES[digit] << 6 * place for place, digit in enumerate(digits))

    def comment(self) -> str:
        length = self.number(2)
        fours = [self.number(5) for _ in range(0, length, 4)]
        codes = [four // _COMMENT_BASE**at % _COMMENT_BASE for four in fours for at in range(4)]
        escaped = "".join(chr(32 + code) for code in codes[:length])
        units = _ESCAPE.sub(lambda found: chr(int(found[1] or found[2], 16)), escaped)
        return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def spell_number(value: int, length: int) -> str:
    return "".join(_DIGITS[value >> 6 * place & 63] for place in range(length))


def spell_comment(comment: str) -> str:
    data = comment.encode("utf-16-be", "surrogatepass")
    escaped = "".join(
        chr(unit) if unit in _UNESCAPED else f"%{unit:02X}" if unit < 256 else f"%u{unit:04X}"
        for unit in (int.from_bytes(data[at : at + 2]) for at in range(0, len(data), 2))
    )
    if len(escaped) > _LONGEST_COMMENT:
        raise FumenError(f"a comment has at most {_LONGEST_COMMENT} characters, once escaped")
    fours = (
        sum((ord(each) - 32) * _COMMENT_BASE**at for at, each in enumerate(escaped[i : i + 4]))
        for i in range(0, len(escaped), 4)
    )
    return spell_number(len(escaped), 2) + "".join(spell_number(four, 5) for four in fours)


def enveloped(digits: str) -> str:
    rest = (digits[at : at + _LINE] for at in range(_FIRST_LINE, len(digits), _LINE))
    text = "v115@" + "?".join([digits[:_FIRST_LINE], *rest])
    _check_length(text)
    return text


def _check_length(text: str, most: int = MOST_CHARACTERS) -> None:
    if len(text) > most:
        raise FumenError(f"a fumen has at most {MOST_CHARACTERS} characters")
