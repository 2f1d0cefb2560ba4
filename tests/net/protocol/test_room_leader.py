import pytest

from tests.support.network import HOST_TOKEN, Network, endings
from tilecade.blocks.engine import events
from tilecade.blocks.formats import replay_file
from tilecade.net.protocol import limits
from tilecade.net.protocol.client import Stage
from tilecade.net.protocol.room import HostOptions, Phase

HOSTED = HostOptions(host_token=HOST_TOKEN)


def removed(net, leader, machine):
    leader.client.remove(machine.client.member)
    net.settle()


@pytest.mark.parametrize("names", [["Bo"], [None], []], ids=["player", "nameless", "watcher"])
def test_someone_removed_is_told_and_their_address_must_wait(names):
    net = Network(step=0.5)
    ann, pest = net.join("Ann"), net.join(*names, address="flat")
    removed(net, ann, pest)
    assert pest.client.farewell == "the leader removed you from the room"
    assert [each.name for each in ann.client.lobby.members] == ["Ann"]
    assert net.join("Other", address="flat").client.refusal == "removed"
    net.advance(limits.ADDRESS_BAN_SECONDS)
    assert net.join("Other", address="flat").client.stage is Stage.LOBBY


def test_a_removal_keeps_out_the_name_for_a_while_but_not_the_office():
    net = Network(step=0.5)
    ann, pest = net.join("Ann", address="office"), net.join("Bo", address="office")
    removed(net, ann, pest)
    assert net.join("Cy", address="office").client.role == "player"
    assert net.join("Bo", name="bo", address="office").client.refusal == "removed"
    again = net.join("BO")
    assert [*again.client.refused_names.values()] == ["BO was removed from this room"]
    net.advance(limits.BAN_SECONDS)
    assert net.join("Bo", name="Bo", address="office").client.own_seats[0].name == "Bo"


def test_someone_removed_while_their_link_is_down_learns_why():
    net = Network()
    ann, pest, _ = net.start("Ann", "Bo", "Cy")
    pest.link.reset(1)
    removed(net, ann, pest)
    net.until(lambda: pest.client.stage is Stage.GONE)
    assert pest.client.refusal == "removed"
    assert ann.client.match.shown.games[1].ending == events.GAVE_UP


def test_a_locked_room_lets_in_only_those_who_come_back():
    net = Network()
    ann, bo = net.join("Ann"), net.join("Bo")
    ann.client.lock(True)
    bo.link.reset()
    net.advance(1)
    assert net.join("Cy").client.refusal == net.join().client.refusal == "locked"
    assert bo.client.online and bo.client.lobby.locked
    ann.client.lock(False)
    assert net.join("Cy").client.stage is Stage.LOBBY


def test_a_host_who_gives_up_keeps_hosting_and_can_end_what_only_bots_play():
    net = Network(HOSTED)
    ann, bo = net.join("Ann", token=HOST_TOKEN), net.join("Bo")
    ann.client.add_bot("One"), ann.client.add_bot("Two"), ann.client.start()
    net.settle()
    ann.client.give_up()
    net.advance(0.5)
    assert not ann.client.may_end_match
    ann.client.end_match()
    net.settle()
    assert net.room.phase is Phase.MATCH
    bo.client.give_up()
    net.until(lambda: ann.client.may_end_match, seconds=1)
    ann.client.end_match()
    net.settle()
    assert endings(bo) == [events.GAVE_UP] * 2 + [events.SURVIVED] * 2


@pytest.mark.parametrize(
    "close",
    [lambda net, host: host.client.close_room(), lambda net, host: net.hub.stop("gone", net.now)],
)
def test_closing_in_mid_match_gives_all_the_results_and_the_replay(close):
    net = Network(HOSTED, delay=0.05)
    ann, bo = net.start("Ann", "Bo")
    net.advance(3)
    close(net, ann)
    net.settle()
    assert ann.client.stage is bo.client.stage is Stage.GONE
    assert ann.ended[0].results == bo.ended[0].results
    assert bo.client.results.closing
    assert [result.wins for result in bo.ended[0].results] == [0, 0]
    (data,) = {replay_file.encode(each.ended[0].replay()) for each in (ann, bo)}
    assert replay_file.decode(data).audit()[1] == []


@pytest.mark.parametrize("options", [HOSTED, HostOptions(dedicated=True)])
def test_only_a_server_s_lead_is_handed_over_and_only_a_host_closes(options):
    net = Network(options)
    ann, bo = net.join("Ann", token=options.host_token), net.join("Bo")
    ann.client.hand_over(bo.client.member)
    net.settle()
    assert bo.client.leads == options.dedicated
    ann.client.close_room(), bo.client.close_room()
    net.settle()
    assert bo.client.stage is (Stage.LOBBY if options.dedicated else Stage.GONE)


@pytest.mark.parametrize(
    ("name", "seconds"),
    [("Ann", limits.IDLE_LEADER_SECONDS), (None, limits.NAMELESS_LEADER_SECONDS)],
)
def test_a_leader_who_holds_up_a_server_s_room_is_replaced(name, seconds):
    net = Network(step=0.25)
    first = net.join(name)
    net.advance(2 * seconds)
    assert first.client.leads
    net.join(None)
    pair = net.join("Bo", "Cy")
    assert net.until(lambda: pair.client.leads) == pytest.approx(seconds, abs=1.5)
