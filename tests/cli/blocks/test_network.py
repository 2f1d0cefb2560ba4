"""The commands bind to 127.0.0.1, or else run in network namespaces of the test's own."""

import json
import re
import signal
import socket
from contextlib import ExitStack, closing

import pytest

from tests.support.command import assert_refused, tilecade
from tests.support.namespaces import Networks, Process
from tests.support.sockets import Guests
from tests.support.waiting import wait_for
from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import GARBAGE
from tilecade.blocks.formats import replay_file
from tilecade.blocks.match.replay import Playback
from tilecade.cli.blocks.network.options import read_password
from tilecade.net.protocol.client import Stage

BLOCKS = ("-m", "tilecade", "blocks")
LOOPBACK = ("--bind", "127.0.0.1")


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(stack):
    def serve(*options, python=(), **environment):
        command = (*python, *BLOCKS, "serve", *LOOPBACK, "--port", 0, *options)
        server = stack.enter_context(Process(*command, **environment))
        listening = wait_for(lambda: re.search(r"listening on (\S+)", "\n".join(server.errors)))
        server.address = listening[1]
        server.guests = stack.enter_context(closing(Guests(f"ws://{server.address}")))
        return server

    return serve


@pytest.fixture
def bot(stack):
    def bot(address, *options, python=(), **environment):
        command = (*python, *BLOCKS, "join", address, "--bot", 0, *options)
        return stack.enter_context(Process(*command, **environment))

    return bot


@pytest.fixture
def unused_port():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield unused.getsockname()[1]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_the_server_cleanly_and_its_clients_are_told(serve, stop):
    server = serve()
    ann, bob = server.guests.start_match()
    server.popen.send_signal(stop)
    server.guests.until(lambda: ann.stage is bob.stage is Stage.GONE)
    assert ann.farewell == bob.farewell == "the server was stopped"
    assert server.wait() == 0
    assert server.errors[-1].endswith(" stopped")


def test_the_log_is_plain_and_never_holds_the_password(serve, tmp_path):
    (tmp_path / "password").write_bytes(b"open sesame\r\nignored")
    server = serve("--password-file", tmp_path / "password", TILECADE_PASSWORD="outranked")
    assert server.guests.join(password="outranked").refusal == "password"
    ann = server.guests.join("\x1b[2J%s\nAnn", room="a\r\x9b%d", password="open sesame")
    ann._link.send(b"\x81\xa4type\xa5\x1b[31m")
    server.guests.until(lambda: ann.stage is Stage.GONE)
    server.popen.terminate()
    server.wait()
    assert any(line.endswith(" a %d: [2J%s Ann took a seat") for line in server.errors)
    for line in server.errors:
        assert re.match(r"\d{4}-\d\d-\d\d ", line) and line.isprintable()
        assert "sesame" not in line and "outranked" not in line


def test_a_refused_bot_says_why_in_one_line(serve):
    server = serve(TILECADE_PASSWORD="open sesame")
    join = ("blocks", "join", server.address, "--bot", 0)
    assert_refused(tilecade(*join), "the password is missing")
    assert_refused(tilecade(*join, TILECADE_PASSWORD="guess"), "the password is wrong")


def test_an_address_where_nothing_answers_is_refused(unused_port):
    address = f"127.0.0.1:{unused_port}"
    assert_refused(tilecade("blocks", "join", address, "--bot", 0), f"nothing answers at {address}")


@pytest.mark.parametrize("command", ["serve", "host"])
def test_a_port_in_use_is_refused_before_any_face_opens(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_refused(tilecade("blocks", command, *LOOPBACK, "--port", port), port, "--port")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--json", "only with --bot"),
        ("--watch --bot 1", "--watch takes no seat"),
        ("--name a --name b --players 1", "2 names, and seats for 1"),
        ("--name \x1b", "--name needs"),
        ("--record nowhere/x.json", "no folder nowhere"),
        ("--password-file nowhere", "nowhere: No such file"),
    ],
    ids=ascii,
)
def test_options_that_make_no_sense_are_refused(unused_port, options, cause):
    assert_refused(tilecade("blocks", "join", f"127.0.0.1:{unused_port}", *options.split()), cause)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--length 20", "--length does not go with --game versus"),
        ("--game dig --targeting random", "--targeting does not go with --game dig"),
        ("--rules nowhere.toml", "no such file"),
    ],
)
def test_match_options_that_make_no_sense_are_refused(options, cause):
    run = tilecade("blocks", "serve", *LOOPBACK, "--port", 0, *options.split())
    assert_refused(run, cause)


