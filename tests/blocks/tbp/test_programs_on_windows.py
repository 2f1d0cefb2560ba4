"""The code for Windows, run here with another name for the platform."""

import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from tests.support.waiting import wait_for
from tilecade.blocks.tbp import programs
from tilecade.blocks.tbp.programs import Program, command_from


@pytest.fixture(autouse=True)
def script(tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setenv("PATHEXT", ".exe;.cmd")
    monkeypatch.setenv("PATH", str(tmp_path))
    path = tmp_path / "bot.cmd"
    path.touch(0o755)
    return str(path)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (r'--config="C:\My Bots\a.json"', [r"--config=C:\My Bots\a.json"]),
        (r"C:\Ann\it" + "'s " + r'"\\nas\My Bots" ""', [r"C:\Ann\it's", r"\\nas\My Bots", ""]),
        (r'"{\"depth\": 3}" R&D #1', ['{"depth": 3}', "R&D", "#1"]),
    ],
)
def test_words_are_split_as_windows_programs_split_them(text, words):
    assert list(command_from(f"bot.cmd {text}")[1:]) == words


def test_a_script_is_started_by_its_whole_name(script):
    """CreateProcess adds only .exe to a name."""
    assert command_from("bot") == command_from(script.removesuffix(".cmd")) == (script,)


def test_what_cmd_would_obey_reaches_a_script_as_text(script, monkeypatch):
    lines = []

    def refuse(line, **_):
        lines.append(line)
        raise OSError

    monkeypatch.setattr(subprocess, "Popen", refuse)
    Program((script, "R&D", "My Bots"))
    assert lines == [f'{script} R^&D "My Bots"']


def test_the_bot_that_a_script_started_is_ended_with_it():
    bot = "import os, time; print(os.getpid(), flush=True); time.sleep(60)"
    script = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {bot!r}])"
    program = Program((sys.executable, "-c", script))
    wait_for(lambda: not program._heard.empty())
    child = psutil.Process(int(next(program.receive())))
    program.close()

    def has_ended():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(has_ended)
