"""CCX, the XML file of story text and credits that may lie beside a DAT."""

import html
import re
from collections.abc import Sequence
from html.entities import html5
from html.parser import HTMLParser
from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from tilecade.chips.errors import FormatError
from tilecade.chips.model.level import Ruleset
from tilecade.chips.model.pack import Chapter, Page, Story
from tilecade.text import plain
from tilecade.textfiles.encoding import decode

_DECLARES_ENCODING = re.compile(rb"<\?xml[^>]*encoding")
_BLOCK_TAGS = re.compile("p|div|blockquote|center|pre|h[1-6r]|li|d[td]|tr|[ou]l|table")
_ENTITY = re.compile(r"&(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|\w{1,32};)")
_HIDDEN_TAGS = ("style", "script", "title")


def decode_ccx(data: bytes, level_numbers: Sequence[int]) -> Story:
    """A CCX knows a level by its place in the pack, and the story by `level_numbers`."""
    root = parse_ccx(data)
    if root.tag != "levelset":
        raise FormatError("it is not a CCX file: its outermost element is not <levelset>")
    numbers = {str(place): number for place, number in enumerate(level_numbers, 1)}
    chapters = dict.fromkeys(level_numbers, _chapter(Element("level"), root))
    for level in root.findall("level"):
        if (place := level.get("number", "").strip().lstrip("0")) in numbers:
            chapters[numbers[place]] = _chapter(level, root)
    return Story(
        description=_credit(root.get("description", "")),
        author=_credit(root.get("author", "")),
        copyright=_credit(root.get("copyright", "")),
        chapters=chapters,
    )


def parse_ccx(data: bytes) -> Element:
    builder = TreeBuilder()
    parser = expat.ParserCreate()
    parser.StartDoctypeDeclHandler = _refuse_doctype
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    try:
        parser.Parse(data if _DECLARES_ENCODING.match(data) else decode(data).text, True)
    except (expat.ExpatError, LookupError, ValueError) as error:  # the last two for an encoding
        raise FormatError(f"its XML cannot be read: {error}") from error
    return builder.close()


def _refuse_doctype(*_: object) -> NoReturn:
    """Without a doctype there are no entities, to expand or to name other files."""
    raise ValueError("a DOCTYPE is not allowed")


def _chapter(level: Element, root: Element) -> Chapter:
    answers = {rules: level.get(rules.value, root.get(rules.value)) for rules in Ruleset}
    return Chapter(
        author=_credit(level.get("author", root.get("author", ""))),
        prologue=_pages(level.findall("prologue/page"), root),
        epilogue=_pages(level.findall("epilogue/page"), root),
        compatibility={
            rules: answer == "yes" for rules, answer in answers.items() if answer in ("yes", "no")
        },
    )


def _pages(elements: list[Element], root: Element) -> tuple[Page, ...]:
    pages = []
    for element in elements:
        text = "".join(element.itertext())
        if element.get("format", root.get("format")) == "html":
            text = _html_to_text(text)
        lines = "\n".join(map(_line, text.splitlines()))
        pages.append(tuple(filter(None, map(str.strip, lines.split("\n\n")))))
    return tuple(filter(None, pages))


def _credit(text: str) -> str:
    """Real files write "Zo&amp;eacute;". Only whole entities count, so "cut&copy" stays."""

    def character(entity: re.Match[str]) -> str:
        is_number = entity[1].startswith("#")
        return html.unescape(entity[0]) if is_number else html5.get(entity[1], entity[0])

    return _line(_ENTITY.sub(character, text))


def _line(text: str) -> str:
    return " ".join(plain(text).split())


def _html_to_text(markup: str) -> str:
    reader = _TextOfHtml()
    try:
        # A last tag flushes the text. `close` would too, but takes quadratic time on open tags.
        reader.feed(markup + "<p>")
    except (AssertionError, ValueError) as error:  # how the parser refuses "<![x" and "&#99..."
        raise FormatError("a page's HTML cannot be read") from error
    return "".join(reader.pieces)


class _TextOfHtml(HTMLParser):
    """Gathers text in which a blank line parts the paragraphs."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._hidden = tag in _HIDDEN_TAGS
        if tag == "br":
            self.pieces.append("\n")
        elif tag in ("td", "th"):
            self.pieces.append(" ")
        elif _BLOCK_TAGS.fullmatch(tag):
            self.pieces.append("\n\n")

    def handle_endtag(self, tag: str) -> None:
        self._hidden = False
        if _BLOCK_TAGS.fullmatch(tag):
            self.pieces.append("\n\n")

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self.pieces.append(re.sub(r"\s+", " ", data))
