import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from tests.support.corpus import corpus
from tests.support.packs import pack_of
from tilecade.chips import Point, Wire, encode_dat
from tilecade.chips.formats.builtin import builtin_pack
from tilecade.store.editing.drafts import Draft, abandoned_drafts
from tilecade.store.editing.pack_files import load_for_editing
from tilecade.store.files import StoreError

EDITOR = """
import sys
from tilecade.chips.formats.builtin import builtin_pack
from tilecade.store.editing.drafts import Draft
draft = Draft(None)
draft.keep(builtin_pack())
print("kept", flush=True)
sys.stdin.read()
"""


def abandon(pack, path=None):
    draft = Draft(path)
    draft.keep(pack)
    draft._lock.release()  # as the system does when the editor dies


def test_work_is_offered_only_once_its_editor_is_killed(home):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", EDITOR], **pipes) as editor:
        assert editor.stdout.readline() == "kept\n"
        assert abandoned_drafts() == []
        editor.kill()
    (found,) = abandoned_drafts()
    assert (found.path, found.pack()) == (None, builtin_pack())
    found.discard()
    assert list((home / "drafts").iterdir()) == []


def test_own_draft_is_not_offered_and_can_be_used_after_a_discard(home):
    draft = Draft(None)
    for _ in range(2):
        draft.keep(pack_of("@X"))
        assert abandoned_drafts() == []
        draft.discard()
        assert list((home / "drafts").iterdir()) == []


def test_draft_holds_what_a_dat_cannot():
    wires = (Wire(Point(1, 1), Point(2, 2)),) * 40
    level = replace(pack_of("@X").levels[0], hint="Снег" * 99, trap_wires=wires, time_limit=10**6)
    pack = replace(pack_of(), levels=(level,), name="caf\udce9")
    abandon(pack)
    assert abandoned_drafts()[0].pack() == pack


def test_recovered_levels_keep_their_bytes():
    path = corpus("packs/CCLP2.dat")
    abandon(pack := load_for_editing(path), path)
    (found,) = abandoned_drafts()
    assert (found.path, found.pack()) == (path, pack)
    assert encode_dat(found.pack()) == path.read_bytes()


def test_path_is_remembered_whatever_the_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    abandon(pack_of("@X"), Path("set.dat"))
    assert abandoned_drafts()[0].path == tmp_path / "set.dat"


def test_damaged_draft_is_set_aside_and_a_newer_one_left_alone(home):
    (folder := home / "drafts").mkdir(parents=True)
    (folder / "a.draft").write_bytes(b"rubbish")
    (folder / "b.draft").write_bytes(msgspec.msgpack.encode({"version": 99}))
    (found,) = abandoned_drafts()
    with pytest.raises(StoreError, match=r"a\.draft\.damaged-1"):
        found.pack()
    assert (folder / "a.draft.damaged-1").read_bytes() == b"rubbish"
    assert (folder / "b.draft").exists()


def test_data_folder_that_cannot_be_written_is_reported(home):
    home.write_bytes(b"")
    with pytest.raises(StoreError, match="cannot save"):
        Draft(None).keep(pack_of("@X"))
    assert abandoned_drafts() == []
