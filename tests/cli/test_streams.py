"""Standard output and error that are full, closed or never read."""

import fcntl
import os
import re
import select
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from tests.support.every_command import INPUT, LOOPBACK, PACK, PRINTING, RUNS
from tests.support.sockets import Guests
from tests.support.waiting import PATIENCE_SECONDS, wait_for
from tilecade.net.protocol.client import Stage

TILECADE = (sys.executable, "-m", "tilecade")
NO_SPACE = b"tilecade: standard output: No space left on device\n"


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def full(stack):
    return stack.enter_context(open("/dev/full", "wb"))  # noqa: PTH123


@pytest.fixture
def run(tmp_path):
    def run(*arguments, unbuffered="", **streams):
        return subprocess.run(
            [*TILECADE, *arguments],
            **{"input": b"", "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
            cwd=tmp_path,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            timeout=PATIENCE_SECONDS,
        )

    return run


@pytest.fixture
def start(stack):
    def start(*command, **streams):
        process = stack.enter_context(subprocess.Popen(command, **streams))
        stack.callback(process.kill)
        return process

    return start


class Pipe:
    def __init__(self, stack):
        self.reader, self.writer = os.pipe()
        stack.callback(os.close, self.reader)
        stack.callback(os.close, self.writer)
        self._size = fcntl.fcntl(self.writer, fcntl.F_SETPIPE_SZ, 4096)
        self._text = ""

    def fill(self):
        os.write(self.writer, b"\n" * self._size)
        return self.writer

    def read_until(self, pattern):
        def is_there():
            while select.select([self.reader], [], [], 0)[0]:
                self._text += os.read(self.reader, self._size).decode()
            return re.search(pattern, self._text)

        return wait_for(is_there, lambda: self._text[-300:])


@pytest.fixture
def server(stack, start):
    log = Pipe(stack)
    server = start(*TILECADE, "blocks", "serve", *LOOPBACK, "--start-at=2", stderr=log.writer)
    server.log, server.address = log, log.read_until(r"can join, at (\S+)\n")[1]
    server.guests = stack.enter_context(closing(Guests(f"ws://{server.address}")))
    return server


def seated(guests, name):
    client = guests.join()
    client.name_seat(client.own_seats[0].id, name)
    return client


@pytest.mark.parametrize("name", PRINTING)
def test_output_to_a_full_disk_is_status_2_and_one_line(run, full, name):
    ran = run(*name.split(), *PRINTING[name], stdout=full, input=INPUT.get(name, "").encode())
    assert (ran.returncode, ran.stderr) == (2, NO_SPACE)


@pytest.mark.parametrize("arguments", [("--version",), ("chips", "-h"), ("blocks", "tbp")])
def test_so_it_is_with_no_buffer(run, full, arguments):
    ran = run(*arguments, stdout=full, unbuffered="1")
    assert (ran.returncode, ran.stderr) == (2, NO_SPACE)


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_full_standard_error_changes_no_status(run, full, unbuffered):
    options = {"stderr": full, "unbuffered": unbuffered}
    assert run("--version", stdout=full, **options).returncode == 2
    assert run("no-such-command", **options).returncode == 2
    assert run("blocks", "tbp", input=b"rubbish\n", **options).returncode == 0


def test_a_closed_pipe_ends_a_command_quietly_and_is_no_verdict(run, stack):
    reader, writer = os.pipe()
    os.close(reader)
    stack.callback(os.close, writer)
    ran = run("chips", "verify", PACK, RUNS, stdout=writer)
    assert (ran.returncode, ran.stderr) == (141, b"")


def test_a_server_whose_log_is_not_read_plays_on_and_can_be_stopped(server):
    server.log.fill()
    ann, bob = seated(server.guests, "Ann"), seated(server.guests, "Bob")
    server.guests.until(lambda: ann.stage is bob.stage is Stage.MATCH)
    server.terminate()
    server.guests.until(lambda: ann.stage is bob.stage is Stage.GONE)
    assert (server.wait(PATIENCE_SECONDS), ann.farewell) == (0, "the server was stopped")


def play_against(guests, start_bot, matches):
    """Each match ends once the bot is heard from, as its only rival leaves."""
    watcher = guests.join(players=0)
    bot = start_bot()
    for _ in range(matches):
        guests.until(lambda: watcher.stage is Stage.LOBBY)
        ann = seated(guests, "Ann")
        guests.until(lambda: watcher.stage is Stage.MATCH)
        guests.until(lambda: all(copy.known for copy in watcher.match.copies))
        ann.leave()
        guests.until(lambda: watcher.stage is not Stage.MATCH)
    return bot


def test_a_bot_whose_results_are_not_read_plays_on_and_loses_none(server, stack, start):
    results = Pipe(stack)
    join = (*TILECADE, "blocks", "join", server.address, "--bot=0", "--json", "--matches=2")
    bot = play_against(server.guests, lambda: start(*join, stdout=results.fill()), 2)
    results.read_until(r'(\{"results".*\n){2}')
    assert bot.wait(PATIENCE_SECONDS) == 0


def test_a_bot_s_results_on_a_full_disk_are_status_2(server, start, full):
    join = (*TILECADE, "blocks", "join", server.address, "--bot=0", "--matches=1")
    bot = play_against(server.guests, lambda: start(*join, stdout=full, stderr=subprocess.PIPE), 1)
    assert (bot.wait(PATIENCE_SECONDS), bot.stderr.read()) == (2, NO_SPACE)


def test_our_bot_goes_on_when_its_complaints_are_not_read(run, stack):
    assert run("blocks", "tbp", input=b"rubbish\n", stderr=Pipe(stack).fill()).returncode == 0


def test_a_panel_whose_trouble_is_not_read_is_picked_up_again(stack, start):
    code = """
import tilecade.cli, tilecade.led.panels.ddp as ddp
def send(self, lamps):
    print("sending", flush=True)
    raise OSError(0, "it is off")
ddp.Ddp._send = send
tilecade.cli.main()
"""
    sent = Pipe(stack)
    streams = {"stdin": subprocess.DEVNULL, "stdout": sent.writer, "stderr": Pipe(stack).fill()}
    led = start(sys.executable, "-c", code, "led", "--panel=ddp:127.0.0.1:1", "--test", **streams)
    sent.read_until("sending\nsending")
    led.terminate()
    assert led.wait(PATIENCE_SECONDS) == 0


def test_the_oldest_lines_make_way_and_are_counted(stack, start):
    code = """
import sys
from tilecade.cli.output.spool import spooled_errors
with spooled_errors():
    for number in range(3000):
        print(number, "x" * 1000, file=sys.stderr)
    print("written", flush=True)
    sys.stdin.read()
"""
    log = Pipe(stack)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writer = start(sys.executable, "-c", code, stderr=log.fill(), **pipes)
    assert writer.stdout.readline() == b"written\n"
    expected = kept = 0
    for line in log.read_until("2999 x+\n").string.strip().splitlines():
        if dropped := re.fullmatch(r"tilecade: (\d+) lines? of standard error .*dropped.*", line):
            expected += int(dropped[1])
        else:
            assert line == f"{expected} {'x' * 1000}"
            expected, kept = expected + 1, kept + 1
    assert expected == 3000 and 1000 < kept < 1100
