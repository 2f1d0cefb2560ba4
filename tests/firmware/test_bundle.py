import pytest

from tests.support.blocks import BUTTERFLY, MATRIX
from tests.support.boards import gathered
from tests.support.command import assert_refused, tilecade
from tests.support.needs import program
from tilecade.cli.firmware import BOARDS
from tilecade.firmware.bundle import gather, write
from tilecade.store.files import StoreError


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_command_writes_the_folder_and_says_what_to_do_next(tmp_path):
    run = tilecade("firmware", tmp_path / "out", "--build", "butterfly", "--board", "stm32")
    assert "mpremote cp -r lib pins.py main.py :" in run.stdout
    assert "pyboard" in (tmp_path / "out/pins.py").read_text()
    assert (tmp_path / "out/lib/tilecade/blocks/engine/game.py").is_file()


def test_the_rules_may_come_from_a_file(tmp_path):
    (tmp_path / "narrow.toml").write_text('like = "matrix"\nwidth = 5')
    run = tilecade("firmware", tmp_path / "out", "--rules", tmp_path / "narrow.toml")
    assert "with the narrow rules" in run.stdout
    assert "Board(5, 12," in (tmp_path / "out/lib/tilecade/blocks/engine/game.py").read_text()


def test_rules_that_the_display_cannot_show_are_refused(tmp_path):
    run = tilecade("firmware", tmp_path / "out", "--rules", "retro", "--build", "max7219")
    assert_refused(run, "field of 10x20", "shows 8x8 at most", "--build butterfly")
    assert not (tmp_path / "out").exists()


def test_an_edited_pins_file_and_other_files_are_kept(tmp_path):
    write(gathered("matrix", "pico", MATRIX), tmp_path)
    (tmp_path / "pins.py").write_text("LEFT = 3\n")
    (tmp_path / "lib/mine.py").write_text("mine")
    for board in BOARDS:
        assert write(gathered("butterfly", board, BUTTERFLY), tmp_path)
    assert (tmp_path / "pins.py").read_text() == "LEFT = 3\n"
    assert (tmp_path / "lib/mine.py").read_text() == "mine"
    assert "Ssd1306" in (tmp_path / "main.py").read_text()


def test_an_untouched_pins_file_follows_the_board(tmp_path):
    write(gathered("matrix", "pico", MATRIX), tmp_path)
    assert not write(gathered("matrix", "stm32", MATRIX), tmp_path)
    assert "pyboard" in (tmp_path / "pins.py").read_text()


@pytest.mark.parametrize("name", ["main.py", "lib/tilecade/blocks/engine/game.py", "lib"])
def test_a_maker_s_own_file_in_the_way_stops_it_before_any_write(tmp_path, name):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    assert_refused(tilecade("firmware", tmp_path), tmp_path / name)
    assert contents(tmp_path) == before


def test_precompiled_files_replace_the_source_that_would_hide_them(tmp_path):
    program("mpy-cross")
    write(gathered("matrix", "pico", MATRIX), tmp_path)
    write(gathered("butterfly", "pico", BUTTERFLY, precompiled=True), tmp_path)
    assert {path.suffix for path in contents(tmp_path / "lib")} == {".mpy"}


def test_precompiling_without_mpy_cross_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    with pytest.raises(StoreError, match="pip install mpy-cross"):
        gather("matrix", "pico", MATRIX, precompiled=True)
