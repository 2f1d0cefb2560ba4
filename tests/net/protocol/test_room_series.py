from tests.support.network import Network, match_options, stacker
from tilecade.net.protocol.client import Stage
from tilecade.net.protocol.room import HostOptions


def lose(net, *losers):
    for loser in losers:
        loser.client.give_up()
    net.until(lambda: losers[0].client.stage is Stage.RESULTS)
    net.settle()


def vote(net, again):
    for machine in net.machines:
        machine.client.vote(again)
    net.settle()


def wins(machine):
    lobby = machine.client.lobby
    return {seat.name: seat.wins for seat in (*lobby.seats, *lobby.bench)}


def test_the_first_to_two_wins_the_series_and_the_next_match_begins_another():
    net = Network(HostOptions(match_options(first_to=2), dedicated=True))
    ann, bo = net.start("Ann", "Bo")
    seen = []
    for loser in (bo, ann, bo, ann):
        lose(net, loser)
        tally = [result.wins for result in bo.client.results.results]
        assert tally == [*wins(ann).values()]
        seen.append((*tally, bo.client.lobby.series_winner))
        vote(net, True)
    assert seen == [(1, 0, ""), (1, 1, ""), (2, 1, "Ann"), (0, 1, "")]


def test_wins_follow_a_player_who_sits_out_is_renamed_or_comes_back():
    net = Network()
    ann, bo = net.start("Ann", "Bo")
    lose(net, ann)
    bo.client.sit_out()
    bo.client.name_seat(bo.client.own_seats[0].id, "Bob")
    net.settle()
    assert wins(ann) == {"Ann": 0, "Bob": 1}
    bo.client.leave()
    net.join("Bo", "bob")
    assert wins(ann) == {"Ann": 0, "Bo": 0, "bob": 1}


def test_a_new_target_begins_a_new_series_and_other_options_do_not():
    net = Network()
    ann, bo = net.start("Ann", "Bo")
    lose(net, bo)
    vote(net, False)
    for options, left in [(match_options("hades"), 1), (match_options(first_to=1), 0)]:
        ann.client.configure(options)
        net.settle()
        assert wins(bo)["Ann"] == left


def test_results_carry_what_the_rates_are_made_from():
    net = Network()
    ann, bo = net.start("Ann", "Bo")
    ann.keys = stacker(3)
    game = net.room.referee.match.games[0]
    net.until(lambda: game.tally.attack)
    lose(net, bo)
    result = bo.client.results.results[0]
    assert (result.attack, result.pieces) == (game.tally.attack, game.tally.pieces)
    assert result.frames == game.frames > 0