def test_bots_race_under_a_rules_file_that_only_the_server_has(serve, stack, tmp_path):
    (file := tmp_path / "narrow.toml").write_text('like = "league"\nwidth = 6')
    server = serve("--rules", file, "--game", "dig", "--length", 1, "--start-at", 2)
    file.unlink()
    options = ("--bot", 5, "--players", 2, "--matches", 1, "--record", tmp_path / "race.json")
    assert stack.enter_context(Process(*BLOCKS, "join", server.address, *options)).wait() == 0
    run = tilecade("blocks", "verify", tmp_path / "race.json")
    assert (run.returncode, run.stdout.count("goal")) == (0, 2)
    assert run.stdout.startswith("narrow dig race 1,")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_password_file_is_read_as_any_editor_saves_it(tmp_path, encoding):
    (file := tmp_path / "password").write_bytes("paØsword\r\na note".encode(encoding))
    assert read_password(file) == "paØsword"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"\n", "no password"), (b"x" * 129, "at most 128")],
    ids=["empty", "long"],
)
def test_a_bad_password_file_never_leaves_the_server_open(tmp_path, data, cause):
    (file := tmp_path / "password").write_bytes(data)
    run = tilecade("blocks", "serve", *LOOPBACK, "--port", 0, "--password-file", file)
    assert_refused(run, file, cause)


def test_bots_settle_their_names_agree_on_results_and_start_no_discovery(serve, bot, tmp_path):
    traced = ("-X", "importtime")
    server = serve("--rules", "matrix", "--start-at", 3, python=traced)
    options = ("--name", "Twelve chars", "--matches", 2, "--json", "--room", "den")
    one = bot(server.address, *options, "--record", tmp_path / "last.json", python=traced)
    two = bot(server.address, *options, "--name", "TWELVE CHARS")
    assert (one.wait(), two.wait(), two.errors) == (0, 0, [])
    lines = one.rest()
    assert lines == two.rest()
    first, results = (json.loads(line)["results"] for line in lines)
    names = sorted(result["name"].lower() for result in results)
    assert names[2] == "twelve chars" and len(set(names)) == 3
    assert all(re.fullmatch(r"twelve cha \d", name) for name in names[:2])
    assert list(results[0])[:5] == ["name", "level", "lines", "score", "place"]
    winners = [[it["name"] for it in each if it["place"] == 1] for each in (first, results)]
    assert all(result["wins"] == winners.count([result["name"]]) for result in results)
    assert tilecade("blocks", "verify", tmp_path / "last.json").returncode == 0
    for imports in ("\n".join(server.errors), "\n".join(one.errors)):
        assert "websockets" in imports and "zeroconf" not in imports


@pytest.mark.corpus
def test_a_bot_whose_host_is_killed_says_so_and_keeps_the_replay(serve, bot, tmp_path):
    server = serve("--start-at", 2)
    ann = server.guests.join("Ann")
    player = bot(server.address, "--json", "--record", tmp_path / "cut.json")
    server.guests.until(lambda: ann.match and ann.match.shown.games[1].tally.pieces)
    server.popen.kill()
    assert (player.wait(), player.rest()) == (1, [])
    assert player.errors == ["tilecade: the host has gone away"]
    assert tilecade("blocks", "verify", tmp_path / "cut.json").returncode == 0


def test_a_bot_that_comes_late_plays_the_next_match_and_gets_results_when_the_server_stops(
    serve, bot
):
    server = serve("--first-to", 1)
    ann, bob = server.guests.start_match()
    player = bot(server.address, "--json", "--matches", 1)
    server.guests.until(lambda: any(seat.name for seat in ann.lobby.bench))
    bob.leave()
    server.guests.until(lambda: ann.may_vote)
    assert ann.lobby.series_winner == ann.own_seats[0].name
    ann.vote(True)
    server.guests.until(lambda: ann.match.started.match == 2)
    server.popen.terminate()
    assert (player.wait(), player.errors) == (1, ["tilecade: the server was stopped"])
    (line,) = player.rest()
    assert [each["wins"] for each in json.loads(line)["results"]] == [0, 0]


@pytest.mark.corpus
def test_a_bot_that_leads_starts_the_match(serve, bot):
    player = bot(serve("--rules", "matrix").address, "--players", 2, "--matches", 1)
    assert player.wait() == 0
    header, *rows = player.rest()
    assert header.split() == ["Place", "Name", "Level", "Lines", "Score", "Wins"]
    assert sorted(" ".join(row.split()[1:-4]) for row in rows) == ["Bot", "Bot 2"]


