import shutil
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.support.packs import dat_of
from tilecade.chips.errors import FormatError
from tilecade.store.files import StoreError
from tilecade.store.packs import download
from tilecade.store.packs.library import add_packs, known_packs

DAT = dat_of("@X")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        with suppress(OSError):
            self.wfile.write(self.server.answers.get(self.path, answer(status="404 Not Found")))
            while self.server.drip and not self.server.closing.wait(0.01):
                self.wfile.write(self.server.drip)


def answer(body=b"", header="Server: test", status="200 OK"):
    return f"HTTP/1.0 {status}\r\n{header}\r\n\r\n".encode() + body


def redirect(to):
    return answer(header=f"Location: {to}", status="302 Found")


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answers, server.drip, server.closing = {}, b"", threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.closing.set()
        server.shutdown()


def test_a_pack_is_named_by_the_address_that_it_comes_from(server):
    server.answers = {"/get%20it": redirect("/My%20Set.dat?v=2"), "/My%20Set.dat?v=2": answer(DAT)}
    (entry,) = add_packs(f"{server.url}/get it", download.download).entries
    assert (entry.name, len(entry.open().levels)) == ("My Set", 1)


def test_a_header_gives_a_name_but_no_folder(server, home):
    server.answers["/"] = answer(DAT, 'Content-Disposition: attachment; filename="../../up.dat"')
    assert add_packs(server.url, download.download).entries[0].path == home / "packs" / "up.dat"


def test_a_name_with_a_space_needs_no_quotes(server):
    server.answers["/"] = answer(DAT, "Content-Disposition: attachment; filename=My Set.dat")
    assert add_packs(server.url, download.download).entries[0].name == "My Set"


def test_the_proxy_in_the_environment_is_used(server, monkeypatch):
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("http_proxy", server.url)
    server.answers[f"{server.url}/far.dat"] = answer(DAT)  # only a proxy is sent the whole address
    assert add_packs(f"{server.url}/far.dat", download.download).entries[0].name == "far"


def test_a_zip_is_known_by_its_contents(server, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "inner.dat").write_bytes(DAT)
    archive = shutil.make_archive(tmp_path / "all", "zip", tmp_path / "in")
    server.answers["/"] = answer(Path(archive).read_bytes())
    assert [entry.name for entry in add_packs(server.url, download.download).entries] == ["inner"]


REFUSED = {
    "missing": (answer(status="404 Not Found"), "answers 404 Not Found$"),
    "page": (answer(b"<html>Log in"), "an HTML page"),
    "DAC": (answer(b"file=x.dat"), "a DAC holds no levels"),
    "cut short": (answer(DAT, "Content-Length: 9999"), "closed before the end"),
    "said to be huge": (answer(DAT, f"Content-Length: {2**40}"), "larger than 32 MB"),
    "circular": (redirect("/"), "answers 302"),
    "not HTTP": (b"\x1b[2Jhello\r\n", "is not HTTP"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_answer_is_explained_in_a_line(server, case):
    server.answers["/"], cause = REFUSED[case]
    with pytest.raises((FormatError, StoreError), match=cause) as refusal:
        add_packs(server.url, download.download)
    assert server.url in str(refusal.value) and str(refusal.value).isprintable()
    assert not any(entry.path for entry in known_packs())


def test_only_http_is_followed(server, tmp_path):
    (path := tmp_path / "x.dat").write_bytes(DAT)
    server.answers = {"/file": redirect(path.as_uri())}
    server.answers["/ftp"] = redirect(server.url.replace("http", "ftp"))
    for url in (path.as_uri(), f"{server.url}/file", f"{server.url}/ftp"):
        with pytest.raises(StoreError, match="only http and https"):
            add_packs(url, download.download)


def test_an_endless_file_meets_the_limit_of_size(server, monkeypatch):
    monkeypatch.setattr(download, "MOST_BYTES", 1 << 20)
    server.answers["/"], server.drip = answer(DAT), bytes(1 << 18)
    with pytest.raises(StoreError, match="larger than 1 MB"):
        add_packs(server.url, download.download)


@pytest.mark.parametrize("start", [answer(DAT), b"HTTP/1.0 200 OK\r\nSlow: "], ids=["body", "head"])
def test_a_trickle_meets_the_limit_of_time(server, monkeypatch, start):
    monkeypatch.setattr(download, "MOST_SECONDS", 0.2)
    server.answers["/"], server.drip = start, b"x"
    with pytest.raises(StoreError, match="takes too long"):
        add_packs(server.url, download.download)
