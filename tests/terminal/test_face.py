"""The face in a process of its own, on a pseudo-terminal that answers no queries."""

import os
import re
import select
import shlex
import signal
import subprocess
import sys
from contextlib import suppress

import pyte
import pytest

from tests.support.needs import REPOSITORY, program
from tests.support.tmux import Tmux
from tests.support.waiting import wait_for
from tilecade.ui.events import Interrupted, Key, Quit, Redraw

termios = pytest.importorskip("termios", reason="needs pseudo-terminals")

PUPPET = [sys.executable, "-m", "tests.terminal.puppet"]
SETTINGS = ("TERM", "COLORTERM", "NO_COLOR", "TILECADE_ASCII", "LANG", "LC_ALL", "LC_CTYPE")


class Puppet:
    def __init__(self, folder, view, environment):
        self.master, self.slave = os.openpty()
        termios.tcsetwinsize(self.slave, (24, 80))
        self.first_modes = termios.tcgetattr(self.slave)
        self.log = folder / "events"
        self.output = b""
        self.process = subprocess.Popen(
            [*PUPPET, view, self.log],
            stdin=self.slave,
            stdout=self.slave,
            stderr=subprocess.PIPE,
            cwd=folder,
            env={name: value for name, value in os.environ.items() if name not in SETTINGS}
            | {"TERM": "xterm-256color", "LANG": "C.UTF-8", "PYTHONPATH": str(REPOSITORY)}
            | environment,
            start_new_session=True,
            text=True,
        )

    def read(self):
        while self.master and select.select([self.master], [], [], 0)[0]:
            self.output += os.read(self.master, 65536)
        return self.output

    def send(self, text):
        os.write(self.master, text.encode("latin-1"))

    def wait_for_frames(self, count):
        wait_for(lambda: len(re.findall(rb"2026h.*?2026l", self.read())) >= count, self.read)

    def screen(self):
        rows, columns = termios.tcgetwinsize(self.slave)
        terminal = pyte.Screen(columns, rows)
        pyte.ByteStream(terminal).feed(self.read()[self.output.index(b"\x1b[?1049h") :])
        return "\n".join(terminal.display)

    def events(self):
        self.read()
        return self.log.read_text(encoding="utf-8").splitlines()

    def wait_for_event(self, event):
        wait_for(lambda: str(event) in self.events(), self.events)

    def wait_for_exit(self):
        wait_for(lambda: (self.read(), self.process.poll())[1] is not None)
        self.read()
        return self.process.returncode


@pytest.fixture
def start(tmp_path):
    puppets = []

    def start(view="modern", *, draws=True, **environment):
        puppets.append(Puppet(tmp_path, view, environment))
        if draws:
            puppets[-1].wait_for_frames(1)
        return puppets[-1]

    yield start
    for puppet in puppets:
        puppet.process.kill()
        puppet.process.communicate()
        for end in filter(None, (puppet.master, puppet.slave)):
            with suppress(OSError):
                os.close(end)


@pytest.mark.parametrize(
    ("environment", "used", "unused"),
    [
        ({"COLORTERM": "truecolor"}, rb";38;2;", rb";38;5;"),
        ({"TERM": "vte-256color"}, rb";38;5;", rb";38;2;"),
        ({"TERM": "linux"}, rb";3\d;4\dm", rb";38;|;9\d;[14]\d+m"),
        ({"NO_COLOR": "1", "COLORTERM": "truecolor"}, rb";7m", rb"\d\dm"),
        ({"TILECADE_ASCII": "1"}, rb"\+-+\+", rb"[\x80-\xff]"),
        ({"LANG": "C"}, rb"\+-+\+", rb"[\x80-\xff]"),
        ({"LC_ALL": "C"}, rb"\+-+\+", rb"[\x80-\xff]"),
    ],
)
def test_the_environment_picks_the_tier(start, environment, used, unused):
    puppet = start(**environment)
    assert "128,400" in puppet.screen()
    assert re.search(used, puppet.output)
    assert not re.search(unused, puppet.output)


@pytest.mark.parametrize("name", ["dumb", "", "no-such-terminal", "wy50"])
def test_an_unusable_terminal_is_refused_in_one_line(start, name):
    puppet = start(TERM=name, draws=False)
    assert puppet.wait_for_exit() == 1
    (line,) = puppet.process.stderr.read().splitlines()
    assert repr(name) in line


