"""A command imports only what it needs, since importing is most of the time that starting takes."""

import subprocess
import sys

import click
import pytest

from tests.support.waiting import PATIENCE_SECONDS
from tests.support.xvfb import desktop
from tilecade import cli

LISTING_IMPORTS = """
import atexit, sys, tilecade.cli
atexit.register(lambda: print("IMPORTED", *sys.modules))
tilecade.cli.main()
"""
TO_THE_FIRST_FRAME = """
import os, sys, tilecade.cli, tilecade.window.face as face
def stop(*_):
    print("IMPORTED", *sys.modules, flush=True)
    os._exit(0)
draw = face.Window.draw
face.Window.draw = lambda *args: stop(draw(*args))
tilecade.cli.main()
"""
APIS = {"tilecade.blocks.api", "tilecade.chips.api"}
NETWORK = {"asyncio", "ssl", "websockets", "zeroconf"}
SCREENS = {"PIL", "blessed", "pygame", "tilecade.play"}


def imported_by(*arguments):
    command = [sys.executable, "-c", LISTING_IMPORTS, *arguments]
    output = subprocess.check_output(command, input="", text=True)
    return set(output.split("IMPORTED")[1].split())


def commands_of(group):
    for entry in (each for each in group.commands.values() if hasattr(each, "load")):
        yield entry, (command := entry.load())
        if isinstance(command, click.Group):
            yield from commands_of(command)


def test_a_group_lists_each_command_by_its_own_name_and_first_line():
    for entry, command in commands_of(cli.tilecade):
        assert (entry.name, entry.help) == (command.name, command.help.splitlines()[0])


@pytest.mark.parametrize("group", [(), ("blocks",), ("chips",)])
def test_the_help_of_a_group_imports_no_game(group):
    assert not imported_by(*group, "--help") & {"tilecade.blocks", "tilecade.chips", *SCREENS}


@pytest.mark.parametrize("command", ["chips verify --help", "blocks moves", "--version"])
def test_a_quick_command_imports_nothing_heavy(command):
    heavy = {*APIS, *NETWORK, *SCREENS, "msgspec", "multiprocessing", "tilecade.store"}
    assert not imported_by(*command.split()) & heavy


@pytest.mark.parametrize("command", ["blocks moves", "chips check builtin --level 1"])
def test_our_own_files_are_read_without_finding_their_encoding(command):
    assert "charset_normalizer" not in imported_by(*command.split())


def test_verifying_a_replay_imports_no_screen():
    assert not imported_by("blocks", "verify", "--help") & {"tilecade.play.app", "tilecade.store"}


def test_the_first_frame_imports_no_game_api_network_or_terminal(home):
    with desktop(1280, 720) as screen:
        screen.environment["TILECADE_HOME"] = str(home)
        command = (sys.executable, "-c", TO_THE_FIRST_FRAME, "--ui", "window")
        with screen.started(*command, stdout=subprocess.PIPE) as process:
            imported = set(process.communicate(timeout=PATIENCE_SECONDS)[0].split())
    assert "tilecade.play.home" in imported
    assert not imported & {*APIS, *NETWORK, "PIL", "blessed", "tilecade.play.editor"}
