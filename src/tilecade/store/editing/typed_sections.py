"""Writing a changed level, or a pack's keys, with as much as can stay of how they were typed."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from tilecade.chips.formats.text.legend import Legend
from tilecade.chips.formats.text.writer import picture_lines
from tilecade.chips.model.level import Level
from tilecade.textfiles.mistakes import Mistake
from tilecade.textfiles.statements import Statement, split_statements, text_of
from tilecade.textfiles.tokens import TOKEN
from tilecade.textfiles.values import Value

Section = list[Statement]

_LEGEND = ("level", "legend")
_ORIGIN = re.compile(r"\s*#\s*origin:", re.IGNORECASE)  # a comment that belongs to its run


def retyped(typed: Section, before: Section, after: Section, level: Level | None) -> Section:
    """`before` is `typed` as the writer has it, and `after` is what the writer has now.

    A value that is the same in both stays as typed. Each comment stays with its key.
    """
    old, same = dict(_addressed(typed)), dict(_addressed(before))
    if level:
        after = _with_typed_legend(typed, after, level)
    result = []
    for address, statement in _addressed(after):
        if statement.table != _LEGEND and (was := old.get(address)):
            is_same = address in same and same[address].body == statement.body
            comment = "" if _ORIGIN.match(was.after) else was.after
            statement = was._replace(
                body=was.body if is_same and was.key != ("map",) else statement.body,
                after=statement.after or comment,
            )
        result.append(statement)
    if not level and typed and (opening := typed[0].above):  # it stays at the top of the file
        result = [each._replace(above="") if each.key == typed[0].key else each for each in result]
        result[0] = result[0]._replace(above=opening + result[0].above)
    return result


def comments_in(section: Section) -> Counter[str]:
    tokens = (token[0].strip() for token in TOKEN.finditer(text_of(section)))
    return Counter(each for each in tokens if each.startswith("#") and not _ORIGIN.match(each))


def _with_typed_legend(typed: Section, after: Section, level: Level) -> Section:
    """Draw the map in the designer's own characters, and add only those that they lack."""
    heading = [each for each in typed if each.table == _LEGEND and each.is_heading]
    legend, entries = Legend(level.definitions), {}
    for entry in (each for each in typed if each.table == _LEGEND and not each.is_heading):
        with suppress(Mistake):  # it names a thing that is no longer defined
            ((character, name),) = tomllib.loads(entry.body).items()
            legend.standard[character] = legend.read(Value({character: name}), ())[character]
            entries[character] = entry
    (picture, *added), _ = split_statements("\n".join(picture_lines(level, legend)))
    added = [each._replace(table=_LEGEND) for each in added]
    in_use = set(tomllib.loads(picture.body)["map"]).difference(tomllib.loads(text_of(added[1:])))
    kept = [*(entry for character, entry in entries.items() if character in in_use), *added[1:]]
    rest = [each for each in after if each.table != _LEGEND]
    at = next(at for at, each in enumerate(rest) if each.key == picture.key)
    table = [*(heading or added[:1]), *kept] if kept else []
    return [*rest[:at], picture._replace(table=rest[at].table), *table, *rest[at + 1 :]]


def _addressed(section: Section) -> Iterator[tuple[object, Statement]]:
    """A level may have several runs, so tables are counted."""
    counts: Counter[tuple[str, ...]] = Counter()
    for statement in section:
        counts[statement.table] += statement.is_heading
        yield (statement.table, counts[statement.table], statement.key), statement