def test_pipes_are_refused_in_one_line(tmp_path):
    command = [*PUPPET, "menu", tmp_path / "events"]
    result = subprocess.run(command, cwd=REPOSITORY, input="", capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("", "standard input and output must be a terminal\n")


def test_a_burst_loses_no_key_even_among_bad_bytes(start):
    puppet = start()
    for _ in range(5):
        puppet.send("\x1b[D\xffx\x1bOC" * 200)
    puppet.send("\r")
    puppet.wait_for_event(Key("enter", False))
    presses = re.findall(r"name='(\w+)', down=True", "\n".join(puppet.events()))
    assert presses == ["left", "x", "right"] * 1000 + ["enter"]


def test_releases_are_asked_for_where_offered_and_given_up_on_leaving(start):
    puppet = start()
    assert b"\x1b[?u" in puppet.output
    assert b"\x1b[>31u" not in puppet.output
    puppet.send("\x1b[?0u")
    wait_for(lambda: b"\x1b[>31u" in puppet.read())
    puppet.send("\x1b[?31u\x1b[D\x1b[1;1:2D\x1b[A\x1b[1;1:3A\x1b[1;1:3D\x1b[99;5u")
    assert puppet.wait_for_exit() == 0
    held_while_rotating = [Key("left", True), Key("up", True), Key("up", False), Key("left", False)]
    assert puppet.events() == [str(event) for event in [*held_while_rotating, Quit()]]
    assert puppet.output.count(b"\x1b[>31u") == puppet.output.count(b"\x1b[<u") == 1


def test_a_screen_that_becomes_too_small_says_so_and_interrupts(start):
    puppet = start("modern-versus")
    termios.tcsetwinsize(puppet.slave, (20, 60))
    puppet.wait_for_event(Interrupted())
    assert "Needs 80 x 23" in puppet.screen()
    termios.tcsetwinsize(puppet.slave, (30, 100))
    puppet.wait_for_frames(3)
    assert "Grace" in puppet.screen()
    assert "Needs" not in puppet.screen()
    assert puppet.events() == [str(Redraw()), str(Interrupted()), str(Redraw())]


@pytest.mark.parametrize(
    ("way_out", "status"),
    [
        ("\x03", 0),
        ("!", 1),  # the puppet raises an exception
        ("\x1c", -signal.SIGQUIT),
        (signal.SIGINT, 0),
        (signal.SIGTERM, 0),
        (signal.SIGHUP, 0),
        (signal.SIGQUIT, -signal.SIGQUIT),
    ],
)
def test_every_way_out_restores_the_terminal(start, way_out, status):
    puppet = start()
    assert termios.tcgetattr(puppet.slave) != puppet.first_modes
    (puppet.send if isinstance(way_out, str) else puppet.process.send_signal)(way_out)
    assert puppet.wait_for_exit() == status
    assert termios.tcgetattr(puppet.slave) == puppet.first_modes
    last_word = dict(re.findall(r"\x1b\[\?(\d+)([hl])", puppet.output.decode()))
    assert last_word == {"25": "h", "7": "h"} | dict.fromkeys(
        ["1000", "1004", "1006", "1049", "2004", "2026"], "l"
    )


def test_a_terminal_that_hangs_up_ends_the_program_quietly(start):
    puppet = start()
    os.close(puppet.master)
    puppet.master = None
    assert puppet.wait_for_exit() == 0
    assert (puppet.events()[-1], puppet.process.stderr.read()) == (str(Quit()), "")


def test_ctrl_z_hands_the_terminal_back_and_fg_pauses_and_redraws(tmp_path):
    log = tmp_path / "events"
    with Tmux(program("bash"), "--norc", "+o", "history") as tmux:
        tmux.type(f"cd {shlex.quote(str(REPOSITORY))}; {shlex.join([*PUPPET, 'menu', str(log)])}\n")
        tmux.wait_for_text("High scores")
        tmux.press("C-z")
        tmux.wait_for_text("Stopped")
        assert (tmux.state("alternate_on"), tmux.state("cursor_flag")) == ("0", "1")
        tmux.type("fg\n")
        tmux.wait_for_text("High scores")
        assert (tmux.state("alternate_on"), tmux.state("cursor_flag")) == ("1", "0")
        assert log.read_text().splitlines()[:2] == [str(Interrupted()), str(Redraw())]
