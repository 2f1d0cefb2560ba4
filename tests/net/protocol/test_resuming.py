"""A client that has kept nothing but its token."""

from tests.support.network import Machine, Network, stacker
from tilecade.blocks.engine.controls import GARBAGE, LEFT, RELEASE
from tilecade.blocks.formats.replay_file import encode
from tilecade.net.protocol.client import Stage
from tilecade.net.protocol.messages import Hello


def restart(net, old, seconds):
    old.running = False
    old.link.reset()
    net.advance(seconds)
    net.machines.append(new := Machine(net, Hello(token=old.client.token)))
    net.until(lambda: new.client.match)
    return new


def test_it_takes_each_attack_once_and_lets_go_of_its_keys():
    net = Network()
    ann, bob = net.start("Ann", "Bob")
    referee = net.room.referee
    ann.keys = stacker()

    def taken():
        track = ann.client.match.copies[1].track
        return [code - GARBAGE for codes in track.values() for code in codes if code > GARBAGE]

    net.until(taken)
    presses = [LEFT]
    bob.keys = lambda place, game: [presses.pop()] if presses else []
    net.advance(0.5)
    bob = restart(net, bob, 3)
    net.advance(1)
    ann.keys = lambda place, game: ()
    net.advance(1)
    attacks = referee.story_so_far(net.now).so_far.attacks
    assert taken() == [each.rows for each in attacks if each.target == 1]
    codes = [code for codes in ann.client.match.copies[1].track.values() for code in codes]
    assert [code for code in codes if code < GARBAGE] == [LEFT, LEFT | RELEASE]
    bob.client.give_up()
    net.until(lambda: bob.client.results and ann.client.results)
    assert encode(bob.client.match.replay()) == encode(ann.client.match.replay())


def test_only_a_token_that_the_room_knows_passes_a_lock_and_only_once():
    net = Network()
    ann, bob = net.join("Ann"), net.join("Bob")
    ann.client.lock(True)
    bob.running = False
    net.advance(10.5)
    assert net.join("Eve", former_token="made up").client.refusal == "locked"
    assert net.join("Bob", former_token=bob.client.token).client.stage is Stage.LOBBY
    assert net.join("Eve", former_token=bob.client.token).client.refusal == "locked"


def test_a_former_token_leaves_no_ghost():
    net = Network()
    ann = net.join("Ann")
    net.join("Ann", former_token=ann.client.token)
    assert [seat.name for seat in net.room.seats] == ["Ann"]
    assert ann.client.farewell == "you have joined again"
