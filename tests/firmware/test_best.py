import pytest

from tilecade.firmware.board.best import Best


@pytest.fixture(autouse=True)
def flash(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr("os.sync", raising=False)


def test_a_write_cut_short_at_any_byte_leaves_the_record_before(tmp_path):
    for score in (40, 140, 1340, 2540):
        before = {path: path.read_bytes() for path in tmp_path.glob("best-*")}
        earlier = Best("game").score
        Best("game").offer(score)
        (path,) = [
            each for each in tmp_path.glob("best-*") if each.read_bytes() != before.get(each)
        ]
        record = path.read_bytes()
        for length in range(len(record)):
            path.write_bytes(record[:length].ljust(length * 2, b"\xff"))
            assert Best("game").score == earlier
        path.write_bytes(record)
        assert Best("game").score == score


def test_only_a_better_score_is_written(tmp_path):
    best = Best("game")
    best.offer(100)
    (tmp_path / "best-game.a").unlink()
    best.offer(100)
    best.offer(40)
    assert not list(tmp_path.glob("best-*"))


def test_flash_that_cannot_be_written_does_not_stop_the_game(tmp_path, capsys):
    (tmp_path / "best-game.a").mkdir()
    best = Best("game")
    best.offer(100)
    assert best.score == 100
    assert "cannot save" in capsys.readouterr().out
