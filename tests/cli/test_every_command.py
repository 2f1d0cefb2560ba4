"""Each command does some real work. `make test-lowest` runs this on the oldest libraries."""

import re
import subprocess
import sys

import pytest

from tests.support import every_command
from tests.support.command import tilecade
from tests.support.every_command import LOOPBACK, PRINTING, WITH_A_SCREEN, WITH_EACH_OTHER
from tests.support.namespaces import Process
from tests.support.waiting import PATIENCE_SECONDS, wait_for
from tests.support.xvfb import desktop

# Closes the window once it has shown some frames.
BRIEFLY = """
import itertools, pygame, tilecade.cli
get, frames = pygame.event.get, itertools.count()
def get_until_closed(*args, **kwargs):
    if next(frames) == 10:
        print("shown")
        pygame.event.post(pygame.event.Event(pygame.QUIT))
    return get(*args, **kwargs)
pygame.event.get = get_until_closed
tilecade.cli.main()
"""


def test_no_command_is_left_out():
    assert set(every_command.names()) <= {
        *every_command.AFTER_ADDING,
        *PRINTING,
        *WITH_A_SCREEN,
        *WITH_EACH_OTHER,
    }


@pytest.mark.corpus
@pytest.mark.parametrize("name", PRINTING)
def test_a_command_prints(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = tilecade(*name.split(), *PRINTING[name], input=every_command.INPUT.get(name, ""))
    assert run.returncode in (0, 1) and run.stdout and "Traceback" not in run.stderr, run.stderr


@pytest.fixture(scope="module")
def screen():
    with desktop(1280, 720) as screen:
        yield screen


@pytest.mark.corpus
@pytest.mark.parametrize("name", WITH_A_SCREEN)
def test_a_command_shows_a_window(name, screen, tmp_path, home):
    screen.environment["TILECADE_HOME"] = str(home)
    command = (sys.executable, "-c", BRIEFLY, *name.split(), *WITH_A_SCREEN[name])
    with screen.started(*command, cwd=tmp_path, stdout=subprocess.PIPE) as process:
        assert "shown" in process.communicate(timeout=PATIENCE_SECONDS)[0]
    assert process.returncode == 0


@pytest.mark.corpus
def test_bots_join_a_server():
    with Process("-m", "tilecade", "blocks", "serve", *LOOPBACK, "--start-at=2") as server:
        address = wait_for(lambda: re.search(r"listening on (\S+)", "\n".join(server.errors)))[1]
        with Process("-m", "tilecade", "blocks", "join", address, "--bot=0", "--players=2"):
            wait_for(lambda: "began" in "\n".join(server.errors), lambda: server.errors)
