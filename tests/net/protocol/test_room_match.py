from dataclasses import replace

import msgspec
import pytest

from tests.support.blocks import RULES
from tests.support.network import (
    Network,
    Puppet,
    endings,
    idle,
    look_of,
    match_options,
    reckless,
    stacker,
)
from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import GARBAGE, SURVIVE
from tilecade.blocks.formats import replay_file
from tilecade.blocks.match.match import start_game
from tilecade.net.protocol import limits, messages
from tilecade.net.protocol.client import Stage
from tilecade.net.protocol.messages import Batch, Closed, Hello, Inputs, Relay
from tilecade.net.protocol.room import HostOptions, Phase


def room_for(rules="modern", ending=None, **line):
    return Network(HostOptions(match_options(rules, ending=ending), dedicated=True), **line)


def attacks(net):
    return net.room.referee.story_so_far(net.now).so_far.attacks


def places(machine):
    return [result.place for result in machine.ended[-1].results]


def finish(net, *losers):
    for loser in losers:
        loser.keys = reckless
    net.until(lambda: net.room.phase is Phase.VOTE)
    net.settle()


def test_all_see_the_same_ring():
    net = room_for()
    for machine in net.start("A", ("B", "C"), "D"):
        shown = machine.client.match.shown
        assert [player.name for player in shown.setup.players] == [*"ABCD"]
        assert (shown.neighbour(0, -1), shown.neighbour(0, 1), shown.neighbour(3, 1)) == (3, 1, 0)


def test_all_get_the_same_pieces_whatever_grey_rows_they_get():
    net = room_for("hades", "last")
    pieces, tidy, slow = [{}, {}], stacker(), stacker(pace=40)

    def noting(place, game):
        if game.piece:
            pieces[place][game.tally.pieces] = game.piece.kind
        return (slow if place else tidy)(place, game)

    ann, bo = net.start("Ann", "Bo")
    ann.keys = bo.keys = noting
    net.until(lambda: any(map(bo.client.match.shown.games[1].board.has_grey, range(4))))
    before = len(pieces[1])
    net.until(lambda: len(pieces[1]) > before + 3)
    assert pieces[1].items() <= pieces[0].items()


def test_under_hades_k_rows_send_one_fewer_to_the_next_in_the_ring():
    sizes = set()
    for seed in range(6):
        net = room_for("hades", "last", seed=seed, delay=0.05)
        _, _, last = net.start("A", "B", "C")
        last.keys = stacker(pace=3)
        net.advance(8)
        last.keys = idle
        net.advance(0.5)
        last.client.leave()
        net.settle()
        replay = last.ended[0].replay()
        game = start_game(replay.setup, replay.setup.players[2])
        steps = (game.step(replay.tracks[2].get(frame, ())) for frame in range(replay.frames))
        cleared = [len(event.lock.rows) for step in steps for event in step if event.lock]
        taken = [
            [code - GARBAGE for codes in track.values() for code in codes if code > GARBAGE]
            for track in replay.tracks
        ]
        assert taken == [[rows - 1 for rows in cleared if rows > 1], [], []]
        sizes.update(cleared)
    assert sizes >= {1, 2, 3}


@pytest.mark.parametrize(
    ("rules", "ending"), [("hades", None), ("matrix", None), ("modern", "first")]
)
def test_the_first_top_out_ends_a_classic_match_and_all_are_told_who_lost(rules, ending):
    net = room_for(rules, ending)
    machines = net.start("A", "B", "C")
    finish(net, machines[1])
    for machine in machines:
        assert places(machine) == [1, 3, 1]
        assert [ending in events.TOP_OUTS for ending in endings(machine)] == [False, True, False]


@pytest.mark.parametrize(("rules", "ending"), [("modern", None), ("hades", "last")])
def test_the_ring_closes_over_each_loser_until_one_is_left(rules, ending):
    net = room_for(rules, ending)
    a, b, c = net.start("A", "B", "C")
    b.keys = reckless
    net.until(lambda: a.client.match.shown.games[1].ending)
    assert a.client.match.shown.neighbour(0, 1) == 2
    a.keys = stacker()
    net.until(lambda: attacks(net))
    assert attacks(net)[0].target == 2
    finish(net, c)
    assert places(a) == places(b) == places(c) == [1, 3, 2]


def test_the_leader_chooses_the_rules_and_the_ending():
    net = room_for()
    ann, bo = net.join("Ann"), net.join("Bo")
    ann.client.configure(match_options("butterfly", ending="last"))
    ann.client.send(messages.Start())
    net.settle()
    setup = bo.client.match.shown.setup
    assert (setup.rules.name, setup.first_loss_ends) == ("butterfly", False)


def played_match(rules):
    net = room_for(rules, delay=0.08, jitter=0.1)
    ann, pair = net.start("Ann", ("Bo", "Cy"))
    ann.keys, pair.keys = stacker(5), stacker(9)
    net.until(lambda: attacks(net) or net.now > 6)
    net.advance(0.6)
    watcher = net.join()
    if not attacks(net):
        pair.client.give_up()
    finish(net, pair)
    return [machine.ended[0] for machine in (ann, pair, watcher, net.join())]


