import socket
import threading
from contextlib import closing

import pytest

from tests.support.waiting import PATIENCE_SECONDS, wait_for
from tilecade.led.panels import ddp
from tilecade.led.panels.ddp import Ddp, parse_address
from tilecade.led.panels.panel import BLUE, RED, LedError


def route_to(listener):
    return [(socket.AF_INET, socket.SOCK_DGRAM, 0, "", listener.getsockname())]


def no_such_name(*_, **__):
    raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")


def test_a_large_picture_is_split_and_only_its_last_packet_pushes(wled):
    with closing(Ddp(*wled.getsockname(), 512, pytest.fail)) as panel:
        panel.show([RED] * 511 + [BLUE])
    assert wled.recv(2000) == bytes.fromhex("40 01 0b 01 00000000 05a0" + "ff0000" * 480)
    assert wled.recv(2000) == bytes.fromhex("41 02 0b 01 000005a0 0060" + "ff0000" * 31 + "0000ff")
    assert wled.recv(2000)[10:] + wled.recv(2000)[10:] == bytes(3 * 512)


def test_packets_are_numbered_from_1_to_15(wled):
    with closing(Ddp(*wled.getsockname(), 1, pytest.fail)) as panel:
        for _ in range(16):
            panel.show([RED])
    assert [wled.recv(99)[1] for _ in range(16)] == [*range(1, 16), 1]


def test_a_panel_that_drops_out_is_reported_once_and_picked_up_again(wled, monkeypatch):
    address, reports = wled.getsockname(), []
    with closing(Ddp(*address, 1, reports.append)) as panel:
        wled.close()
        wait_for(lambda: panel.show([RED]) or reports)
        monkeypatch.setattr(ddp, "_RECOVERY_SECONDS", PATIENCE_SECONDS)
        for _ in range(20):
            panel.show([RED])
        assert len(reports) == 1 and "the game goes on" in reports[0]
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as again:
            again.bind(address)
            again.settimeout(PATIENCE_SECONDS)
            monkeypatch.setattr(ddp, "_RECOVERY_SECONDS", 0)
            wait_for(lambda: panel.show([BLUE]) or reports[-1] == "")
            assert again.recv(99)[10:] == bytes(BLUE)


def test_a_name_that_fails_and_then_hangs_holds_nothing_up(wled, monkeypatch):
    hanging, released = threading.Event(), threading.Event()

    def hang():
        hanging.set()
        released.wait()
        no_such_name()

    answers = iter([lambda: route_to(wled), no_such_name, hang])
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: next(answers)())
    monkeypatch.setattr(ddp, "LOOK_UP_SECONDS", 0.001)
    with closing(Ddp("panel.invalid", 1, 1, pytest.fail)) as panel:
        assert hanging.wait(PATIENCE_SECONDS)
        panel.show([RED])
    released.set()
    assert [wled.recv(99)[10:] for _ in range(2)] == [bytes(RED), bytes(3)]


def test_a_panel_is_followed_to_its_new_address(wled, monkeypatch):
    asked = []
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as old:
        old.bind(("127.0.0.1", 0))
        homes = [route_to(old)]
        monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: asked.append(1) or homes[-1])
        monkeypatch.setattr(ddp, "LOOK_UP_SECONDS", 0.001)
        with closing(Ddp("panel.invalid", 1, 1, pytest.fail)) as panel:
            panel.show([RED])
            homes.append(route_to(wled))
            asked.clear()
            wait_for(lambda: len(asked) >= 2)
            panel.show([BLUE])
    assert wled.recv(99)[10:] == bytes(BLUE)


def test_a_name_that_is_unknown_from_the_start_is_refused(monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", no_such_name)
    with pytest.raises(LedError, match=r"cannot find panel\.invalid.*IP address"):
        Ddp("panel.invalid", 1, 1, pytest.fail)


def test_the_port_may_be_left_out():
    assert parse_address("wled.local") == ("wled.local", 4048)
    assert parse_address("[::1]:99") == ("::1", 99)


@pytest.mark.parametrize("text", ["", ":1", "a:", "a:0", "a:65536", "a:b", "//a", "a/b", "a..b"])
def test_a_bad_address_is_refused(text):
    with pytest.raises(LedError, match="not an address"):
        parse_address(text)
