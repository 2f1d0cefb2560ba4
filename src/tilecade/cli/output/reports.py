"""Plain tables on standard output, and progress on standard error."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import click

from tilecade.text import align
from tilecade.ui import tables

Item = TypeVar("Item")


def echo_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    columns = tables.measure([headings], rows)
    for row in (headings, *rows):
        cells = [
            align(cell, column.width, right=column.right_aligned)
            for cell, column in zip(row, columns, strict=True)
        ]
        click.echo((" " * tables.GAP).join(cells).rstrip())


def with_progress(items: Iterable[Item], count: int, label: str) -> Iterator[Item]:
    """Show a bar, if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield from items
        return
    with click.progressbar(items, count, label, show_pos=True, file=sys.stderr) as bar:
        yield from bar
