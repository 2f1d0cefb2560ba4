"""A page, described for `static/menu.js`, which makes it of real buttons and fields."""

from itertools import groupby
from typing import Any

from tilecade.ui import tables
from tilecade.ui.page_layout import SELECTABLE, in_table
from tilecade.ui.views.screen import KeyHint, Page, Row, RowKind


def describe(page: Page, hints: tuple[KeyHint, ...]) -> dict[str, Any]:
    numbered = groupby(enumerate(page.rows), lambda pair: in_table(pair[1]))
    has_choices = any(row.kind in SELECTABLE for row in page.rows)
    return {
        "title": page.title,
        "logo": page.logo,
        "aside": type(page.aside).__name__ if page.aside else "",
        "groups": [_group(dict(rows), is_table) for is_table, rows in numbered],
        "help": page.help,
        "selected": page.selected,
        "back": next((hint.does for hint in hints if hint.key == "Esc"), ""),
        "tabMoves": has_choices and all(hint.key != "Tab" for hint in hints),
    }


def _group(rows: dict[int, Row], is_table: bool) -> dict[str, Any]:
    headings = [row.cells for row in rows.values() if row.kind is RowKind.HEADING]
    body = [row.cells for row in rows.values() if row.kind is not RowKind.HEADING]
    columns = tables.measure(headings, body) if is_table else []
    return {
        "rightAligned": [column.right_aligned for column in columns],
        "width": sum(column.width + 1 for column in columns),
        "rows": [_row(index, row) for index, row in rows.items()],
    }


def _row(index: int, row: Row) -> dict[str, Any]:
    return {
        "index": index,
        "kind": row.kind.name.lower(),
        "cells": (row.cells[0], row.typed) if row.kind is RowKind.FIELD else row.cells,
        "fraction": row.fraction,
        "marked": row.marked,
        "secret": row.secret,
    }
