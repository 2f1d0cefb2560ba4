import pytest

from tests.support.party import Party


@pytest.fixture
def party(monkeypatch, tmp_path):
    return Party(monkeypatch, tmp_path)