# Hosts as the game does. Its players lose on purpose: in the first match once some attacks have
# landed, and in the rematch at once. Then the host leaves.
HOST = """
import json, time
from msgspec import to_builtins
from tilecade.blocks.engine.controls import DROP, GARBAGE, RELEASE
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.net.protocol.client import Client
from tilecade.net.bots.headless import Bots
from tilecade.net.bots.opponents import BotSeat
from tilecade.net.transport.link import SocketLink
from tilecade.net.protocol.messages import Hello
from tilecade.net.protocol.ring import options_for
from tilecade.net.protocol.room import HostOptions
from tilecade.net.transport.server import HostedServer

class Voter(Client):
    def vote(self, again):
        if self.match.started.match == 1:
            super().vote(again)

class Losers(Bots):
    def _keys(self, place, game):
        match = self.client.match
        codes = (code for copy in match.copies for each in copy.track.values() for code in each)
        if match.started.match > 1 or sum(code > GARBAGE for code in codes) >= 4:
            return (DROP, DROP + RELEASE) if game.frames % 10 == 0 else ()
        return super()._keys(place, game)

options = HostOptions(options_for(RULE_SETS.built_in("hades")), start_at=8, host_token="t")
server = HostedServer(options, None, 0, "test")
client = Voter(SocketLink(server.local_url), Hello(players=2, token="t"), time.monotonic())
for match in Losers(client, ["Ann", "Bob"], BotSeat(4), None).play():
    print(json.dumps({"results": to_builtins(match.results)}))
    if match.started.match == 2:
        break
server.stop()
"""


def attacks_in(replay):
    """For each place: the rows of its clears of two or more, and the attacks that it took."""
    playback, clears = Playback(replay), [[] for _ in replay.tracks]
    while not playback.finished:
        before = [game.tally.lines for game in playback.match.games]
        playback.step()
        for rows, game, lines in zip(clears, playback.match.games, before, strict=True):
            if game.tally.lines - lines > 1:
                rows.append(game.tally.lines - lines)
    taken = [
        [code - GARBAGE for codes in track.values() for code in codes if code > GARBAGE]
        for track in replay.tracks
    ]
    return clears, taken


@pytest.mark.corpus
def test_eight_players_on_four_machines_find_each_other_play_twice_and_part(tmp_path):
    with Networks() as networks:
        switch = networks.switch()
        machines = [networks.machine_on(switch, f"10.7.0.{number}") for number in (1, 2, 3, 4)]
        guests = [
            networks.python(
                machine,
                *(*BLOCKS, "join", "--bot", 4, "--json", "--record", tmp_path / f"{first}.json"),
                *("--name", first, "--name", second),
            )
            for machine, (first, second) in zip(
                machines[1:], [("Cy", "Di"), ("Ed", "Flo"), ("Gus", " CY")], strict=True
            )
        ]
        host = networks.python(machines[0], "-c", HOST)
        # The rematch will replace the record, some seconds from now.
        wait_for(lambda: host.popen.poll() is not None or (tmp_path / "Cy.json").exists())
        first = replay_file.decode((tmp_path / "Cy.json").read_bytes())
        assert [each.wait() for each in (host, *guests)] == [0] * 4, host.errors
        lines = host.rest()
        for guest in guests:
            assert guest.rest() == lines
            assert guest.errors[-1] == "tilecade: the host has left"

    match, rematch = (json.loads(line)["results"] for line in lines)
    ring = [result["name"] for result in match]
    assert ring == [result["name"] for result in rematch]
    assert sorted(map(str.lower, ring)) == ["ann", "bob", "cy", "cy 2", "di", "ed", "flo", "gus"]

    assert first.audit() == (first.results, [])
    assert [each.score for each in first.results] == [each["score"] for each in match]
    assert any(each.ending in events.TOP_OUTS for each in first.results)
    clears, taken = attacks_in(first)
    assert sum(map(len, taken)) >= 4
    for place in range(8):
        sent, arrived = [rows - 1 for rows in clears[place]], taken[(place + 1) % 8]
        assert arrived in (sent, sent[:-1])  # the last may be on its way when the match ends

    records = {(tmp_path / f"{name}.json").read_bytes() for name in ("Cy", "Ed", "Gus")}
    (second,) = map(replay_file.decode, records)
    assert (first.setup.rules.name, second.setup.rules.name) == ("hades", "hades")
    assert second.setup.seed != first.setup.seed
