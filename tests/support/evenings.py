"""Seeded evenings on a bad network. No two machines may disagree, and no room may get stuck."""

import itertools
import random
from collections import Counter, defaultdict
from unittest.mock import patch

from msgspec.structs import replace

from tests.support.network import (
    HOST_TOKEN,
    Machine,
    Network,
    look_of,
    reckless,
    stacker,
)
from tilecade.blocks.match.match import Match
from tilecade.blocks.match.track import track_from_text
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.net.protocol import messages
from tilecade.net.protocol.client import Stage
from tilecade.net.protocol.ring import options_for
from tilecade.net.protocol.room import HostOptions, Phase

STEP = 0.25  # each machine plays fifteen frames at a time
MATCHES = 3
MOST_MACHINES = 5
STUCK_SECONDS = 400  # with no new match; several idle leaders in a row take a minute each
RECOVERY_SECONDS = 9  # from any trouble with a link
# Small fields, so that attacks and top-outs take few pieces.
RULES = {
    name: RULE_SETS.from_text(name, f'like = "{like}"\nwidth = 6\nheight = {height}'.encode())
    for name, like, height in [("tiny", "modern", 8), ("small", "league", 10), ("old", "hades", 8)]
}
EVENTS_A_SECOND = 1.0
# Each is a method of Evening.
EVENTS = {
    "join": 6,
    "leave": 2,
    "die": 1,
    "reset": 6,
    "cut": 2,
    "hold": 2,
    "sit_out": 2,
    "watch": 1,
    "give_up": 1,
    "doze": 1,
    "remove": 2,
    "lock": 1,
    "hand_over": 1,
    "add_bot": 1,
    "configure": 1,
    "handicap": 1,
    "end_match": 1,
    "end_vote": 2,
}
STAGES = {Phase.LOBBY: Stage.LOBBY, Phase.MATCH: Stage.MATCH, Phase.VOTE: Stage.RESULTS}


class Guest(Machine):
    """A machine, and the people at it. One who is idle plays, but answers no prompt."""

    def __init__(self, net, hello, names, chance):
        super().__init__(net, hello, chance.choice(["office", None]))
        self.names = names
        self.idle = not hello.token and chance.random() < 0.1
        self.troubled_until = 0.0
        self.may_be_gone = False
        self._chance = chance
        tidy, frames = stacker(4), chance.choice([10, 40, 70])
        self.keys = lambda place, game: (tidy if game.frames < frames else reckless)(place, game)

    def act(self):
        client, chance = self.client, self._chance
        if client.leads and client.lobby.locked and chance.random() < 0.2:
            client.lock(False)
        if self.idle or chance.random() < 0.4:
            return
        for seat, name in zip(
            (it for it in client.own_seats if not it.bot), self.names, strict=False
        ):
            if not seat.name:
                client.name_seat(seat.id, name)
        if client.role in ("sitting_out", "watcher") and chance.random() < 0.15:
            client.take_seat(len(self.names))
        if client.stage is Stage.RESULTS:  # a vote that is no longer wanted is sent too
            client.vote(client.own_vote or chance.random() < 0.9)
        elif client.stage is Stage.LOBBY and client.leads:
            client.start()


