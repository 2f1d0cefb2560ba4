import pytest

from tilecade.textfiles.mistakes import TextError
from tilecade.textfiles.source import read_toml


def width(document):
    return document.table(["width", "shape", "note"])["width"].number(4, 40)


def test_the_result_is_the_readers():
    assert read_toml("Width = 10\r\n".encode("utf-16"), width) == 10


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nwidth = 3", "line 2, column 9: width should be from 4 to 40"),
        ("widht = 5", "line 1, column 1: unknown key 'widht'; did you mean 'width'?"),
        ("shape = '''\n##\nnote = '''\nx\n'''", "line 1, column 9: the ''' that opens here is not"),
    ],
)
def test_a_mistake_is_given_its_line_and_column(text, message):
    with pytest.raises(TextError) as error:
        read_toml(text.encode(), width)
    assert str(error.value).startswith(message)
