import pytest

from tilecade.ui import tables
from tilecade.ui.page_layout import field_in_sight, lay_out, scroll
from tilecade.ui.views.screen import Row, RowKind


def fact(*cells):
    return Row(RowKind.FACT, cells)


@pytest.mark.parametrize("value", ["1,200", "1:23.45", "3/149", "1.5/s", "167 ms", "#2", "-"])
def test_numbers_are_aligned_to_the_right(value):
    assert tables.measure([("Title",)], [(value,), ("",)])[0].right_aligned


@pytest.mark.parametrize("value", ["", "s", "x", "1st level", "..."])
def test_words_are_not(value):
    assert not tables.measure([("1",)], [(value,)])[0].right_aligned


def test_words_are_cut_before_a_wider_number():
    columns = lay_out((fact("N" * 80, "1,234,567", "1:23.45"),), 24)[0].columns
    assert [(column.left, column.width) for column in columns] == [(0, 6), (7, 9), (17, 7)]


def test_a_rank_stays_close_to_its_name():
    columns = lay_out((fact("1", "Ada", "900"),), 40)[0].columns
    assert [column.left for column in columns] == [0, 3, 37]


def test_a_table_lines_up_across_a_title_and_its_values_end_together():
    rows = (fact("Score", "none yet"), Row(RowKind.HEADING, ("More",)), fact("Rules", "ms"))
    first, title, last = lay_out(rows, 40)
    assert first.columns == last.columns
    assert last.columns[1].right_aligned
    assert not title.columns


@pytest.mark.parametrize("first", [0, 3, 30])
def test_facts_come_into_sight_with_the_action_under_them(first):
    lines = lay_out((*[fact("a", "1")] * 8, *[Row(RowKind.ACTION, ("Go",))] * 9), 40)
    assert scroll(lines, [1] * 17, 10, 8, first) == 0
    assert scroll(lines, [1] * 17, 10, 16, first) == 7


@pytest.mark.parametrize(
    ("cursor", "expected"), [(None, ("e日f", 4)), (0, ("abcd", 0)), (5, ("de日", 2))]
)
def test_a_long_field_shows_the_part_with_the_cursor(cursor, expected):
    assert field_in_sight(Row(RowKind.FIELD, ("Name", "abcde日f"), cursor=cursor), 4) == expected