@pytest.mark.parametrize("rules", RULES)
def test_a_match_is_one_replay_for_players_and_watchers_and_it_verifies(rules):
    matches = played_match(rules)
    (file,) = {replay_file.encode(match.replay()) for match in matches}
    replay = replay_file.decode(file)
    assert replay.audit() == (replay.results, [])
    assert b"(" in file or rules in ("retro", "master", "matrix")  # the stacker cannot play those
    true = [(result.level, result.lines, result.score) for result in replay.results]
    for match in matches:
        assert [(result.level, result.lines, result.score) for result in match.results] == true


def test_a_forged_replay_does_not_verify():
    replay = played_match("modern")[0].replay()
    first, *others = replay.tracks
    flooded = replace(replay, tracks=({0: (GARBAGE + 19,), **first}, *others))
    assert "grey rows rise that nobody sent" in flooded.audit()[1]
    crowned = replace(replay, frames=50, tracks=({40: (SURVIVE,)}, {}, {}))
    assert crowned.audit()[1] == ["a player is called a survivor of an undecided match"]


# Lies


def match_with_a_liar():
    """The liar has place 1, and is the one whom Ann attacks."""
    net = room_for()
    ann = net.join("Ann")
    liar = Puppet(net, Hello())
    liar.say(messages.Name(liar.heard(messages.Lobby)[-1].seats[1].id, "Liar"))
    bo = net.join("Bo")
    ann.client.send(messages.Start())
    net.settle()
    return net, ann, liar, bo


def pass_time(net, liar, done, speed=1.0, start=0):
    """Send empty batches by a clock of this speed, and return the frame they reach."""
    while not done() and not liar.heard(Closed):
        assert net.now < 60
        end = int(net.room.referee.frame_at(net.now) * speed)
        liar.say(Inputs(1, [Batch(1, start, end, "")]) if end > start else messages.Ping())
        start = max(start, end)
        net.advance(0.2)
    return start


def assert_only_the_liar_is_out(net, ann, liar, bo, cause):
    net.advance(0.5)
    assert cause in liar.heard(Closed)[0].reason
    assert liar.hung_up
    for machine in (ann, bo):
        assert machine.client.stage is Stage.MATCH
        games = machine.client.match.shown.games
        assert [game.ending for game in games] == ["", events.GAVE_UP, ""]


@pytest.mark.parametrize(
    ("batch", "cause"),
    [
        *[(Batch(1, 0, 9, f"0L1{code}"), "not a key") for code in "WEXUu"],
        (Batch(1, 0, 9, "0L1(4)"), "not announced"),
        (Batch(1, 0, 9, "0" + "Ll" * 2000), "too many keys"),
        (Batch(1, 0, 9, "0L9R"), "damaged"),
        (Batch(1, 1, 9, "0L"), "go on from frame 0"),
        (Batch(1, 0, 0, ""), "go on from frame 0"),
        (Batch(1, 0, 600, "0L"), "far ahead"),
        (Batch(0, 0, 9, "0L"), "someone else's seat"),
        (Batch(7, 0, 9, "0L"), "someone else's seat"),
    ],
)
def test_false_inputs_put_the_liar_out_and_none_of_them_is_played(batch, cause):
    net, ann, liar, bo = match = match_with_a_liar()
    liar.say(Inputs(1, [batch]))
    assert_only_the_liar_is_out(*match, cause)
    told = net.room.referee.story_so_far(net.now).so_far.batches
    assert [batch.inputs for batch in told] == ["", "0Q", ""]
    assert ann.client.match.copies[1].track == bo.client.match.copies[1].track


def test_good_batches_before_a_false_one_count_for_all_alike():
    net, ann, liar, _ = match = match_with_a_liar()
    liar.say(Inputs(1, [Batch(1, 0, 100, "95D"), Batch(1, 100, 110, "0D1W")]))
    net.advance(2)
    assert_only_the_liar_is_out(*match, "not a key")
    shown = ann.client.match.shown.games[1]
    assert shown.tally.pieces == 1
    assert look_of(shown) == look_of(net.room.referee.match.games[1])


def test_claims_beside_the_inputs_change_nothing():
    net, ann, liar, bo = match_with_a_liar()
    claims = {"score": 10**6, "lines": 99, "attacks": [[1, 2, 20]], "results": [], "place": 1}
    inputs = {"type": "inputs", "match": 1, "batches": [[1, 0, 150, "95" + "D" * 30]]}
    liar.say(msgspec.msgpack.encode(inputs | claims))
    finish(net, bo)
    result = ann.ended[0].results[1]
    assert (result.place, result.lines, attacks(net)) == (3, 0, [])
    assert result.score == ann.ended[0].replay().audit()[0][1].score < 1000


