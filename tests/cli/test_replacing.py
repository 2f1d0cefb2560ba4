"""No command destroys a file that it is told to write."""

from dataclasses import replace

import pytest

from tests.support.command import assert_refused, tilecade
from tests.support.packs import dat_of, pack_of, run_east
from tilecade.chips import open_pack, read_solutions
from tilecade.store.editing.pack_files import load_for_editing, save_pack


@pytest.mark.parametrize(
    "command",
    ["convert set.dat out.toml", "convert set.dat out.dat", "render set.dat --out out.png"],
)
def test_the_old_file_is_kept_and_named(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "set.dat").write_bytes(dat_of("@X"))
    (out := tmp_path / command.split()[-1]).write_bytes(b"mine")
    first, second = (tilecade("chips", *command.split()) for _ in range(2))
    assert (first.returncode, first.stdout, second.stderr) == (0, second.stdout, "")
    assert first.stderr.endswith(f"the old one is kept as {out.name}.kept-1\n")
    assert [copy.read_bytes() for copy in tmp_path.glob(f"{out.name}.*")] == [b"mine"]


@pytest.mark.parametrize("source", ["set-Lynx.dac", "set", "link.dat", "twin.dat"])
def test_convert_knows_its_source_under_any_name(source, home, monkeypatch):
    (folder := home / "packs").mkdir(parents=True)
    monkeypatch.chdir(folder)
    (dat := folder / "set.dat").write_bytes(dat_of("@X"))
    (folder / "set-Lynx.dac").write_text("file=set.dat\nruleset=lynx\n")
    (folder / "link.dat").symlink_to(dat)
    (folder / "twin.dat").hardlink_to(dat)
    assert_refused(tilecade("chips", "convert", source, dat), "same file")


def test_runs_kept_beside_a_dat_are_converted_and_exported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pack = pack_of("@.X")
    runs = (run_east(pack.levels[0]),)
    save_pack(replace(pack, solutions=runs), tmp_path / "set.dat")
    (tmp_path / "set.dac").write_text("file=set.dat\n")
    tilecade("chips", "convert", "set.dac", "text.toml")
    tilecade("chips", "convert", "set.dat", "new.dat")
    tilecade("chips", "export", "set.dat", "out.tws", "--rules", "ms", "--shipped")
    assert open_pack("text.toml").solutions == runs
    assert load_for_editing(tmp_path / "new.dat").solutions == runs
    assert read_solutions("out.tws").solutions == runs


def test_a_story_written_beside_a_converted_dat_follows_its_levels(tmp_path):
    pack, text, dat = pack_of("@.X", "@..X"), tmp_path / "in.toml", tmp_path / "set.dat"
    dat.with_suffix(".ccx").write_text('<levelset><level number="2" author="Bob"/></levelset>')
    for levels in (pack.levels, (replace(pack.levels[1], number=1),)):
        save_pack(replace(pack, levels=levels), text)
        tilecade("chips", "convert", text, dat)
        assert open_pack(dat).story.chapter(len(levels)).author == "Bob"
