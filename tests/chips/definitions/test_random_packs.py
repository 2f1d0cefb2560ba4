"""Random packs under random input, from fixed seeds."""

import copy
import pickle
import random
from functools import cache

from tests.support.chips import random_moves
from tests.support.random_packs import assert_consistent, random_pack_text, whole_state
from tilecade import chips
from tilecade.chips.api.game import engine_of
from tilecade.chips.definitions.key_reader import FOOTINGS, KEYS, MOVES
from tilecade.chips.engine import codes
from tilecade.chips.runs.timeline import Timeline
from tilecade.chips.runs.verify import verify
from tilecade.chips.solver.proof import is_hopeless
from tilecade.chips.solver.states import StoredGame

PACKS = 100


@cache
def pack(seed):
    return chips.decode_text(random_pack_text(random.Random(seed)).encode())


def runs(count):
    for seed in range(count):
        chance = random.Random(seed)
        yield chance, Timeline(pack(seed).levels[0], chips.Ruleset.LYNX, seed, chance.randrange(8))


def test_the_packs_use_every_key_event_and_action():
    things = [thing for seed in range(PACKS) for thing in pack(seed).definitions.own]
    rules = [rule for thing in things for rule in thing.rules]
    keys = {key for each in KEYS.values() for key in each} - {"art"}
    assert {key for thing in things for key in thing.keys} >= keys
    assert {thing.footing for thing in things} == set(FOOTINGS)
    assert {move for thing in things for move in thing.moves} == set(MOVES)
    assert len({rule.event for rule in rules}) == 5
    assert len({action.verb for rule in rules for action in rule.actions}) == 18


def test_games_stay_consistent_and_end_in_every_way_and_no_win_was_ruled_out():
    outcomes = set()
    for chance, timeline in runs(PACKS):
        for move in random_moves(chance, 150):
            if not timeline.engine.over:
                timeline.push(move)
                assert_consistent(timeline.engine)
        outcomes.add(timeline.engine.outcome)
        if timeline.engine.outcome == codes.WON:
            assert not is_hopeless(timeline.level)
            findings = chips.check(timeline.level, "lynx")
            assert chips.Severity.ERROR not in [each.severity for each in findings]
    assert outcomes == {codes.RUNNING, codes.WON, codes.DIED, codes.TIMED_OUT}


def test_a_copy_and_a_stored_game_go_on_identically():
    for chance, timeline in runs(30):
        twin = timeline.engine.copy()
        for move in random_moves(chance, 60):
            if not twin.over:
                twin = StoredGame(twin).restored()
                timeline.push(move)
                twin.waiting = move or twin.waiting
                twin.step()
                assert whole_state(twin) == whole_state(timeline.engine)


def test_any_play_rewinds_to_exactly_the_earlier_state():
    for chance, timeline in runs(30):
        states = [whole_state(timeline.engine)]
        for move in random_moves(chance, 150):
            if timeline.engine.over or chance.random() < 0.03:
                del states[max(1, len(states) - chance.choice([1, 1, 5, 70])) :]
                timeline.seek(len(states) - 1)
                assert whole_state(timeline.engine) == states[-1]
            timeline.hold(move)
            states.append(whole_state(timeline.engine))


def test_a_game_comes_back_from_a_pickle_and_a_deep_copy():
    for seed in range(10):
        game = chips.Game(pack(seed).levels[0], "lynx", seed=seed)
        for move in random_moves(random.Random(seed), 40):
            game.push(move)
        for twin in (pickle.loads(pickle.dumps(game)), copy.deepcopy(game)):
            assert whole_state(engine_of(twin)) == whole_state(engine_of(game))


def test_a_pack_comes_back_from_its_text():
    for seed in range(20):
        assert chips.decode_text(chips.encode_text(pack(seed))).levels == pack(seed).levels


def test_the_solver_takes_any_of_them():
    for seed in range(12):
        answer = chips.solve(pack(seed).levels[0], "lynx", seconds=0.1)
        assert not answer.solution or verify(pack(seed).levels[0], answer.solution).won
