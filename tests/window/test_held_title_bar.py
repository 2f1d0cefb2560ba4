"""On Windows, SDL's event pump does not return while the title bar is held.

Here a virtual pad stops it: SDL updates the pad within the pump, by calling C's `getchar`.
"""

import subprocess
import sys
import time

import pytest

from tests.support.sdl import sdl_path
from tests.support.waiting import wait_for
from tilecade.net.protocol.client import Client, Stage
from tilecade.net.protocol.messages import Hello
from tilecade.net.transport.link import SocketLink

HOST = """
import ctypes, sys
from tilecade.net.protocol.room import HostOptions
from tilecade.net.transport.server import HostedServer
from tilecade.ui.views.screen import Display, View
from tilecade.window.face import Window

class Pad(ctypes.Structure):  # SDL_VirtualJoystickDesc
    _fields_ = [
        ("numbers", ctypes.c_uint16 * 8),
        ("masks", ctypes.c_uint32 * 2),
        ("name_and_userdata", ctypes.c_void_p * 2),
        ("callbacks", ctypes.c_void_p * 6),
    ]

sdl, pad = ctypes.CDLL(sys.argv[1]), Pad()
pad.numbers[0] = 1  # the version
pad.callbacks[0] = ctypes.cast(ctypes.CDLL(None).getchar, ctypes.c_void_p)
server = HostedServer(HostOptions(), "127.0.0.1", 0, "host")
with Window(Display()) as window:
    window.draw(View())
    sdl.SDL_JoystickOpen(sdl.SDL_JoystickAttachVirtualEx(ctypes.byref(pad)))
    print(server.local_url, flush=True)
    window.poll()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs the C library of a Unix")
def test_the_room_goes_on_while_the_hosts_event_pump_is_stuck():
    command = [sys.executable, "-c", HOST, sdl_path()]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as host:
        host.stdin.write("x")  # opening the pad updates it once
        host.stdin.flush()
        url = host.stdout.readline().strip()
        time.sleep(0.2)  # for the host to be well inside the pump
        guest = Client(SocketLink(url), Hello(), 0.0)
        try:
            wait_for(lambda: guest.listen(0.0) or guest.stage is not Stage.CONNECTING, "an answer")
            assert guest.stage is Stage.LOBBY
            assert host.poll() is None, "the pump was not stuck"
        finally:
            guest.leave()
    assert host.returncode == 0
