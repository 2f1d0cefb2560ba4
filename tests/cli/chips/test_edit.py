from tests.support.command import assert_refused, tilecade


def test_a_terminal_is_refused_in_one_line():
    assert_refused(tilecade("--ui", "terminal", "chips", "edit"), "needs a window")


def test_a_level_that_the_pack_lacks_is_refused(tmp_path):
    assert_refused(tilecade("chips", "edit", tmp_path / "new.dat", "--level", 2), "no level 2")
    assert list(tmp_path.glob("new.*")) == []


def test_a_file_that_is_not_a_pack_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "letter.dat"
    path.write_text("Dear all,")
    assert_refused(tilecade("chips", "edit", path), path)
    assert path.read_text() == "Dear all,"
