import pytest

from tilecade import text

THAI = "ที่"  # one letter under two marks


@pytest.mark.parametrize(("sample", "width"), [(THAI, 1), ("日本", 4), ("e\u0301", 1), ("a b", 3)])
def test_width_is_in_columns(sample, width):
    assert text.width(sample) == width


def test_cutting_and_wrapping_keep_a_cluster_whole():
    assert text.shorten(THAI * 5, 3) == THAI * 2 + "…"
    assert text.wrap(THAI * 5, 3) == (THAI * 3, THAI * 2)
    assert text.shorten("日本語", 4) == "日…"


def test_a_name_is_measured_in_the_same_columns():
    assert text.fit_name(THAI * 8) == THAI * 8
