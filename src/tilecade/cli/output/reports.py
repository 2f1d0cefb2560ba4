"""Plain tables on standard output, and progress on standard error."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import click

from tilecade.text import width

Item = TypeVar("Item")


def echo_table(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Columns of figures are aligned to the right."""
    lines: list[list[str]] = [[] for _ in range(len(rows) + 1)]
    for column in zip(columns, *rows, strict=True):
        room = max(map(width, column))
        figures = all(cell[:1].isdigit() for cell in column[1:] if cell)
        for line, cell in zip(lines, column, strict=True):
            padding = " " * (room - width(cell))
            line.append(padding + cell if figures else cell + padding)
    for line in lines:
        click.echo("  ".join(line).rstrip())


def with_progress(items: Iterable[Item], count: int, label: str) -> Iterator[Item]:
    """Show a bar, if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield from items
        return
    with click.progressbar(items, count, label, show_pos=True, file=sys.stderr) as bar:
        yield from bar
