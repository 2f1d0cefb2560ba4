import stat

import pytest

from tilecade.store.files import StoreError
from tilecade.store.originals import replace_file, rewrite_file
from tilecade.store.packs.companions import files_in


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "set.toml"
    path.write_bytes(b"mine")
    return path


def beside(path):
    return sorted(other.read_bytes() for other in path.parent.iterdir() if other != path)


def test_a_script_makes_few_copies_and_pushes_out_no_work(path):
    path.with_name("set.toml.original-1").write_bytes(b"release")
    for number in range(40):
        if number == 10:
            path.write_bytes(b"edited")
        if number == 20:
            replace_file(path, b"drawn", is_output=False)
        for _ in range(2):
            replace_file(path, b"%d" % number)
    assert beside(path) == [b"35", b"36", b"37", b"38", b"drawn", b"edited", b"mine", b"release"]
    assert files_in(path.parent) == [path]


def test_the_first_and_the_latest_of_many_edits_are_kept(path):
    for number in range(9):
        replace_file(path, b"output")
        path.write_bytes(b"%d" % number)
    assert beside(path) == [b"4", b"5", b"6", b"7", b"mine"]


def test_nothing_is_copied_twice(path):
    assert (replace_file(path, b"mine"), beside(path)) == ([], [])
    for data in (b"other", b"mine") * 3:
        (note,) = replace_file(path, data)
        assert path.with_name(note.split()[-1]).read_bytes() == {b"mine": b"other"}.get(
            data, b"mine"
        )
    assert beside(path) == [b"mine", b"other"]


def test_a_copy_is_as_private_as_its_file_and_a_refusal_makes_none(path):
    path.chmod(0o400)
    with pytest.raises(StoreError, match="read-only"):
        replace_file(path, b"new")
    assert beside(path) == []
    path.chmod(0o600)
    replace_file(path, b"new")
    assert stat.S_IMODE(path.with_name("set.toml.kept-1").stat().st_mode) == 0o600


def test_rewriting_keeps_only_what_was_there_before(path):
    assert [len(rewrite_file(path, data)) for data in (b"1", b"2", b"3")] == [1, 0, 0]
    assert beside(path) == [b"mine"]
