from collections import deque
from dataclasses import replace

import pytest

from tests.support.chips import play_ticks
from tilecade import chips
from tilecade.chips import Move, Ruleset
from tilecade.chips.api.game import engine_of
from tilecade.chips.engine.codes import WON
from tilecade.chips.runs.start import start_engine
from tilecade.chips.runs.verify import verify
from tilecade.play.editor.files.open_pack import for_editing

PACK = chips.open_pack("workshop")
THINGS = PACK.levels[0].definitions
LEVELS = {level.title: level for level in PACK.levels}
RUNS = {PACK.level(run.level_number).title: run for run in PACK.solutions}
KEYS = {"U": Move.NORTH, "L": Move.WEST, "D": Move.SOUTH, "R": Move.EAST, ".": Move.NONE}
DIAGONALS = [Move.NORTH_WEST, Move.NORTH_EAST, Move.SOUTH_WEST, Move.SOUTH_EAST]


def changed(title, **names):
    """The level with one thing put for another everywhere."""
    level = LEVELS[title]
    names = {old.replace("_", " "): THINGS.tile(new) for old, new in names.items()}
    return replace(level, top=bytes(names.get(THINGS[code].name, code) for code in level.top))


def after(level, keys):
    engine = start_engine(level, Ruleset.LYNX)
    for key in keys:
        play_ticks(engine, 4, KEYS[key])
    return engine


def can_be_won(level):
    """Try every step, slap and wait, until no new position turns up."""
    waiting, seen = deque([start_engine(level, Ruleset.LYNX)]), set()
    while waiting:
        before = waiting.popleft()
        for move in [*KEYS.values(), *DIAGONALS]:
            play_ticks(engine := before.copy(), 4, move)
            if engine.outcome == WON:
                return True
            movers = tuple((each.kind, each.cell, each.behind) for each in engine.creatures)
            facings = tuple(each.facing for each in engine.creatures if each.species.on_signal)
            state = (bytes(engine.terrain), movers, facings, engine.player.facing, engine.tick & 4)
            if not engine.outcome and state not in seen:
                seen.add(state)
                waiting.append(engine)
    return False


def test_each_level_has_a_title_a_password_and_a_hint_of_its_own():
    assert len(PACK.levels) >= 18
    for key in ("title", "password", "hint"):
        assert len({getattr(level, key) for level in PACK.levels} - {""}) == len(PACK.levels)


@pytest.mark.parametrize("title", LEVELS)
def test_the_run_wins_in_its_time_under_either_stepping(title):
    for step in (0, 4):
        verdict = verify(LEVELS[title], replace(RUNS[title], step=step))
        assert (verdict.won, verdict.ticks) == (True, RUNS[title].ticks)


def test_the_checks_find_nothing():
    assert (chips.check(PACK, "lynx"), PACK.warnings) == ([], ())


def test_the_editor_takes_a_copy():
    assert for_editing(PACK).path is None


def test_every_new_thing_turns_up_in_some_run():
    seen = set()
    for title, run in RUNS.items():
        game, moves = chips.Game(LEVELS[title], "lynx"), dict(run.moves)
        while game.outcome() is None:
            engine = engine_of(game)
            seen.update(engine.terrain, (actor.tile for actor in engine.actors()))
            game.push(moves.get(game.tick, Move.NONE))
    unseen = {thing.name for thing in THINGS.new} - {THINGS[code].name for code in seen}
    assert unseen == {"skid"}  # it fades in the tick that makes it


def test_every_new_thing_has_a_symbol_a_sentence_and_art():
    assert len(THINGS.new) >= 12
    assert [each.name for each in THINGS.new if not (each.symbol and each.about and each.art)] == []


def test_the_search_for_short_cuts_can_find_a_win():
    assert can_be_won(LEVELS["Let Sleeping Cats Lie"])


@pytest.mark.parametrize(
    ("title", "changes"),
    [
        ("After Hours", {"plank": "floor"}),
        ("One Inside Another", {"big_doll": "floor"}),
        ("Small Hours", {"mouse_charm": "floor"}),
        ("In a Spin", {"top_charm": "floor"}),
        ("Lights Out", {"lamp": "carpet"}),
        ("Let Sleeping Cats Lie", {"mouse_charm": "floor"}),
        ("Sentry Box", {"lamp": "carpet"}),
    ],
)
def test_a_level_cannot_be_won_without_its_idea(title, changes):
    assert not can_be_won(changed(title, **changes))


def test_the_curtain_is_not_open_for_an_instant_as_a_level_starts():
    engine = start_engine(LEVELS["Backstop"], Ruleset.LYNX)
    for _ in range(4):
        engine.step()
        assert THINGS.tile("open curtain") not in engine.terrain


def test_a_marble_stops_at_a_wall_without_bouncing_and_leaves_plain_floor():
    level = LEVELS["Backstop"]
    engine = after(level, "R....")
    assert sorted(actor.cell % 32 for actor in engine.actors()) == [2, 3, 6]
    assert engine.terrain == after(level, "").terrain


@pytest.mark.parametrize(("pushes", "wins"), [("RULUR", True), ("RULURR", False)])
def test_soldiers_in_step_open_the_curtain_to_a_held_key_with_no_timing(pushes, wins):
    to_the_lamp = "DD" + "R" * (7 - len(pushes))
    engine = after(LEVELS["In Step"], pushes + to_the_lamp + "LLL" + "D" * 12)
    assert (engine.outcome == WON) is wins
