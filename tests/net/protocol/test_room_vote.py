import pytest

from tests.support.network import HOST_TOKEN, Network, idle, reckless
from tilecade.net.protocol import limits, messages
from tilecade.net.protocol.client import Stage
from tilecade.net.protocol.room import HostOptions, Phase

HOSTED, DEDICATED = (
    HostOptions("hades", host_token=HOST_TOKEN),
    HostOptions("hades", dedicated=True),
)
BOTH_KINDS = pytest.mark.parametrize("options", [HOSTED, DEDICATED], ids=["hosted", "dedicated"])


def at_the_vote(options):
    net = Network(options, delay=0.02)
    ann, *others = net.start("Ann", ("Bo", "Cy"), "Dee")
    ann.keys = reckless
    net.until(lambda: all(machine.ended for machine in net.machines))
    ann.keys = idle
    return net, ann, *others


def vote(net, *votes):
    for machine, again in votes:
        machine.client.vote(again)
    net.settle()


@BOTH_KINDS
def test_if_all_say_yes_the_rematch_has_the_same_ring_and_a_new_seed(options):
    net, ann, pair, dee = at_the_vote(options)
    vote(net, (ann, True), (dee, True))
    assert pair.client.results.again == [ann.client.member, dee.client.member]
    vote(net, (pair, True))
    for machine in (ann, pair, dee):
        old, new = machine.ended[0].started, machine.client.match.started
        assert machine.client.stage is Stage.MATCH
        assert (new.seats, new.match) == (old.seats, 2)
        assert new.seed != old.seed


def test_a_no_closes_a_hosted_room_and_all_keep_the_results():
    net, ann, pair, dee = at_the_vote(HOSTED)
    vote(net, (ann, True), (dee, False))
    for machine in (ann, pair, dee):
        assert machine.client.farewell == "not everyone wanted a rematch"
        assert machine.client.results.results == machine.ended[0].results
    assert not net.hub.rooms


def test_a_dedicated_server_returns_those_who_said_yes_to_its_lobby():
    net, ann, pair, dee = at_the_vote(DEDICATED)
    vote(net, (ann, False), (dee, False))
    assert pair.client.stage is Stage.RESULTS
    vote(net, (pair, True))
    assert [seat.name for seat in pair.client.lobby.seats] == ["Bo", "Cy"]
    assert (pair.client.stage, pair.client.leads) == (Stage.LOBBY, True)
    for machine in (ann, dee):
        assert machine.client.farewell == "you did not ask for a rematch"
        assert len(machine.client.lobby.seats) == 4  # it was shown no lobby on its way out
    pair.client.send(messages.Start())
    net.settle()
    assert pair.client.match.started.match == 2


def test_a_dedicated_room_goes_when_all_say_no():
    net, *machines = at_the_vote(DEDICATED)
    vote(net, *[(machine, False) for machine in machines])
    assert not net.hub.rooms
    assert net.join("Eve").client.stage is Stage.LOBBY


@BOTH_KINDS
@pytest.mark.parametrize(
    "mishap",
    [
        lambda machine: machine.client.leave(),
        lambda machine: machine.link.reset(60),
        lambda machine: machine.link.cut(),
        lambda machine: None,
    ],
    ids=["quits", "is killed", "goes silent", "never answers"],
)
def test_whoever_is_gone_counts_as_a_no(options, mishap, monkeypatch):
    monkeypatch.setattr(limits, "VOTE_SECONDS", 12)
    net, ann, pair, dee = at_the_vote(options)
    mishap(dee)
    vote(net, (ann, True), (pair, True))
    net.until(lambda: ann.client.stage is not Stage.RESULTS, seconds=13)
    assert ann.client.stage is (Stage.LOBBY if options.dedicated else Stage.GONE)


@BOTH_KINDS
def test_all_falling_silent_at_once_empties_the_host(options):
    net, *machines = at_the_vote(options)
    for machine in machines:
        machine.link.cut()
    net.advance(11)
    assert not net.hub.rooms


def test_a_yes_waits_for_its_owner_to_come_back():
    net, ann, pair, dee = at_the_vote(HOSTED)
    vote(net, (dee, True))
    dee.link.reset(2)
    vote(net, (ann, True), (pair, True))
    assert net.room.phase is Phase.VOTE
    net.until(lambda: dee.client.stage is Stage.MATCH, seconds=5)


@BOTH_KINDS
def test_a_player_who_is_away_at_the_end_gets_the_results_though_another_says_no(options):
    net = Network(options)
    ann, bo = net.start("Ann", "Bo")
    ann.keys = reckless
    bo.link.reset(5)
    net.until(lambda: ann.ended)
    vote(net, (ann, False))
    net.until(lambda: bo.ended)
    assert bo.ended[0].results == ann.ended[0].results
    net.settle()
    assert bo.client.stage is (Stage.RESULTS if options.dedicated else Stage.GONE)


def test_the_last_one_left_gets_the_results_before_the_room_closes():
    net = Network(HOSTED)
    ann, bo = net.start("Ann", "Bo")
    bo.client.leave()
    net.settle()
    assert [result.place for result in ann.ended[0].results] == [1, 2]
    assert ann.client.stage is Stage.GONE


@BOTH_KINDS
def test_a_watcher_has_no_say(options):
    net, *machines = at_the_vote(options)
    against, leaving, eager = net.join(), net.join(), net.join()
    leaving.client.leave()
    vote(net, (against, False), (eager, True))
    assert machines[0].client.results.again == []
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
