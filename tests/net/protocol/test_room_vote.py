import pytest

from tests.support.network import HOST_TOKEN, Network, idle, match_options, reckless
from tilecade.net.protocol import limits
from tilecade.net.protocol.client import Stage
from tilecade.net.protocol.room import HostOptions, Phase

HOSTED, DEDICATED = (
    HostOptions(match_options("hades"), host_token=HOST_TOKEN),
    HostOptions(match_options("hades"), dedicated=True),
)
BOTH_KINDS = pytest.mark.parametrize("options", [HOSTED, DEDICATED], ids=["hosted", "dedicated"])


def at_the_vote(options):
    net = Network(options, delay=0.02, step=0.125)
    ann, *others = net.start("Ann", ("Bo", "Cy"), "Dee")
    ann.keys = reckless
    net.until(lambda: all(machine.ended for machine in net.machines))
    ann.keys = idle
    net.settle()
    return net, ann, *others


def ring(machine):
    return [seat.name for seat in machine.client.match.started.seats]


def vote(net, *votes):
    for machine, again in votes:
        machine.client.vote(again)
    net.settle()


@BOTH_KINDS
def test_if_all_say_yes_the_rematch_has_the_same_ring_and_a_new_seed(options):
    net, ann, pair, dee = at_the_vote(options)
    vote(net, (ann, True), (dee, True))
    assert [each.vote for each in pair.client.lobby.members] == [True, None, True]
    vote(net, (pair, True))
    for machine in (ann, pair, dee):
        old, new = machine.ended[0].started, machine.client.match.started
        assert machine.client.stage is Stage.MATCH
        assert (ring(machine), new.match) == ([seat.name for seat in old.seats], 2)
        assert new.seed != old.seed


@BOTH_KINDS
def test_after_a_no_all_return_to_the_lobby(options):
    net, ann, pair, dee = at_the_vote(options)
    vote(net, (ann, True), (dee, False))
    assert pair.client.stage is Stage.RESULTS
    vote(net, (pair, True))
    assert {each.client.stage for each in net.machines} == {Stage.LOBBY}
    ann.client.start()
    net.settle()
    assert (ring(dee), dee.client.match.started.match) == (["Ann", "Bo", "Cy", "Dee"], 2)


def test_a_room_that_starts_by_itself_does_not_start_with_one_who_said_no():
    net, ann, pair, dee = at_the_vote(HostOptions(match_options("hades"), 4, dedicated=True))
    vote(net, (ann, True), (pair, True), (dee, False))
    assert (dee.client.stage, dee.client.role) == (Stage.LOBBY, "sitting_out")
    net.join("Eve")
    assert ring(dee) == ["Ann", "Bo", "Cy", "Eve"]


@BOTH_KINDS
@pytest.mark.parametrize(
    ("mishap", "seconds"),
    [
        (lambda machine: machine.client.leave(), 0),
        (lambda machine: machine.client.sit_out(), 0),
        (lambda machine: machine.link.reset(60), limits.GRACE_SECONDS),
        (lambda machine: machine.link.cut(), limits.GRACE_SECONDS),
        (lambda machine: None, limits.VOTE_COUNTDOWN_SECONDS),
    ],
    ids=["quits", "sits out", "is killed", "goes silent", "never answers"],
)
def test_the_rematch_starts_without_whoever_is_gone_or_idle(options, mishap, seconds):
    net, ann, pair, dee = at_the_vote(options)
    mishap(dee)
    vote(net, (ann, True), (pair, True))
    assert net.until(lambda: ann.client.stage is Stage.MATCH) == pytest.approx(seconds, abs=1.5)
    assert ring(ann) == ["Ann", "Bo", "Cy"]


def test_the_countdown_runs_from_the_first_answer_and_the_leader_can_cut_it_short():
    net, ann, pair, dee = at_the_vote(HOSTED)
    net.advance(limits.VOTE_COUNTDOWN_SECONDS)
    assert dee.client.vote_seconds is None
    vote(net, (pair, True))
    net.advance(5)
    assert dee.client.vote_seconds == limits.VOTE_COUNTDOWN_SECONDS - 5
    ann.client.end_vote()
    net.settle()
    assert (ring(dee), dee.client.role) == (["Ann", "Bo", "Cy"], "sitting_out")


