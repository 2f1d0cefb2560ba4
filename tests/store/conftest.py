import pytest


@pytest.fixture(autouse=True)
def tile_world(tmp_path, monkeypatch):
    """An empty Tile World, in place of the machine's."""
    folder = tmp_path / "tworld"
    monkeypatch.setenv("TWORLDDIR", str(folder))
    return folder
