"""No command destroys a file that it is told to write."""

import pytest

from tests.support.command import tilecade
from tests.support.packs import dat_of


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
