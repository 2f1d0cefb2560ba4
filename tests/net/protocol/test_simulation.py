"""Rooms full of players on a bad network. No copy of any board may ever differ."""

import random
from collections import Counter, defaultdict

import pytest

from tests.support.blocks import RULES
from tests.support.network import Network, look_of, reckless, stacker
from tilecade.blocks.formats import replay_file
from tilecade.blocks.match.match import start_game
from tilecade.blocks.match.track import track_from_text
from tilecade.net.protocol.remote import RemoteMatch
from tilecade.net.protocol.room import HostOptions, Phase

STEP = 0.125  # each machine plays seven or eight frames at a time
MISHAPS_A_SECOND = 0.25  # in a room


class Evening:
    """One room, from its first match to its last."""

    def __init__(self, seed, counts):
        self.chance = chance = random.Random(seed)
        self.counts = counts
        options = HostOptions(
            chance.choice(list(RULES)), chance.choice(["first", "last"]), dedicated=True
        )
        self.net = Network(options, chance.uniform(0, 0.2), chance.uniform(0, 0.2), seed, STEP)
        names = [f"P{number}" for number in range(chance.randint(2, 8))]
        groups = []
        while names:
            groups.append([names.pop() for _ in range(min(len(names), chance.randint(1, 2)))])
        self.players = self.net.start(*groups)
        self.room = self.net.room
        self.quitters = set()
        self.troubled_until = defaultdict(float)
        self.referees = {}
        self.sightings = defaultdict(list)  # by match, place and frame

    def play(self, most_matches):
        chance = self.chance
        for machine in self.players:
            machine.keys = tiring(chance.randint(4, 9), chance.randint(100, 260))
        if chance.random() < 0.4:
            self.net.advance(chance.uniform(0, 2))
            self.net.join()
        while self.room.phase in (Phase.MATCH, Phase.VOTE):
            self.referees[self.room.referee.started.match] = self.room.referee
            self.net.advance(STEP)
            assert self.net.now < 600
            if chance.random() < MISHAPS_A_SECOND * STEP:
                self.trouble(chance.choice(self.net.machines))
            for machine in self.net.machines:
                self.look_at(machine.client.match)
                if machine.running:
                    machine.client.vote(len(self.referees) < most_matches)
        self.net.settle()

    def trouble(self, machine):
        net, chance = self.net, self.chance
        if net.now < self.troubled_until[machine] or machine in self.quitters:
            return
        self.troubled_until[machine] = net.now + 9
        kinds = {"resets": 8, "cuts": 4, "holds": 3, "leavings": 1, "deaths": 0.5}
        (kind,) = chance.choices(list(kinds), list(kinds.values()))
        self.counts[kind] += 1
        if kind == "resets":
            machine.link.reset(chance.choice([0, 0, 2]))
        elif kind == "cuts":
            machine.link.cut(chance.uniform(0, 4))
        elif kind == "holds":
            machine.link.hold(chance.uniform(0, 4), to_host=chance.random() < 0.5)
        else:
            self.quitters.add(machine)
            machine.client.leave() if kind == "leavings" else machine.link.cut()
            machine.running = False

    def look_at(self, match):
        if match and not match.finished:
            for place, board in (*enumerate(match.copies), *match._own.items()):
                if board.played:
                    key = (match.started.match, place, board.played)
                    self.sightings[key].append(look_of(board.game))

    def check(self):
        for number, referee in self.referees.items():
            story = referee.story_so_far(self.net.now)
            for batch in story.so_far.batches:
                self.check_board(number, referee, batch)
            if referee.match.over:
                self.check_ending(number, referee, story)
        for machine in set(self.players) - self.quitters:
            # Nobody is put out before saying no. The last word may be lost with a connection.
            assert not machine.client.farewell or machine.client._vote is False
            assert "dropped" not in machine.client.farewell
            self.counts["redials"] += machine.link.dials - 1

    def check_board(self, number, referee, batch):
        """Play the host's record afresh, and compare whatever was seen at each frame."""
        setup, track = referee.match.setup, track_from_text(batch.inputs, 0, batch.end)
        game = start_game(setup, setup.players[batch.place])
        for frame in range(batch.end):
            if seen := self.sightings.get((number, batch.place, frame)):
                assert set(seen) == {look_of(game)}, f"place {batch.place} differs at {frame}"
                self.counts["comparisons"] += len(seen)
            game.step(track.get(frame, ()))
        assert look_of(game) == look_of(referee.match.games[batch.place])

    def check_ending(self, number, referee, story):
        files = set()
        for machine in self.net.machines:
            told = [
                match for match in machine.ended if match.started.match == number and match.results
            ]
            assert len(told) == 1 or machine in self.quitters or machine not in self.players
            for match in told:
                assert match.results == referee.results()
                assert [*map(look_of, match.shown.games)] == [*map(look_of, referee.match.games)]
                files.add(replay_file.encode(match.replay()))
        assert len(files) <= 1
        attacks = len(story.so_far.attacks)
        self.counts.update(matches=1, attacks=attacks, with_attacks=attacks > 0)
        self.counts.update([story.rules, story.ending, f"{len(story.seats)} players"])
        self.counts.update(rematches=number > 1, watched=self.net.machines != self.players)
        self.counts["taken"] += sum(batch.inputs.count("(") for batch in story.so_far.batches)


def tiring(pace, frames):
    tidy = stacker(pace)
    return lambda place, game: (tidy if game.frames < frames else reckless)(place, game)


def simulate(first_seed, matches):
    counts = Counter()
    seed = first_seed
    while counts["matches"] < matches:
        evening = Evening(seed, counts)
        evening.play(min(4, matches - counts["matches"]))
        evening.check()
        seed += 1
    print(dict(sorted(counts.items())))
    assert counts["with_attacks"] >= matches * 0.6
    assert counts["taken"] >= matches * 2
    assert counts["redials"] >= matches * 0.3
    assert counts["comparisons"] >= matches * 300
    return counts


def test_no_copy_differs_in_thirty_matches():
    assert simulate(0, 30)["rematches"] >= 10


@pytest.mark.corpus
@pytest.mark.parametrize("part", range(1, 6))
def test_no_copy_differs_in_a_thousand_matches(part):
    counts = simulate(1000 * part, 200)
    kinds = [*RULES, "first", "last", "rematches", "watched", "resets", "cuts", "holds", "leavings"]
    assert all(counts[kind] for kind in (*kinds, "2 players", "8 players"))


def test_the_simulation_sees_a_board_that_takes_an_attack_twice(monkeypatch):
    take = RemoteMatch.take

    def take_twice(match, relay, now):
        take(match, relay, now)
        for attack in relay.attacks:
            if attack.target in match.own_places:
                match.shown.games[attack.target].receive(attack.rows)

    monkeypatch.setattr(RemoteMatch, "take", take_twice)
    with pytest.raises(AssertionError, match="differs at"):
        simulate(0, 30)
