"""Text for people to read: made safe to show, and measured, cut and wrapped in columns."""

import textwrap
import unicodedata
from functools import lru_cache

NAME_WIDTH = 12
_MOST_NAME_CHARACTERS = 2 * NAME_WIDTH  # combining marks take no room, so they need a limit too
_LONGEST_CLUSTER = 8  # code points; a pile of accents would spill over other rows
_UNSTORABLE = ("Cc", "Cs", "Zl", "Zp")  # controls, undecoded bytes and line breaks


def plain(text: str) -> str:
    """Drop whatever a terminal or a log would act on instead of showing."""
    if text.isprintable():
        return text
    spaced = (" " if character.isspace() else character for character in text)
    return "".join(character for character in spaced if character.isprintable())


def storable(text: str) -> str:
    """Drop only what a line of a file cannot hold. A path needs its odd spaces and joiners."""
    return "".join(each for each in text if unicodedata.category(each) not in _UNSTORABLE)


def printable(text: str) -> str:
    """Unlike `plain`, leave a "?" for what cannot be shown, so that the fault can be seen."""
    return "".join(character if character.isprintable() else "?" for character in text)


def fit_name(text: str) -> str:
    """Return as much of `text` as a player's name can hold."""
    name = unicodedata.normalize("NFC", plain(text)).lstrip()[:_MOST_NAME_CHARACTERS]
    while width(name) > NAME_WIDTH:
        name = name[:-1]
    return name


def folded(name: str) -> str:
    """Return the form in which names that read alike are equal."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).strip()


def shortened(text: str, most_characters: int) -> str:
    """Limit the length of what is kept or sent. `shorten` is for the room on a screen."""
    text = plain(text)
    return text if len(text) <= most_characters else text[: most_characters - 1] + "…"


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


@lru_cache(maxsize=2048)
def columns(text: str) -> tuple[str, ...]:
    """Return what goes in each column. A wide character is followed by an empty string."""
    if text.isascii() and text.isprintable():
        return tuple(text)
    import wcwidth  # 50 ms, which most commands and the first menu can do without

    result: list[str] = []
    for cluster in wcwidth.iter_graphemes("".join(map(_harmless, text))):
        shown = unicodedata.normalize("NFC", cluster)[:_LONGEST_CLUSTER]
        if (size := wcwidth.wcswidth(shown)) > 0:
            result += [shown] + [""] * (size - 1)
    return tuple(result)


def _harmless(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf":  # changes of direction, and joiners that terminals measure differently
        return ""
    if category in _UNSTORABLE:
        return " " if character.isspace() else "?"
    return character


def width(text: str) -> int:
    return len(columns(text))


def head(text: str, room: int) -> str:
    """Return as much of the start as fits, without halving a wide character."""
    shown = columns(text)
    while 0 < room < len(shown) and not shown[room]:
        room -= 1
    return "".join(shown[:room])


def shorten(text: str, room: int) -> str:
    if width(text) <= room:
        return text
    return head(text, room - 1) + "…" if room > 0 else ""


def tail(text: str, room: int) -> str:
    return "".join(columns(text)[max(0, width(text) - room) :])


def align(text: str, room: int, *, right: bool = False) -> str:
    text = shorten(text, room)
    padding = " " * (room - width(text))
    return padding + text if right else text + padding


@lru_cache(maxsize=256)
def wrap(text: str, room: int) -> tuple[str, ...]:
    """Line breaks are kept, and so are empty lines."""
    paragraphs = ("".join(columns(paragraph)) for paragraph in text.split("\n"))
    wrapped = (_wrap_paragraph(paragraph, max(2, room)) or [""] for paragraph in paragraphs)
    return tuple(line for lines in wrapped for line in lines)


def _wrap_paragraph(text: str, room: int) -> list[str]:
    if text.isascii():
        return textwrap.wrap(text, room)
    import wcwidth  # see `columns`

    return wcwidth.wrap(text, room)
