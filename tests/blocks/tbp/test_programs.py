import sys

import pytest

from tests.support.blocks import MODERN
from tests.support.waiting import wait_for
from tilecade.blocks.engine import events
from tilecade.blocks.engine.game import Game
from tilecade.blocks.tbp import frontend
from tilecade.blocks.tbp.player import ExternalPlayer
from tilecade.blocks.tbp.programs import Program, command_from


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(frontend, "SECONDS_TO_START", 600)
    monkeypatch.setattr(frontend, "SECONDS_TO_ANSWER", 600)


def run(program):
    game, external = Game(MODERN, 1, countdown=10**6), ExternalPlayer(program)

    def frame():
        game.step(external.inputs(game))
        return game.ending

    wait_for(frame)
    return game, external


def test_our_own_bot_can_be_seated_and_quits_when_told():
    program = Program((sys.executable, "-m", "tilecade", "blocks", "tbp", "--strength", "2"))
    game, external = Game(MODERN, 1), ExternalPlayer(program)
    wait_for(lambda: game.step(external.inputs(game)) and game.tally.pieces >= 4)
    assert (external.forfeit, game.ending) == ("", "")
    external.close()
    wait_for(lambda: program.process.returncode is not None)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("raise SystemExit(3)", "exited with status 3|closed its output"),
        ("print('hello', flush=True); import time; time.sleep(99)", "'hello' is not JSON"),
        ("while True: print('x' * 9999, end='')", "longer than 128 KB"),
        ("""while True: print('{"type":"news"}')""", "flooded"),
    ],
)
def test_a_program_that_misbehaves_forfeits_and_is_ended(script, cause):
    program = Program((sys.executable, "-c", script))
    game, external = run(program)
    assert game.ending == events.GAVE_UP
    assert any(each in external.forfeit for each in cause.split("|"))
    wait_for(lambda: program.process.returncode is not None)


def test_a_program_that_hangs_forfeits_and_is_ended(monkeypatch):
    monkeypatch.setattr(frontend, "SECONDS_TO_START", 0)
    program = Program((sys.executable, "-c", "import time; time.sleep(99)"))
    assert "not ready" in run(program)[1].forfeit
    wait_for(lambda: program.process.returncode is not None)


def test_a_program_that_cannot_start_forfeits(tmp_path):
    _, external = run(Program((str(tmp_path / "gone"),)))
    assert "could not be started" in external.forfeit


@pytest.mark.parametrize(
    ("text", "cause"), [("", "empty"), ("no-such-bot -x", "no-such-bot"), ('"open', "quotation")]
)
def test_a_command_that_cannot_run_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        command_from(text)
