"""Words for people to read. What came from users or their files is made safe to show."""

import unicodedata

NAME_WIDTH = 12
_MOST_NAME_CHARACTERS = 2 * NAME_WIDTH  # combining marks take no room, so they need a limit too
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


def width(text: str) -> int:
    return sum(_columns(character) for character in text)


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
    text = plain(text)
    return text if len(text) <= most_characters else text[: most_characters - 1] + "…"


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def _columns(character: str) -> int:
    if unicodedata.combining(character):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
