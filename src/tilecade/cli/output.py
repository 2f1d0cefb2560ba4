"""Plain tables on standard output."""

from collections.abc import Sequence

import click

from tilecade.text import width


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
