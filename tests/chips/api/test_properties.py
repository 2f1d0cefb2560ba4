"""Random levels under random input, from fixed seeds."""

import random

import pytest

from tests.support.chips import random_level, random_moves, state_of
from tilecade.chips import Ruleset, Tile
from tilecade.chips.engine import codes
from tilecade.chips.runs.timeline import Timeline

both = pytest.mark.parametrize("ruleset", list(Ruleset))


def runs(ruleset, count):
    for seed in range(count):
        chance = random.Random(seed)
        level = random_level(chance, odd=ruleset is Ruleset.MS and seed % 2)
        yield chance, Timeline(level, ruleset, seed, chance.choice([0, 4]))


@both
def test_random_levels_never_crash_and_end_in_every_way(ruleset):
    outcomes = set()
    for chance, timeline in runs(ruleset, 400):
        for move in random_moves(chance, 200):
            if not timeline.engine.over:
                timeline.push(move)
        outcomes.add(timeline.engine.outcome)
        assert all(0 <= actor.cell < codes.CELLS for actor in timeline.engine.actors())
    assert outcomes == {codes.RUNNING, codes.WON, codes.DIED, codes.TIMED_OUT}


@both
def test_a_copy_continues_identically(ruleset):
    for chance, timeline in runs(ruleset, 40):
        twin = timeline.copy()
        for move in random_moves(chance, 80):
            if not timeline.engine.over:
                twin = twin.copy()
                timeline.push(move)
                twin.push(move)
                assert state_of(twin.engine) == state_of(timeline.engine)


@both
def test_live_play_rewinds_to_any_earlier_state_and_replays_exactly(ruleset):
    longest = 0
    for chance, timeline in runs(ruleset, 40):
        states = [state_of(timeline.engine)]
        for move in random_moves(chance, 220):
            if timeline.engine.over or chance.random() < 0.02:
                for _ in range(3):
                    del states[max(1, len(states) - chance.choice([1, 1, 1, 5, 70])) :]
                    timeline.seek(len(states) - 1)
                    assert state_of(timeline.engine) == states[-1]
            timeline.hold(move)
            states.append(state_of(timeline.engine))
        replayed = Timeline.of(timeline.level, timeline.solution())
        for tick in [*chance.choices(range(len(states)), k=8), len(states) - 1]:
            replayed.seek(tick)
            assert state_of(replayed.engine) == states[tick]
        longest = max(longest, len(states))
    assert longest > 128


def test_the_public_tiles_and_the_engines_codes_agree():
    shared = [tile for tile in Tile if hasattr(codes, tile.name)]
    assert len(shared) > 60 and all(tile == getattr(codes, tile.name) for tile in shared)