@pytest.mark.parametrize(
    "claim", [Relay([], [messages.Attack(1, 2, 20)]), messages.Results([], [])]
)
def test_a_client_cannot_speak_as_the_host(claim):
    _, _, liar, _ = match = match_with_a_liar()
    liar.say(claim)
    assert_only_the_liar_is_out(*match, "malformed")


@pytest.mark.parametrize(
    ("speed", "cause"), [(2, "far ahead"), (0.4, "far behind"), (0, "far behind")]
)
def test_a_fast_slow_or_stopped_clock_is_dropped_with_the_reason(speed, cause):
    net, _, liar, _ = match = match_with_a_liar()
    pass_time(net, liar, lambda: False, speed)
    assert_only_the_liar_is_out(*match, cause)


def attacked_liar():
    net, ann, liar, _ = match = match_with_a_liar()
    ann.keys = stacker()
    frame = pass_time(net, liar, lambda: attacks(net))
    ann.keys = idle
    return match, frame


def test_an_attack_cannot_be_skipped():
    match, frame = attacked_liar()
    net, _, liar, _ = match
    began = net.now
    pass_time(net, liar, lambda: False, start=frame)
    assert net.now - began == pytest.approx(6, abs=0.6)
    assert_only_the_liar_is_out(*match, "not taken in time")


def test_an_attack_cannot_be_made_smaller_or_larger():
    match, frame = attacked_liar()
    net, _, liar, _ = match
    liar.say(Inputs(1, [Batch(1, frame, frame + 1, f"0({attacks(net)[0].rows + 1})")]))
    assert_only_the_liar_is_out(*match, "not announced")


def test_an_attack_cannot_be_taken_late_at_the_end_of_a_long_batch():
    match, frame = attacked_liar()
    net, _, liar, _ = match
    net.advance(8)
    late = "".join(f"({attack.rows})" for attack in attacks(net))
    liar.say(Inputs(1, [Batch(1, frame, frame + 480, f"479{late}")]))
    assert_only_the_liar_is_out(*match, "not taken in time")


def test_an_attack_cannot_be_put_off_by_reconnecting_again_and_again():
    (net, _, liar, _), frame = attacked_liar()
    token, began = liar.heard(messages.Welcome)[0].token, net.now
    while not liar.heard(Closed):
        liar, until = Puppet(net, Hello(token=token)), net.now + 4
        frame = pass_time(net, liar, lambda until=until: net.now > until, start=frame)
    assert "not taken in time" in liar.heard(Closed)[0].reason
    assert net.now - began < 13


def test_a_match_that_outlasts_the_limit_is_given_up_for_all(monkeypatch):
    monkeypatch.setattr(limits, "MOST_MATCH_FRAMES", 200)
    net = room_for()
    ann, _ = net.start("Ann", "Bo")
    finish(net)
    assert endings(ann) == [events.GAVE_UP] * 2


# Absences


@pytest.mark.parametrize(
    "mishap",
    [
        lambda link: link.reset(),
        lambda link: link.reset(8),
        lambda link: link.cut(8),
        lambda link: link.hold(9, to_host=True),
        lambda link: link.hold(5, to_host=False),
    ],
    ids=["reset", "long reset", "silent cut", "held going up", "held coming down"],
)
def test_a_player_who_is_back_within_ten_seconds_carries_on(mishap):
    net = room_for(delay=0.03, jitter=0.1)
    ann, bo = net.start("Ann", "Bo")
    ann.keys, bo.keys = stacker(16), stacker(20)
    net.advance(4)
    mishap(bo.link)
    net.advance(12)
    assert (bo.client.stage, bo.client.online) == (Stage.MATCH, True)
    ann.keys = bo.keys = idle
    net.advance(1)
    finish(net, ann)
    assert events.GAVE_UP not in endings(ann)
    replay = bo.ended[0].replay()
    taken = [code for codes in replay.tracks[1].values() for code in codes if code > GARBAGE]
    assert taken == [GARBAGE + each.rows for each in attacks(net) if each.target == 1] != []
    assert replay.tracks == ann.ended[0].replay().tracks


@pytest.mark.parametrize(
    ("mishap", "seconds"),
    [
        (lambda machine: machine.client.leave(), 0),
        (lambda machine: machine.link.reset(60), 10),
        (lambda machine: machine.link.cut(), 10),
    ],
    ids=["quits", "is killed", "goes silent"],
)
def test_when_a_machine_is_gone_the_ring_closes_and_the_others_play_on(mishap, seconds):
    net = room_for("hades")
    ann, pair, dee = net.start("Ann", ("Bo", "Cy"), "Dee")
    net.advance(2)
    mishap(pair)
    waited = net.until(lambda: ann.client.match.shown.neighbour(0, 1) == 3)
    assert waited == pytest.approx(seconds, abs=0.4)
    net.advance(2)
    finish(net, dee)
    assert places(ann) == [1, 3, 3, 2]
    assert ann.ended[0].replay().audit()[1] == []
