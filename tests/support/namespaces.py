"""Private networks for tests. Discovery must never run on the machine's own interfaces."""

import json
import os
import queue
import secrets
import subprocess
import sys
import threading
from contextlib import ExitStack

import pytest

from tests.support.needs import REPOSITORY, program
from tests.support.waiting import PATIENCE_SECONDS


class Process:
    """Python, with its output read a line at a time."""

    def __init__(self, *arguments, prefix=(), **environment):
        self.popen = subprocess.Popen(
            [*prefix, sys.executable, "-u", *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            cwd=REPOSITORY,
            env=os.environ | environment,
        )
        self.errors = []
        self._lines = queue.Queue()
        self._readers = [
            threading.Thread(target=_read, args=(self.popen.stdout, self._lines.put)),
            threading.Thread(target=_read, args=(self.popen.stderr, self.errors.append)),
        ]
        for reader in self._readers:
            reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.popen.kill()
        self.wait()
        self.popen.stdin.close()

    def tell(self, line):
        print(line, file=self.popen.stdin, flush=True)

    def next_json(self):
        try:
            return json.loads(self._lines.get(timeout=PATIENCE_SECONDS))
        except queue.Empty:
            pytest.fail(f"no output came; errors: {self.errors}")

    def wait(self, seconds=PATIENCE_SECONDS):
        status = self.popen.wait(seconds)
        for reader in self._readers:
            reader.join()
        return status

    def rest(self):
        return [self._lines.get() for _ in range(self._lines.qsize())]


def _read(stream, take):
    with stream:
        for line in stream:
            take(line.rstrip("\n"))


class Networks(ExitStack):
    """Machines and switches, each a network namespace, which last as long as the `with`."""

    def __init__(self):
        super().__init__()
        self._ip = program("ip")
        if os.geteuid() != 0:
            pytest.skip("needs root, to make network namespaces")

    def machine(self):
        """It has only loopback until it is plugged in."""
        name = f"tilecade-{secrets.token_hex(4)}"
        made = subprocess.run([self._ip, "netns", "add", name], capture_output=True, text=True)
        if made.returncode:
            pytest.skip(f"needs network namespaces: {made.stderr.strip()}")
        self.callback(subprocess.run, [self._ip, "netns", "delete", name], check=True)
        self.ip(name, "link set lo up")
        return name

    def switch(self):
        name = self.machine()
        self.ip(name, "link add bridge0 type bridge mcast_snooping 0")
        self.ip(name, "link set bridge0 up")
        return name

    def plug(self, machine, switch, address):
        """Return the name of the machine's new interface."""
        cable = f"cable{secrets.token_hex(4)}"
        self.ip(machine, f"link add {cable} type veth peer name {cable} netns {switch}")
        self.ip(switch, f"link set {cable} master bridge0 up")
        self.ip(machine, f"link set {cable} up")
        self.ip(machine, f"address add {address}/24 dev {cable}")
        return cable

    def machine_on(self, switch, address):
        machine = self.machine()
        self.plug(machine, switch, address)
        return machine

    def python(self, machine, *arguments):
        return self.enter_context(Process(*arguments, prefix=self.inside(machine)))

    def inside(self, machine):
        """Return what goes before a command, to run it there."""
        return [self._ip, "netns", "exec", machine]

    def ip(self, machine, command):
        subprocess.run([self._ip, "-n", machine, *command.split()], check=True)
