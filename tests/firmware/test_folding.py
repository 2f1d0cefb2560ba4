"""The folded engine on MicroPython, against the whole one on CPython."""

import ast
import json

import pytest

from tests.firmware.standins.play_folded import play
from tests.support.blocks import BUILT_IN, BUTTERFLY, MODERN, random_frames
from tests.support.boards import STANDINS, START_FRAME, micropython, whole_game
from tests.support.random_rules import random_rules, rules_from
from tilecade.blocks.bot.player import BotPlayer
from tilecade.blocks.bot.strengths import DEFAULT_STRENGTH
from tilecade.blocks.engine.controls import HOLD, RELEASE
from tilecade.blocks.engine.game import Game
from tilecade.firmware import facts
from tilecade.firmware.fold import Folder
from tilecade.firmware.linker import link

MAIN = (STANDINS / "play_folded.py").read_text()
FRAMES = 1500


def played_by_the_bot(rules):
    game, bot, frames = Game(rules, 0), BotPlayer(DEFAULT_STRENGTH), []
    while len(frames) < FRAMES and not game.ending and game.tally.lines < 12:
        frames.append([code for code in bot.inputs(game) if code % RELEASE <= HOLD])
        game.step(frames[-1])
    return frames


def assert_folding_changes_nothing(folder, rules, clearing):
    """After the frames that clear rows, a restless player does all else."""
    for path, source in link(MAIN, rules, short_names=True).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(source)
    frames = [*clearing, *random_frames(rules.digest, FRAMES)]
    (folder / "frames").write_text("".join(f"{json.dumps(each)}\n" for each in frames))
    folded = micropython(folder, "256k", "-m", "play_folded").splitlines()
    for frame, (seen, expected) in enumerate(zip(folded, play(rules, frames), strict=True)):
        assert seen == expected, frame
    return [json.loads(line)[0] for line in folded]


@pytest.mark.parametrize("rules", BUILT_IN, ids=lambda rules: rules.name)
def test_a_built_in_rule_set_plays_the_same_folded(tmp_path, rules):
    clearing = whole_game(rules, 0, rows=6)[START_FRAME:]
    figures = assert_folding_changes_nothing(tmp_path, rules, clearing)
    assert max(lines for _, lines, *_ in figures) >= 4


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(each, marks=pytest.mark.corpus) for each in range(1, 15))]
)
def test_a_random_rule_set_plays_the_same_folded(tmp_path, seed):
    rules = random_rules(seed)
    assert_folding_changes_nothing(tmp_path, rules, played_by_the_bot(rules))


def test_the_rules_decide_what_is_kept():
    def kept(rules):
        source = "".join(link(MAIN, rules).values())
        parts = ("_draw_bag", "_hold", "spin_at", "must_lock", "_undo", "Garbage", "Handling")
        return {part for part in parts if part in source}

    assert kept(BUTTERFLY) == set()
    assert kept(rules_from('like = "butterfly"\npieces.randomiser = "bag"')) == {"_draw_bag"}
    assert kept(MODERN) == {"_draw_bag", "_hold", "spin_at", "must_lock"}


def test_each_fact_of_a_board_is_spelled_as_in_the_engine(monkeypatch):
    asked = set()

    class Watched(dict):
        def __getitem__(self, spelling):
            asked.add(spelling)
            return super().__getitem__(spelling)

    monkeypatch.setattr("tilecade.firmware.substitute.dict", Watched, raising=False)
    link(MAIN, MODERN)
    assert not facts.BOARD_FACTS.keys() - asked


@pytest.mark.parametrize(
    ("source", "folded"),
    [
        ("y = x and 0 and f()", "y = x and 0"),
        ("y = 1 and x and 2", "y = x and 2"),
        ("if x and 0: f()", ""),
        ("if g() and 0: f()", "if g() and 0:\n    f()"),
        ("y = 0 < 15 <= x", "y = 15 <= x"),
        ("y = 0 < 0 <= x", "y = False"),
        ("y = 1 % 0 if 0 else 2", "y = 2"),
        ("def f():\n a = 1\n b = g()\n return a\n g()", "def f():\n    b = g()\n    return 1"),
        ("def f(a):\n if a: a = 1\n return a", "def f(a):\n    if a:\n        a = 1\n    return a"),
    ],
)
def test_folding_keeps_values_and_effects(source, folded):
    assert ast.unparse(Folder().visit(ast.parse(source))) == folded
