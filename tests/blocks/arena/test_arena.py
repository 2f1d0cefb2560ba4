import json
import shlex
import sys

import pytest

from tests.support.command import assert_refused, tilecade
from tilecade.blocks import arena
from tilecade.blocks.arena import bout, seats
from tilecade.blocks.formats import replay_file

OUR_TBP_BOT = "tbp:" + shlex.join([sys.executable, "-m", "tilecade", "blocks", "tbp", "--strength"])


def lowest(game):
    return min(game.legal_placements(), key=lambda each: sum(y for _, y in each.cells))


def assert_true_replay(data, pieces):
    replay = replay_file.decode(data)
    assert replay.audit() == (replay.results, [])
    assert tuple(result.pieces for result in replay.results) == tuple(pieces)


def test_the_command_reports_each_match_and_keeps_its_replay(tmp_path):
    (file := tmp_path / "my bot.py").write_text(
        "def go(game):\n    print('thinking')\n    return game.legal_placements()[0]\n"
    )
    options = ("--matches", 3, "--json", "--jobs", 2, "--replays", tmp_path, "--logs", tmp_path)
    run = tilecade("blocks", "arena", f"python:{file}:go", "bot:2", *options)
    *matches, summary = map(json.loads, run.stdout.splitlines())
    assert (run.returncode, summary["wins"], len(matches)) == (0, [0, 3], 3)
    assert summary["seats"][1]["interval"] == pytest.approx([0.4385, 1], abs=0.001)
    assert_true_replay((tmp_path / "2.json").read_bytes(), matches[1]["pieces"])
    assert "thinking" in (tmp_path / "1-seat-1.log").read_text()


def test_one_bot_plays_alike_through_the_protocol(tmp_path, monkeypatch):
    monkeypatch.setattr(bout, "SUDDEN_DEATH", -150)
    report = arena.play("bot:4", OUR_TBP_BOT + " 4", matches=2, jobs=1, logs=tmp_path, replays=True)
    first, second = report.matches
    assert report.wins[0] == report.wins[1]
    assert (first.attack, first.names) == (second.attack[::-1], ("Bot (4)", "tilecade 4"))
    assert_true_replay(first.replay, first.pieces)
    assert '< {"type":"suggestion"' in (tmp_path / "1-seat-2.log").read_text()


def test_a_round_robin_rates_the_seats_and_a_seed_fixes_it():
    first, again = (arena.play("bot:0", lowest, "bot:2", matches=2, jobs=1) for _ in range(2))
    assert first.wins == [0, 2, 4]
    assert first.standings[0].rating < first.standings[1].rating < first.standings[2].rating
    assert [each.pieces for each in first.matches] == [each.pieces for each in again.matches]


def test_sudden_death_ends_a_match_between_equals(monkeypatch):
    monkeypatch.setattr(bout, "SUDDEN_DEATH", 0)
    (match,) = arena.play("bot:3", "bot:3", matches=1, rules="hades").matches
    assert max(match.pieces) < 150


def endless(_):
    while True:
        pass


@pytest.mark.parametrize(
    ("bot", "reason", "last_line"),
    [
        (lambda game: 1 / 0, "it raised ZeroDivisionError", "ZeroDivisionError: division by zero"),
        (lambda game: None, "no legal placement (None)", None),
        (lambda game: sys.exit(), "SystemExit", "SystemExit"),
        (endless, "no move for 0.5 seconds", None),
        (
            "tbp:" + shlex.join([sys.executable, "-c", "exit('no weights')"]),
            "status 1",
            "no weights",
        ),
    ],
)
def test_a_faulty_bot_forfeits_with_the_cause(bot, reason, last_line, monkeypatch):
    monkeypatch.setattr(seats, "SECONDS_FOR_A_FUNCTION", 0.5 if bot is endless else 100)
    (match,) = arena.play(bot, "bot:0", matches=1, replays=True).matches
    assert match.winner == 1 and reason in match.forfeits[0]
    assert match.last_lines[-1:] == ((last_line,) if last_line else ())
    assert_true_replay(match.replay, (0, 0))


def test_a_function_is_told_its_time_and_cannot_change_the_game():
    told = set()

    def meddler(game, seconds):
        told.add(seconds)
        placement = lowest(game)
        game.play(placement)
        return placement

    plain, meddled = (arena.play(bot, "bot:0", matches=1, think=5) for bot in (lowest, meddler))
    assert told == {5} and plain.matches[0].pieces == meddled.matches[0].pieces


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("bot:1", "2 to 16 seats"),
        ("bot:1 bot:7", "from 0 to 6"),
        ("bot:1 5", "bot:STRENGTH"),
        ("bot:1 python:none.py:go", "no file"),
        ("bot:1 tbp:no-such-bot", "no program"),
        ("bot:1 tbp:ls --rules hades", "needs hold"),
        ("bot:1 bot:1 --think nan", "thinking time"),
        ("bot:1 bot:1 --matches 0", "matches"),
    ],
)
def test_bad_terms_are_refused(words, cause):
    assert_refused(tilecade("blocks", "arena", *words.split()), cause)
