import sys

import pytest

from tests.support.waiting import wait_for
from tilecade.blocks.engine import events
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.rules import MODERN
from tilecade.blocks.tbp import conversation
from tilecade.blocks.tbp.guest import Guest
from tilecade.net.bots.programs import Program, command_from


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(conversation, "SECONDS_TO_START", 600)
    monkeypatch.setattr(conversation, "SECONDS_TO_ANSWER", 600)


def run(program):
    game, guest = Game(MODERN, 1, countdown=10**6), Guest(program)

    def frame():
        game.step(guest.inputs(game))
        return game.ending

    wait_for(frame)
    return game, guest


def test_our_own_bot_can_be_seated_and_quits_when_told():
    program = Program((sys.executable, "-m", "tilecade", "blocks", "tbp", "--strength", "2"))
    game, guest = Game(MODERN, 1), Guest(program)
    wait_for(lambda: game.step(guest.inputs(game)) and game.tally.pieces >= 4)
    assert (guest.forfeit, game.ending) == ("", "")
    guest.close()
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
    game, guest = run(program)
    assert game.ending == events.GAVE_UP
    assert any(each in guest.forfeit for each in cause.split("|"))
    wait_for(lambda: program.process.returncode is not None)


def test_a_program_that_hangs_forfeits_and_is_ended(monkeypatch):
    monkeypatch.setattr(conversation, "SECONDS_TO_START", 0)
    program = Program((sys.executable, "-c", "import time; time.sleep(99)"))
    assert "not ready" in run(program)[1].forfeit
    wait_for(lambda: program.process.returncode is not None)


def test_a_program_that_cannot_start_forfeits(tmp_path):
    _, guest = run(Program((str(tmp_path / "gone"),)))
    assert "could not be started" in guest.forfeit


@pytest.mark.parametrize(
    ("text", "cause"), [("", "empty"), ("no-such-bot -x", "no-such-bot"), ('"open', "quotation")]
)
def test_a_command_that_cannot_run_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        command_from(text)
