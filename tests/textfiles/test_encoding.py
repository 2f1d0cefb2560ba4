import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilecade.textfiles.encoding import decode

SAVED_AS = [
    *(("", encoding) for encoding in ("utf-8", "cp1252", "utf-16-le", "utf-16-be")),
    *(("\ufeff", encoding) for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le")),
]
SHAPES = ["file={}.dat", "[player]\nname = 'A{}'\n", "pa{}sword\n", "#%@. ~\n" * 20_000 + "{}"]


@pytest.mark.parametrize(("mark", "encoding"), SAVED_AS)
@pytest.mark.parametrize("shape", SHAPES, ids=["DAC", "settings", "password", "large"])
def test_a_single_accent_is_read_as_it_was_saved(shape, mark, encoding):
    for letter in "eéüßØÿ€’":
        text = shape.format(letter)
        assert decode((mark + text).encode(encoding)).text == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()).text == text


@given(st.binary(min_size=4))
def test_any_bytes_are_some_text(data):
    assert decode(data).text


def test_padding_is_not_taken_for_utf_16():
    assert decode(b"file=x.dat\n\0\0\0\0\0").text == "file=x.dat\n\0\0\0\0\0"
