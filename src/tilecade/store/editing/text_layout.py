"""Writing a pack as text, with the comments, definitions and layout that its file already has."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from tilecade.chips.definitions.names import canonical
from tilecade.chips.definitions.thing import Sort
from tilecade.chips.errors import FormatError
from tilecade.chips.formats.text import decode_text, encode_text
from tilecade.chips.model.level import Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.store.editing.typed_sections import Section, comments_in, retyped
from tilecade.textfiles.encoding import decode
from tilecade.textfiles.statements import split_statements, text_of

_UNREADABLE = "could not be rewritten as it was"
_REWORDED = "had comments or definitions that are now gone"


class _Definition(NamedTuple):
    """One table of a definition, or one that has no heading."""

    statements: Section
    place: int  # how many levels come before it

    @property
    def names(self) -> set[str]:
        tables = tomllib.loads(text_of(self.statements)).values()
        return {canonical(name) for things in tables for name in things}


class _Text:
    def __init__(self, text: str) -> None:
        statements, self.ending = split_statements(text)
        self.sections: list[Section] = [[]]  # the pack's keys, and then each level
        self.definitions: list[_Definition] = []
        for statement in statements:
            if statement.is_heading and statement.table == ("level",):
                self.sections.append([])
            if (statement.table or statement.key)[0] not in list(Sort):
                self.sections[-1].append(statement)
            elif statement.is_heading or not statement.table:
                self.definitions.append(_Definition([statement], len(self.sections) - 1))
            else:
                self.definitions[-1].statements.append(statement)


def laid_out_as(old: bytes, pack: Pack) -> tuple[bytes, str]:
    """Return the pack's text, and what of `old` it loses, if anything. May raise FormatError."""
    plain = encode_text(pack)
    try:
        was = decode_text(old)
        tidy = encode_text(was)
        if tidy == plain:
            return old, ""
        source = decode(old).text
        text, is_whole = _merged(_Text(re.sub("\r+\n?", "\n", source)), was, tidy, pack, plain)
        data = text.replace("\n", "\r\n" if "\r\n" in source else "\n").encode()
        if data != plain and not _is_same(decode_text(data), decode_text(plain)):
            return plain, _UNREADABLE
    except ValueError:  # the file is no pack, or has what only the reader's tidying makes TOML
        return plain, _UNREADABLE
    if pack.definitions and any(run.ruleset is Ruleset.MS for run in was.solutions):
        return data, "had runs under MS"
    return data, "" if is_whole else _REWORDED


def _merged(typed: _Text, was: Pack, tidy: bytes, pack: Pack, plain: bytes) -> tuple[str, bool]:
    before, after = _Text(tidy.decode()).sections, _Text(plain.decode()).sections
    if len(before) != len(typed.sections):
        raise FormatError("its levels do not each have a heading")
    origins = _origins(before, after, was, pack)
    sections: list[Section] = []
    for section, at, level in zip(after, origins, (None, *pack.levels), strict=True):
        if at is None:
            sections.append(section)
        elif section == before[at]:
            sections.append(typed.sections[at])
        else:
            sections.append(retyped(typed.sections[at], before[at], section, level))
    old, new = (comments_in([*chain(*each)]) for each in (typed.sections, sections))
    texts = list(map(text_of, sections))
    has_every_definition = _add_definitions(texts, typed, origins, was, pack)
    return "".join(texts) + typed.ending, has_every_definition and old <= new


def _origins(
    before: Sequence[Section], after: Sequence[Section], was: Pack, pack: Pack
) -> list[int | None]:
    """Return which old section each new one comes from: by its text, password, map or title."""
    old, new = (
        [
            (text_of(section), level.password, level.top, level.title)
            for section, level in zip(sections[1:], levels, strict=True)
        ]
        for sections, levels in ((before, was.levels), (after, pack.levels))
    )
    found: dict[int, int] = {0: 0}
    for clue in range(len(old[0])):
        taken = set(found.values())
        free: dict[object, list[int]] = {}
        for at, clues in reversed(list(enumerate(old, 1))):
            if at not in taken:
                free.setdefault(clues[clue], []).append(at)
        for at, clues in enumerate(new, 1):
            if at not in found and (alike := free.get(clues[clue])):
                found[at] = alike.pop()
    return [found.get(at) for at in range(len(after))]


def _add_definitions(
    sections: list[str], typed: _Text, origins: Sequence[int | None], was: Pack, pack: Pack
) -> bool:
    """Put each back above the level that it stood above. Say whether all are still there."""
    sources = {thing.name: thing.source for thing in pack.definitions.own}
    same = {each.name for each in was.definitions.own if sources.get(each.name) == each.source}
    kept = [each for each in typed.definitions if each.names <= same]
    following = {at - 1: index - 1 for index, at in enumerate(origins) if at}
    following |= {len(typed.sections) - 1: len(sections) - 1, 0: 0}
    place = 0
    for definition in kept:
        place = max(place, following.get(definition.place, place))
        sections[place] += text_of(definition.statements)
    written = {name for definition in kept for name in definition.names}
    sections[place] += "".join(f"\n{text}" for name, text in sources.items() if name not in written)
    return len(kept) == len(typed.definitions)


def _is_same(one: Pack, other: Pack) -> bool:
    """Definitions may stand in another order, which gives them other codes."""
    ours, theirs = (
        {replace(thing, code=0) for thing in pack.definitions.own} for pack in (one, other)
    )
    if ours != theirs:
        return False
    return replace(one, levels=tuple(each.under(other.definitions) for each in one.levels)) == other