def test_if_nobody_answers_all_keep_their_seats_in_the_lobby(monkeypatch):
    monkeypatch.setattr(limits, "VOTE_SECONDS", 2)
    net, ann, *_ = at_the_vote(HOSTED)
    net.advance(2)
    assert (ann.client.stage, len(ann.client.lobby.seats)) == (Stage.LOBBY, 4)


def test_a_dedicated_room_goes_when_all_fall_silent():
    net, *machines = at_the_vote(DEDICATED)
    for machine in machines:
        machine.link.cut()
    net.advance(11)
    assert not net.hub.rooms


def test_latecomers_watch_and_are_seated_in_order_of_arrival():
    net = Network(HostOptions(match_options("hades"), 3, dedicated=True), step=0.125)
    ann, bo, cy = net.join("Ann"), net.join("Bo"), net.join("Cy")
    dee, eve = net.join("Dee"), net.join("Eve")
    cy.client.leave()
    net.settle()
    assert (dee.client.stage, dee.client.role) == (Stage.MATCH, "waiting")
    ann.client.give_up()
    net.until(lambda: ann.ended and bo.ended)
    vote(net, (ann, True), (bo, True))
    assert (ring(eve), eve.client.role) == (["Ann", "Bo", "Dee"], "waiting")


def test_someone_who_comes_during_the_vote_plays_the_rematch():
    net, *machines = at_the_vote(HOSTED)
    eve = net.join("Eve")
    assert (eve.client.stage, eve.client.may_vote) == (Stage.RESULTS, False)
    vote(net, *[(machine, True) for machine in machines])
    assert eve.client.match.own_places == [4]


def test_no_rematch_starts_as_the_host_leaves():
    net, ann, pair, dee = at_the_vote(HOSTED)
    vote(net, (pair, True), (dee, True))
    ann.client.leave()
    net.settle()
    assert (dee.client.farewell, len(dee.ended)) == ("the host has left", 1)


def test_a_yes_waits_for_its_owner_to_come_back():
    net, ann, pair, dee = at_the_vote(HOSTED)
    vote(net, (dee, True))
    dee.link.reset(2)
    vote(net, (ann, True), (pair, True))
    assert net.room.phase is Phase.VOTE
    net.until(lambda: dee.client.stage is Stage.MATCH, seconds=5)


@pytest.mark.parametrize("again", [True, False])
def test_a_player_who_is_away_at_the_end_gets_the_results_though_the_room_has_moved_on(again):
    net = Network(HOSTED)
    ann, bo, cy = net.start("Ann", "Bo", "Cy")
    ann.keys = reckless
    bo.link.reset(6)
    net.until(lambda: ann.ended and cy.ended)
    ann.keys = idle
    vote(net, (ann, True), (cy, again))
    ann.client.end_vote()
    net.until(lambda: bo.ended)
    assert bo.ended[0].results == ann.ended[0].results
    assert bo.client.stage is (Stage.MATCH if again else Stage.LOBBY)


def test_the_last_one_left_gets_the_results_and_then_the_lobby():
    net = Network(HOSTED)
    ann, bo = net.start("Ann", "Bo")
    bo.client.leave()
    net.settle()
    assert [result.place for result in ann.ended[0].results] == [1, 2]
    vote(net, (ann, True))
    assert ann.client.stage is Stage.LOBBY


@BOTH_KINDS
def test_a_watcher_has_no_say(options):
    net, *machines = at_the_vote(options)
    against, leaving, eager = net.join(), net.join(), net.join()
    leaving.client.leave()
    vote(net, (against, False), (eager, True))
    assert {each.vote for each in machines[0].client.lobby.members} == {None}
    vote(net, *[(machine, True) for machine in machines])
    assert against.client.match.started.match == 2


def test_results_are_kept_when_the_rematch_comes_in_the_same_poll():
    net = Network(HOSTED)
    ann, bo = net.start("Ann", "Bo")
    watcher = net.join()
    watcher.running, ann.keys = False, reckless
    net.until(lambda: ann.ended and bo.ended)
    vote(net, (ann, True), (bo, True))
    watcher.running = True
    watcher.run_frame()
    assert (watcher.client.stage, watcher.client.results) == (Stage.MATCH, None)
    assert watcher.ended[0].results == ann.ended[0].results
