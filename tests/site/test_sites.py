import gzip
import io
import tarfile

import pytest

from tests.support import needs
from tests.support.browser import serving
from tests.support.command import assert_refused, tilecade
from tilecade.chips import open_pack
from tilecade.site import install, runtime
from tilecade.site.folder import write_site
from tilecade.site.pack import PACK_FILE
from tilecade.store.files import StoreError
from tilecade.store.packs.download import download

OLD = {"index.html": b"old", "app/1/a.js": b"a"}
NEW = {"index.html": b"new", "app/2/a.js": b"b"}


def contents(folder):
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_site_replaces_its_own_files_and_no_others(tmp_path):
    write_site(OLD, tmp_path)
    (tmp_path / "notes.txt").write_bytes(b"mine")
    write_site(NEW, tmp_path)
    assert contents(tmp_path) == NEW | {"notes.txt": b"mine"}
    assert not (tmp_path / "app/1").exists()


@pytest.mark.parametrize("was_a_site", [False, True])
def test_a_file_that_is_not_ours_stops_the_writing(tmp_path, was_a_site):
    if was_a_site:
        write_site(OLD, tmp_path)
    (tmp_path / "index.html").write_bytes(b"my home page")
    before = contents(tmp_path)
    with pytest.raises(StoreError, match=r"index\.html"):
        write_site(NEW, tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("options", [(), ("--with-solutions",)])
def test_solutions_are_published_only_when_asked_for(tmp_path, options):
    needs.runtime()
    assert tilecade("chips", "publish", "workshop", tmp_path / "site", *options).returncode == 0
    files = contents(tmp_path / "site")
    assert sum(map(len, files.values())) <= 8_000_000
    (program,) = (data for name, data in files.items() if name.endswith("program.bin"))
    with tarfile.open(fileobj=io.BytesIO(gzip.decompress(program))) as archive:
        assert not [name for name in archive.getnames() if "workshop" in name or "/levels/" in name]
        (tmp_path / "pack.toml").write_bytes(archive.extractfile(PACK_FILE).read())
    pack = open_pack(tmp_path / "pack.toml")
    assert (len(pack.levels), bool(pack.solutions)) == (20, bool(options))


def test_publishing_leaves_a_strangers_folder_alone(tmp_path):
    needs.runtime()
    (tmp_path / "thesis.txt").write_text("mine")
    assert_refused(tilecade("chips", "publish", "builtin", tmp_path), "thesis.txt")
    assert contents(tmp_path) == {"thesis.txt": b"mine"}


def test_the_runtime_is_fetched_only_if_it_is_the_pinned_one(tmp_path, monkeypatch):
    files = {name: (needs.runtime() / name).read_bytes() for name in runtime.DIGESTS}
    (tmp_path / runtime.MSGSPEC).write_bytes(files[runtime.MSGSPEC])  # pip would fetch it
    monkeypatch.setattr(install, "prepare", lambda folder: None)
    forged = files | {runtime.WASM: files[runtime.WASM][:-1] + b"?"}
    with serving(forged) as mirror, pytest.raises(StoreError, match="SHA-256 differs"):
        install.fetch(tmp_path, download, mirror)
    assert not (tmp_path / runtime.WASM).exists()
    with serving(files) as mirror:
        install.fetch(tmp_path, download, mirror)
    assert not runtime.missing_from(tmp_path)
