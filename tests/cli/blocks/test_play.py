import json

import pytest

from tests.support.command import assert_refused, tilecade
from tests.support.needs import REPOSITORY

REPLAY = REPOSITORY / "tests/fixtures/replay-1-hades.json"


def test_verify_recomputes_the_result():
    run = tilecade("blocks", "verify", REPLAY)
    assert run.returncode == 0
    assert run.stdout.splitlines()[3].split()[:4] == ["Zoë", "1600", "23", "2"]


def test_verify_says_no_to_a_false_claim(tmp_path):
    forged = tmp_path / "forged.json"
    forged.write_text(REPLAY.read_text().replace('"score": 1600', '"score": 9999', 1))
    run = tilecade("blocks", "verify", forged)
    assert run.returncode == 1 and "claims score 9999, but it is 1600" in run.stdout


@pytest.mark.parametrize("command", ["verify", "replay"])
def test_an_unreadable_replay_gets_one_line(tmp_path, command):
    path = tmp_path / "cut.json"
    assert_refused(tilecade("blocks", command, path), path, "No such file")
    path.write_bytes(REPLAY.read_bytes()[:300])
    assert_refused(tilecade("blocks", command, path), path, "cut off")


def test_moves_answers_line_by_line_and_names_a_bad_one():
    good = json.dumps({"id": 1, "board": ["#########."], "piece": "O"})
    run = tilecade("blocks", "moves", input=f'{good}\n\n{{"board": ["##"], "piece": "T"}}\n')
    assert json.loads(run.stdout)["placements"][0] == [[0, 1], [0, 2], [1, 1], [1, 2]]
    assert_refused(run, "line 3", "row 0")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--rules matrix --mode sprint", "no 'sprint' mode"),
        ("--players 2 --mode dig", "one player"),
        ("--seed -1", "seed must be"),
        ("--rules nes", "no rule set 'nes'"),
        ("--mode sprnt", "'sprint'"),
        ("--rules hades --mode puzzles", "needs spins"),
        ("--mode endless --length 5", "no length"),
        ("--mode ultra --length 90", "with its unit"),
        ("--record /no/such/folder/game.json", "no folder"),
    ],
)
def test_bad_choices_get_one_line(options, cause):
    assert_refused(tilecade("blocks", "play", *options.split()), cause)


def test_with_neither_display_nor_terminal_one_line_says_so():
    run = tilecade(DISPLAY="", WAYLAND_DISPLAY="", SDL_VIDEODRIVER="")
    assert_refused(run, "neither a display")


def test_scores_of_an_empty_or_damaged_profile(home):
    assert tilecade("blocks", "scores").stdout == "No high scores yet.\n"
    home.mkdir(exist_ok=True)
    (home / "tilecade.db").write_text("not a database" * 100)
    run = tilecade("blocks", "scores")
    assert run.returncode == 0 and "damaged" in run.stderr


def test_moves_and_bot_take_a_rules_file_and_refuse_a_bad_one(tmp_path):
    path = tmp_path / "wide.toml"
    path.write_text("width = 16")
    run = tilecade("blocks", "moves", "--rules", path, input='{"board": [], "piece": "O"}')
    assert len(json.loads(run.stdout)["placements"]) == 15
    run = tilecade("blocks", "bot", "--rules", path, "--pieces", 3, "--json")
    assert json.loads(run.stdout)["pieces"] == 3
    path.write_text("widht = 16")
    for command in ("moves", "bot"):
        assert_refused(tilecade("blocks", command, "--rules", path), "wide.toml: line 1")