class Evening:
    def __init__(self, seed, counts):
        self.chance = chance = random.Random(seed)
        self.counts = counts
        self.first_to = chance.choice([0, 2])
        is_dedicated = chance.random() < 0.5
        token = "" if is_dedicated else HOST_TOKEN
        options = HostOptions(
            self._options(), chance.choice([0, 0, 3]), is_dedicated, host_token=token
        )
        self.net = Network(options, chance.uniform(0, 0.2), chance.uniform(0, 0.2), seed, STEP)
        self.guests = []
        self.matches = {}  # the host's, by seed
        self.sightings = defaultdict(set)  # by seed, place and frame
        self.wins = Counter()
        self.room = self.host = None
        self._names = (f"P{number}" for number in itertools.count())
        self._match_at = 0.0
        if token:
            self.host = self._arrive(token)

    def play(self):
        net, chance = self.net, self.chance
        while len(self.matches) < MATCHES or (
            self.room and self.room.phase is Phase.MATCH and chance.random() < 0.9
        ):
            assert net.now < self._match_at + STUCK_SECONDS, "the room is stuck"
            if sum(not guest.idle for guest in net.machines) < 2:
                self._arrive()
            elif chance.random() < EVENTS_A_SECOND * STEP:
                (event,) = chance.choices(list(EVENTS), list(EVENTS.values()))
                getattr(self, event)(chance.choice(net.machines))
                self.counts[event] += 1
            for guest in net.machines:
                guest.act()
            self._step()
            if chance.random() < 0.03 and self._is_calm():
                self._compare_lobbies()
        is_closed_in_play = self.room and self.room.phase is Phase.MATCH and self._is_calm()
        if not is_closed_in_play:
            while not self._is_calm():
                self._step()
            self._compare_lobbies()
        net.hub.stop("good night", net.now)
        net.settle()

    def check(self):
        for match in self.matches.values():
            story = match.referee.story_so_far(self.net.now)
            fresh = Match(match.referee.match.setup)
            for batch in story.so_far.batches:
                self._check_board(match.referee, fresh, batch)
            self._check_ending(match, story)
        self.counts.update(evenings=1, redials=sum(guest.link.dials - 1 for guest in self.guests))

    # What happens to a guest

    def join(self, _):
        if len(self.net.machines) < MOST_MACHINES:
            self._arrive()

    def leave(self, guest):
        if guest is not self.host:
            guest.may_be_gone = True
            guest.client.leave()

    def die(self, guest):
        if guest is not self.host:
            guest.may_be_gone = True
            self.chance.choice([guest.link.cut, guest.link.reset])(float("inf"))
            guest.troubled_until = self.net.now + 12
            self.net.machines.remove(guest)

    def reset(self, guest):
        self._trouble(guest, lambda: guest.link.reset(self.chance.choice([0, 0, 2])))

    def cut(self, guest):
        self._trouble(guest, lambda: guest.link.cut(self.chance.uniform(0, 4)))

    def hold(self, guest):
        seconds, to_host = self.chance.uniform(0, 4), self.chance.random() < 0.5
        self._trouble(guest, lambda: guest.link.hold(seconds, to_host))

    def sit_out(self, guest):
        guest.client.sit_out()

    def watch(self, guest):
        guest.client.watch()

    def give_up(self, guest):
        guest.client.give_up()

    def doze(self, guest):
        guest.idle = guest is not self.host and not guest.idle

    # What whoever thinks that they lead does

    def remove(self, guest):
        guest.may_be_gone |= guest is not self.host
        self._lead(guest).remove(guest.client.member)

    def lock(self, guest):
        self._lead(guest).lock(True)

    def hand_over(self, guest):
        self._lead(guest).hand_over(guest.client.member)

    def add_bot(self, guest):
        self._lead(guest).add_bot(next(self._names))

    def configure(self, guest):
        self._lead(guest).configure(self._options())

    def handicap(self, guest):
        for seat in guest.client.own_seats:
            self._lead(guest).set_handicap(seat.id, self.chance.randint(-4, 4))

    def end_match(self, guest):
        self._lead(guest).end_match()

    def end_vote(self, guest):
        self._lead(guest).end_vote()

    def _lead(self, guest):
        return next((each for each in self.net.machines if each.client.leads), guest).client

    def _options(self):
        pick = self.chance.choice
        return replace(
            options_for(pick([*RULES.values()])),
            ending=pick(["first", "last"]),
            game=pick(["versus"] * 6 + ["sprint", "dig"]),
            length=3,
            targeting=pick(["ring", "random", "leader", "attacker"]),
            first_to=self.first_to,
        )

    def _arrive(self, token=""):
        names = [next(self._names) for _ in range(self.chance.choice([1, 1, 1, 2]))]
        hello = messages.Hello(players=len(names) * (self.chance.random() < 0.9), token=token)
        guest = Guest(self.net, hello, names, self.chance)
        self.guests.append(guest)
        self.net.machines.append(guest)
        return guest

    def _trouble(self, guest, mishap):
        if self.net.now >= guest.troubled_until and guest.client.online:
            guest.troubled_until = self.net.now + RECOVERY_SECONDS
            mishap()

    def _is_calm(self):
        return all(self.net.now >= guest.troubled_until for guest in self.guests)

    def _step(self):
        self.net.advance(STEP)
        room = self.room = self.net.hub.rooms.get("main")
        for match in room._matches if room else ():
            if match.referee.started.seed not in self.matches:
                self.matches[match.referee.started.seed] = match
                self._match_at = self.net.now
        for guest in self.net.machines[:]:
            self._look_at(guest.client.match)
            if guest.client.stage is Stage.GONE:
                self.net.machines.remove(guest)
                was_refused = guest.client.refusal in ("full", "locked", "removed")
                assert guest.may_be_gone or was_refused, guest.client.farewell
                assert "dropped" not in guest.client.farewell, guest.client.farewell

    # What must hold

    def _look_at(self, match):
        if match and not match.finished:
            for place, board in (*enumerate(match.copies), *match._own.items()):
                if board.played and not board.game.ending:
                    self.sightings[match.started.seed, place, board.played].add(look_of(board.game))

    def _compare_lobbies(self):
        """Once nothing has changed for as long as news takes, all must know what the host does."""
        lobby, steady = None, 0
        while steady < 4:
            self._step()
            if not self.room:
                return
            last, lobby = lobby, replace(self.room.lobby(self.net.now), vote_seconds=None)
            steady = steady + 1 if lobby == last else 0
        for client in (guest.client for guest in self.net.machines):
            assert replace(client.lobby, vote_seconds=None) == lobby, "the lobbies differ"
            assert client.stage is STAGES[self.room.phase], "the stages differ"
            self.counts["lobbies compared"] += 1
        names = [seat.name for seat in (*lobby.seats, *lobby.bench) if seat.name]
        assert len(set(names)) == len(names)
        assert len(lobby.seats) <= (lobby.start_at or 8)
        assert not names or lobby.leader in [each.id for each in lobby.members]

    def _check_board(self, referee, fresh, batch):
        """Play the host's record afresh, and compare whatever was seen at each frame."""
        track = track_from_text(batch.inputs, 0, batch.end)
        game, follow = fresh.games[batch.place], fresh.referees[batch.place].follow
        for frame in range(batch.end):
            if seen := self.sightings.get((referee.started.seed, batch.place, frame)):
                assert seen == {look_of(game)}, f"place {batch.place} differs at {frame}"
                self.counts["boards compared"] += 1
            follow(game, game.step(track.get(frame, ())))
        assert look_of(game) == look_of(referee.match.games[batch.place])

    def _check_ending(self, match, story):
        results, replays = match.results.results, []
        boards = [*map(look_of, match.referee.match.games)]
        for guest in self.guests:
            ours = [each for each in guest.ended if each.started.seed == story.seed]
            assert len(ours) <= 1
            for each in ours:
                if each.results:
                    assert each.results == results, "the results differ"
                    assert [*map(look_of, each.shown.games)] == boards, "the last boards differ"
                    replays.append((each.replay().tracks, each.replay().results))
                elif each.own_places:
                    assert guest.may_be_gone or guest.troubled_until, "a player got no results"
        assert all(replay == replays[0] for replay in replays), "the replays differ"
        self._check_wins(match, results)
        self.counts.update(matches=1, attacks=len(story.so_far.attacks), results=len(replays))
        self.counts["closed in play"] += match.results.closing
        self.counts.update([story.options.rules, story.options.game])

    def _check_wins(self, match, results):
        """Count them again from the places alone."""
        if match.number == 1 or (self.first_to and self.first_to in self.wins.values()):
            self.counts["series won"] += match.number > 1
            self.wins = Counter()
        first = [result.name for result in results if result.place == 1]
        if len(first) == 1 and not match.results.closing:
            self.wins[first[0]] += 1
        assert [each.wins for each in results] == [self.wins[each.name] for each in results], (
            "the wins differ"
        )


@patch("tilecade.net.protocol.room.COUNTDOWN_FRAMES", 6)
def simulate(seeds):
    """Play and check an evening for each seed, and return how often each thing happened."""
    counts = Counter()
    for seed in seeds:
        try:
            evening = Evening(seed, counts)
            evening.play()
            evening.check()
        except Exception as error:
            error.add_note(f"in the evening of seed {seed}")
            raise
    return counts
