import os
import stat
import time

import pytest

from tilecade.paths import config_dir, data_dir
from tilecade.store import files
from tilecade.store.files import StoreError, locked, set_aside, write_atomically


def test_tilecade_home_moves_settings_and_data(home, monkeypatch):
    assert config_dir() == data_dir() == home
    monkeypatch.delenv("TILECADE_HOME")
    assert config_dir().name == data_dir().name == "tilecade"


def test_writing_follows_a_link_and_keeps_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_bytes(b"old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert real.read_bytes() == b"new"
    assert stat.S_IMODE(real.stat().st_mode) == 0o640
    assert sorted(tmp_path.iterdir()) == [link, real]


def test_a_failed_write_keeps_the_old_file_and_leaves_no_litter(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "file"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(StoreError) as failure:
        write_atomically(path, b"new")
    assert str(failure.value) == f"cannot save {path}: No space left on device"
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_only_a_writable_ordinary_file_is_replaced(tmp_path):
    path = tmp_path / "file"
    path.touch(0o444)
    with pytest.raises(StoreError, match="read-only"):
        write_atomically(path, b"new")
    with pytest.raises(StoreError, match="not an ordinary file"):
        write_atomically(tmp_path, b"new")
    with pytest.raises(StoreError, match="file is not a folder"):
        write_atomically(path / "inside", b"new")


def test_what_a_killed_save_left_long_ago_is_cleared_away(tmp_path):
    old, in_use = tmp_path / ".file.0123abcd.tmp", tmp_path / ".file.4567abcd.tmp"
    old.touch()
    in_use.touch()
    os.utime(old, (0, 0))
    write_atomically(tmp_path / "file", b"")
    assert (old.exists(), in_use.exists()) == (False, True)


def test_setting_aside_never_overwrites_an_earlier_one(tmp_path):
    path = tmp_path / "file"
    asides = []
    for text in ("first", "second"):
        path.write_text(text)
        asides.append(set_aside(path))
    assert [aside.read_text() for aside in asides] == ["first", "second"]
    with pytest.raises(StoreError):
        set_aside(path)
    assert sorted(tmp_path.iterdir()) == asides


def test_a_lock_has_one_holder_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LOCK_TIMEOUT", 0)
    path = tmp_path / "file"
    with locked(path), pytest.raises(TimeoutError), locked(path):
        pass


def test_a_file_that_a_scanner_holds_for_a_moment_is_replaced(tmp_path, monkeypatch):
    real_replace, refusals = os.replace, []

    def replace(source, target):
        if refusals:
            raise refusals.pop()
        real_replace(source, target)

    monkeypatch.setattr(os, "replace", replace)
    refusals += [PermissionError(13, "Access is denied")] * 3
    write_atomically(path := tmp_path / "file", b"new")
    refusals += [PermissionError(13, "Access is denied")] * 3
    assert set_aside(path).read_bytes() == b"new"
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    refusals += [PermissionError(13, "Access is denied")] * 99
    with pytest.raises(StoreError, match="Access is denied"):
        write_atomically(path, b"new")
