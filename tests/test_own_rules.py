"""Players' own rules and mode files: the manual's page on them, and playing them end to end."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import xvfb
from tests.support.player import Player
from tests.support.random_play import random_keys
from tests.support.random_rules import random_rules
from tests.support.tmux import Tmux
from tests.support.waiting import wait_for
from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import DROP, GIVE_UP
from tilecade.blocks.formats import replay_file
from tilecade.blocks.match import modes
from tilecade.blocks.match.replay import Recording
from tilecade.blocks.rules import piece_reader, reader
from tilecade.blocks.rules.mode import FIGURES, Ranking
from tilecade.blocks.rules.modes import MODES, find_mode, modes_of
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.paths import config_dir
from tilecade.textfiles.values import Value

PAGE = (Path(__file__).parents[1] / "docs" / "own-rules.md").read_text(encoding="utf-8")
EXAMPLES = dict(re.findall(r"```toml\n# (\S+)\n(.*?)```", PAGE, re.DOTALL))
TILECADE = (sys.executable, "-m", "tilecade")
# The program as shipped, which also says what each picture was of.
WATCHED = """
import json
from tilecade.cli import main
from tilecade.window.face import Window

def draw(self, view, draw=Window.draw):
    draw(self, view)
    board = view.game.boards[0] if view.game else None
    print(json.dumps(board and [board.width, board.look.cells.value, board.banner]), flush=True)

Window.draw = draw
main()
"""


def drop_in(files):
    for name, text in files.items():
        (config_dir() / name).parent.mkdir(parents=True, exist_ok=True)
        (config_dir() / name).write_text(text)


def recording_of(rules, mode, seed=1):
    players = (modes.Player(),) * (1 + mode.is_versus)
    return Recording(modes.Setup(rules, mode, seed, rules.first_level, players, countdown=1))


def play_at_random_and_verify(rules, mode, seed, frames):
    recording = recording_of(
        rules, mode.puzzles[seed % len(mode.puzzles)] if mode.puzzles else mode
    )
    hands = [random_keys(rules, seed + seat) for seat in range(len(recording.match.games))]
    while not recording.match.over:
        is_late = recording.match.frame > frames
        recording.step([[GIVE_UP] if is_late else next(hand) for hand in hands])
    replay = replay_file.decode(replay_file.encode(recording.replay()))
    assert replay.audit() == (recording.match.results(), [])


def test_the_pages_examples_load_and_play():
    assert len(EXAMPLES) == PAGE.count("```toml")
    drop_in(EXAMPLES)
    assert (RULE_SETS.listing()[1], MODES.listing()[1]) == ([], [])
    narrow, floaty = map(RULE_SETS.find, ("narrow", "floaty"))
    assert (narrow.width, len(narrow.kinds), find_mode(floaty, "marathon").rows) == (6, 5, 60)
    play_at_random_and_verify(narrow, find_mode(narrow, "dash"), 1, 300)
    play_at_random_and_verify(floaty, find_mode(floaty, "flood"), 1, 300)
    puzzle = recording_of(floaty, find_mode(floaty, "openers").puzzles[0])
    for inputs in ([], [DROP], *[[]] * 60):
        if not puzzle.match.over:
            puzzle.step([inputs])
    assert puzzle.match.games[0].ending == events.GOAL


def test_every_key_that_the_readers_take_is_in_its_section_of_the_page(monkeypatch):
    taken, table = {}, Value.table

    def noting(value, keys, *more):
        taken.setdefault(value.address[:1], set()).update(keys)
        return table(value, keys, *more)

    monkeypatch.setattr(Value, "table", noting)
    RULE_SETS.from_text("any", b"")
    rules_half, modes_half = PAGE.split("\n## Modes\n")
    sections = {
        (name,): text for name, text in re.findall(r"### `\[(\w+)([^\0]*?)(?=\n##|\Z)", rules_half)
    }
    tables = {name for (name,) in sections}
    assert len(tables) > 10
    sections[()] = rules_half.split("\n### ")[0]
    taken[()] -= tables
    missing = [
        (where, key)
        for where in taken
        for key in taken[where]
        if len(key) > 1 and f"`{key}`" not in sections[where]
    ]
    taken.clear()
    MODES.from_text("any", b"")
    missing += [key for key in taken[()] - {"about"} if f"`{key}`" not in modes_half]
    assert missing == []


def test_every_choice_is_on_the_page():
    words = (*reader.LOOKS, *reader.COLOURS, *piece_reader.RANDOMISERS, *piece_reader.SPINS)
    assert [word for word in (*words, *FIGURES, *Ranking) if f'`"{word}"`' not in PAGE] == []


@pytest.mark.parametrize("seed", range(25))
def test_random_rules_are_played_recorded_and_verified_in_every_mode_that_fits(seed):
    rules = random_rules(seed)
    offered = modes_of(rules)
    assert offered
    for mode in offered.values():
        play_at_random_and_verify(rules, mode, seed, 120)


def test_dropped_in_files_are_in_the_menu():
    drop_in(EXAMPLES)
    player = Player()
    player.choose("Blocks")
    player.set("Rules", "narrow")
    player.set("Mode", "dash")
    player.choose("Start")
    assert player.view.game.boards[0].width == 6
    assert "clear 12 rows in 1 minute" in player.view.game.caption


def play_in_a_terminal(arguments, replay):
    with Tmux(*TILECADE, "--ui", "terminal", *arguments) as tmux:
        tmux.wait_for_text(f"╚{'═' * 12}╝")
        wait_for(lambda: tmux.press("Space") or replay.exists(), tmux.screen)


def play_in_a_window(arguments, replay):
    log = replay.with_name("pictures")
    command = (sys.executable, "-c", WATCHED, "--ui", "window", *arguments)
    with (
        xvfb.desktop(800, 600) as desktop,
        log.open("w") as out,
        desktop.started(*command, stdout=out),
    ):
        desktop.focus()
        wait_for(lambda: desktop.press("space") or replay.exists(), log.read_text)
        wait_for(lambda: json.dumps([6, "gems", "COMPLETE"]) in log.read_text(), log.read_text)


@pytest.mark.parametrize("play", [play_in_a_terminal, play_in_a_window])
def test_dropped_in_files_are_played_and_the_replay_outlives_them(play, tmp_path):
    files = {"rules/narrow.toml": EXAMPLES["rules/narrow.toml"], "modes/few.toml": "score = 60\n"}
    drop_in(files)
    replay = tmp_path / "game.json"
    play(("blocks", "play", "--rules", "narrow", "--mode", "few", "--record", str(replay)), replay)
    for name in files:
        (config_dir() / name).unlink()
    subprocess.run([*TILECADE, "blocks", "verify", replay], check=True)
    played = replay_file.decode(replay.read_bytes())
    assert (played.setup.rules.width, played.setup.mode.score) == (6, 60)
    assert played.results[0].ending == events.GOAL
