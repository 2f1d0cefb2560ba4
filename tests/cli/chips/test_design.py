import pytest

from tests.support.command import assert_refused, tilecade
from tilecade.chips import open_pack
from tilecade.chips.formats.builtin import builtin_pack

TEXT = """\
version = 1

[[level]]
title = "Short"
password = "ABCD"
map = '''
#####
#@$X#
#####
'''
"""
RUN = '[[level.run]]\nrules = "ms"\nmoves = "2R"\n'


def convert(source, target):
    return tilecade("chips", "convert", source, target)


def saved(folder, text):
    (path := folder / "in.toml").write_bytes(text.encode())
    return path


def test_text_becomes_a_dat_and_the_same_text_again(tmp_path):
    dat, text = tmp_path / "set.CCL", tmp_path / "new" / "set.toml"
    run = convert(saved(tmp_path, TEXT), dat)
    assert (run.returncode, run.stdout, run.stderr) == (0, f"Wrote 1 level to {dat}.\n", "")
    assert dat.read_bytes().startswith(b"\xac\xaa")
    assert convert(dat, text).returncode == 0
    assert text.read_bytes() == TEXT.encode()


def test_pack_is_found_by_name(tmp_path):
    assert convert("builtin", tmp_path / "ours.toml").returncode == 0
    pack = open_pack(tmp_path / "ours.toml")
    assert (pack.levels, pack.solutions) == (builtin_pack().levels, builtin_pack().solutions)


def test_what_a_dat_cannot_hold_and_tile_world_would_drop_is_said(tmp_path):
    text = "use_passwords = false\n" + TEXT.replace("ABCD", "AB") + RUN
    run = convert(saved(tmp_path, text), tmp_path / "set.dat")
    assert run.returncode == 0
    assert "play set.dac" in run.stderr and "its run is left out" in run.stderr
    assert "level 1 (Short) has no four-character password" in run.stderr


@pytest.mark.parametrize(
    ("text", "name", "causes"),
    [
        (TEXT.replace("Short", "Снег"), "set.dat", ["level 1", "Windows-1252"]),
        (TEXT + f'hint = "{"x" * 255}"', "set.dat", ["255 characters in its hint", "254"]),
        (TEXT.replace("$", "Z"), "set.dat", ["in.toml: level 1 (Short), line 8, column 3"]),
        (TEXT, "set.txt", [".toml, .dat or .ccl"]),
    ],
    ids=["alphabet", "long hint", "mistake", "extension"],
)
def test_refusal_gives_its_reason_and_leaves_the_old_file(text, name, causes, tmp_path):
    (target := tmp_path / name).write_bytes(b"precious")
    assert_refused(convert(saved(tmp_path, text), target), *causes)
    assert target.read_bytes() == b"precious"


def test_file_is_not_converted_onto_itself(tmp_path):
    path = saved(tmp_path, f"# A comment\n{TEXT}")
    assert_refused(convert(path, path), "same file")
    assert path.read_bytes().startswith(b"# A comment")


def test_target_that_cannot_be_saved_is_reported(tmp_path):
    source = saved(tmp_path, TEXT)
    assert_refused(convert(source, source / "set.dat"), "cannot save")


def test_check_names_cells_and_only_the_chosen_rules_decide(tmp_path):
    path = saved(tmp_path, TEXT.replace("#@$X#", "@@$X@"))
    run = tilecade("chips", "check", path)
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.splitlines() == [
        "level 1 (Short)",
        "  error (lynx): there is an extra player, so Lynx refuses the level; at (1, 1), (4, 1)",
        "  warning (ms): an extra player is a decoy: what hits it kills the real one;"
        " at (0, 1), (1, 1)",
        "1 level under MS: 0 errors, 2 warnings",
        "1 level under Lynx: 2 errors, 0 warnings (not the pack's own rules)",
    ]
    run = tilecade("chips", "check", path, "--rules", "lynx")
    assert (run.returncode, "decoy" in run.stdout) == (1, False)


def test_check_of_one_level_passes_over_the_others(tmp_path):
    path = saved(tmp_path, TEXT + TEXT.partition("\n")[2].replace("X", "."))
    assert tilecade("chips", "check", path).returncode == 1
    run = tilecade("chips", "check", path, "--level", 1)
    assert (run.returncode, "also that of level 2" in run.stdout) == (0, True)
    assert_refused(tilecade("chips", "check", path, "--level", 3), "no level 3")
