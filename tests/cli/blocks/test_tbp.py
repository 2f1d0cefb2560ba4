import json
import re
import shlex
import sys

import pytest

from tests.support.command import assert_refused, tilecade
from tests.support.namespaces import Process
from tests.support.waiting import wait_for

BLOCKS = ("-m", "tilecade", "blocks")
PYTHON = shlex.quote(sys.executable)


def test_the_bot_survives_rubbish_and_exits_when_its_input_closes():
    start = {"type": "start", "board": [[None] * 10] * 40, "queue": ["T"], "hold": None}
    start |= {"combo": 0, "back_to_back": False}
    away = {"location": {"type": "T", "orientation": "north", "x": 99, "y": 0}, "spin": "none"}
    said = [{"type": "rules"}, {"type": "news"}, {"type": "start"}, 7, start, {"type": "suggest"}]
    said += [{"type": "play", "move": away}, {"type": "suggest"}]
    text = "hello\n\n" + "x" * 300_000 + "\n" + "\n".join(map(json.dumps, said))
    run = tilecade("blocks", "tbp", input=text)
    info, ready, first, second = map(json.loads, run.stdout.splitlines())
    assert (run.returncode, info["type"], ready) == (0, "info", {"type": "ready"})
    assert (first["moves"][0]["location"]["type"], second["moves"]) == ("T", [])
    assert re.findall(r"line (\d+):", run.stderr) == ["1", "3", "6", "7", "10"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("play", "--tbp", "no-such-bot"), "no-such-bot"),
        (("play", "--tbp", PYTHON, "--rules", "hades"), "needs hold"),
        (("join", "127.0.0.1", "--tbp", PYTHON, "--bot", 1), "--bot"),
        (("play", "--fumen", "v115@vh"), "cut off"),
        (("play", "--fumen", "v115@vhAAgH", "--mode", "sprint"), "only practice"),
    ],
)
def test_what_cannot_be_played_is_refused(arguments, cause):
    assert_refused(tilecade("blocks", *arguments), cause)


def test_on_the_network_a_program_that_forfeits_leaves_and_the_other_wins():
    with Process(*BLOCKS, "serve", "--bind", "127.0.0.1", "--port", 0, "--start-at", 2) as server:
        address = wait_for(lambda: re.search(r"listening on (\S+)", "\n".join(server.errors)))[1]
        join = ("join", address, "--matches", 1, "--tbp")
        with Process(*BLOCKS, *join, f"{PYTHON} -m tilecade blocks tbp") as sound:
            broken = tilecade("blocks", *join, f"{PYTHON} -c 'print(1)'")
            assert broken.returncode == 1
            assert "The bot forfeits: it printed rubbish" in broken.stderr
            assert sound.wait() == 0
