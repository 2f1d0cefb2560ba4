"""Writing a story as a CCX file."""

import re
from collections.abc import Sequence
from copy import deepcopy
from html import escape
from xml.etree.ElementTree import Element, SubElement, tostring

from tilecade.chips.formats.ccx import decode_ccx, parse_ccx
from tilecade.chips.model.pack import Chapter, Page, Story

_CREDITS = ("description", "author", "copyright")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_STARTS_AN_ENTITY = re.compile(r"&(?=#?\w+;)")


def encode_ccx(story: Story, level_numbers: Sequence[int], old: bytes = b"") -> bytes:
    """A story holds only plain text, so what the `old` CCX says of a level keeps its own markup.

    Raise FormatError if `old` cannot be read.
    """
    root, marked_up = _taken_apart(old, story) if old else (_root(story), {})
    unlisted = decode_ccx(_bytes(root), [1]).chapter(1)
    for place, number in enumerate(level_numbers, 1):
        if (chapter := story.chapters.get(number, unlisted)) != unlisted:
            known = marked_up.get(chapter)
            level = _level(chapter) if known is None else deepcopy(known)
            level.set("number", str(place))
            level.tail = "\n"
            root.append(level)
    root.text = root.tail = "\n"
    return _bytes(root)


def _taken_apart(old: bytes, story: Story) -> tuple[Element, dict[Chapter, Element]]:
    """Return a root with no levels, and the levels that mean the same under it as they did."""
    root = parse_ccx(old)
    levels = root.findall("level")
    root[:] = [child for child in root if child.tag != "level"]
    credits = decode_ccx(_bytes(root), [])
    if any(getattr(credits, name) != getattr(story, name) for name in _CREDITS):
        return _root(story), {}
    listing = Element(root.tag, root.attrib)
    for place, level in enumerate(levels, 1):
        level.set("number", str(place))
        listing.append(level)
    chapters = decode_ccx(_bytes(listing), range(1, len(levels) + 1)).chapters
    return root, {chapters[place]: level for place, level in enumerate(levels, 1)}


def _root(story: Story) -> Element:
    return Element(
        "levelset", {name: _credit(text) for name in _CREDITS if (text := getattr(story, name))}
    )


def _level(chapter: Chapter) -> Element:
    level = Element("level", number="", author=_credit(chapter.author))
    for ruleset, works in chapter.compatibility.items():
        level.set(ruleset.value, "yes" if works else "no")
    for tag, pages in (("prologue", chapter.prologue), ("epilogue", chapter.epilogue)):
        if pages:
            part = SubElement(level, tag)
            for page in pages:
                SubElement(part, "page", format="html").text = _html(page)
    return level


def _bytes(root: Element) -> bytes:
    return _NOT_IN_XML.sub(" ", tostring(root, encoding="unicode")).encode()


def _credit(text: str) -> str:
    """Credits are read as HTML, once the XML has been."""
    return _STARTS_AN_ENTITY.sub("&amp;", text)


def _html(page: Page) -> str:
    paragraphs = (escape(paragraph, quote=False).replace("\n", "<br>") for paragraph in page)
    return "\n".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
