import msgspec
import pytest
from msgspec.structs import replace

from tests.support.blocks import RULES, random_frames
from tests.support.network import FRAME, Network, endings, look_of, match_options, reckless, stacker
from tilecade.blocks.engine import controls, events
from tilecade.blocks.formats import replay_file
from tilecade.blocks.match.match import start_game
from tilecade.net.protocol import limits, messages
from tilecade.net.protocol.client import Client, Stage
from tilecade.net.protocol.messages import (
    Attack,
    Batch,
    Hello,
    Lobby,
    Relay,
    Result,
    Results,
    Seat,
    Started,
)
from tilecade.net.protocol.room import HostOptions


@pytest.mark.parametrize("rules", RULES)
def test_at_200_ms_of_delay_one_s_own_board_is_frame_for_frame_as_it_is_alone(rules):
    net = Network(HostOptions(match_options(rules), dedicated=True), delay=0.2, jitter=0.1)
    ann, _ = net.join("Ann", handling=messages.Handling(das=80, arr=0)), net.join("Bo")
    ann.client.send(messages.Start())
    net.until(lambda: ann.client.match)
    shown = ann.client.match.shown
    alone = start_game(shown.setup, shown.setup.players[0])
    alone.step()  # the frame in which the start came
    actions = [controls.LEFT, controls.RIGHT, controls.ROTATE, controls.HOLD]
    for inputs in random_frames(1, 900, actions):
        ann.keys = lambda place, game, inputs=inputs: inputs
        net.advance(FRAME)
        alone.step(inputs)
        assert look_of(shown.games[0]) == look_of(alone)
    assert alone.presses > 20


def test_keys_that_the_host_forbids_are_not_played():
    net = Network()
    ann, _ = net.start("Ann", "Bo")
    ann.keys = lambda place, game: (controls.UNDO, controls.GIVE_UP)
    net.advance(1)
    assert (ann.client.stage, ann.client.match.shown.games[0].ending) == (Stage.MATCH, "")


@pytest.mark.parametrize("seconds", [2, 5, 9])
def test_a_client_whose_loop_stalls_catches_up_and_stays(seconds):
    net = Network(delay=0.05)
    ann, bo = net.start("Ann", "Bo")
    ann.keys, bo.keys = stacker(15), stacker(30)
    net.advance(3)
    bo.running = False
    net.advance(seconds)
    bo.running = True
    net.advance(1)
    assert (bo.client.stage, bo.link.dials) == (Stage.MATCH, 1)
    assert bo.client.match.shown.games[1].frames == pytest.approx(
        ann.client.match.shown.games[0].frames, abs=10
    )


def test_a_client_that_reads_the_start_late_sets_its_clock_by_the_host_s():
    net = Network()
    ann, bo = net.join("Ann"), net.join("Bo")
    bo.running = False
    ann.client.send(messages.Start())
    net.advance(7)
    bo.running = True
    net.advance(1)
    assert bo.client.match.shown.frame == pytest.approx(ann.client.match.shown.frame, abs=30)


@pytest.mark.parametrize("how", ["cut", "reset"])
def test_when_the_host_goes_away_the_client_says_so_and_keeps_its_own_play(how):
    net = Network()
    ann, bo = net.start("Ann", "Bo")
    ann.keys, bo.keys = stacker(20), stacker(10)
    net.advance(6)
    getattr(ann.link, how)(60)
    assert net.until(lambda: ann.client.stage is Stage.GONE) <= 10
    assert ann.client.farewell == "the host has gone away"
    (match,) = ann.ended
    replay = replay_file.decode(replay_file.encode(match.replay()))
    assert replay.audit() == (replay.results, [])
    assert replay.results[0].frames > 13 * 60
    assert (endings(ann), match.results) == ([events.CUT_OFF] * 2, None)


def test_leaving_is_giving_up():
    net = Network()
    ann, _ = net.start("Ann", "Bo")
    ann.client.leave()
    net.settle()
    assert endings(ann) == [events.GAVE_UP, events.CUT_OFF]


def test_a_host_that_never_answers_is_given_up_within_ten_seconds():
    net = Network()
    link = net.link()
    link.cut()
    client = Client(link, Hello(), 0)
    client.listen(10)
    assert client.farewell == "the host does not answer"


def test_a_watcher_comes_back_after_a_reset():
    net = Network()
    ann, _ = net.start("Ann", "Bo")
    watcher = net.join()
    watcher.link.reset()
    ann.keys = reckless
    net.until(lambda: ann.ended and watcher.ended)
    assert watcher.ended[0].results == ann.ended[0].results


# A host that says what the test tells it to.

SEATS = [Seat(1, 1, "Ann"), Seat(2, 2, "Bo")]
WELCOME = messages.Welcome(1, "token", "main")
STARTED = Started(1, match_options(), 5, 90, SEATS, Relay([], []))
LOBBY = Lobby(match_options(), "match", [], SEATS)
RESULTS = Results(1, [Result("Ann", 1, 0, 0, 1), Result("Bo", 1, 0, 0, 2)])
LAST_FRAME = 2 * limits.MOST_MATCH_FRAMES


class Script:
    def __init__(self, *replies):
        self.sent, self.replies, self.now = [], [], 0.0
        self.client = Client(self, Hello(), 0)
        self.tell(WELCOME, *replies)

    def tell(self, *replies, frames=1):
        self.replies = [
            each if isinstance(each, bytes | ConnectionError) else messages.encode(each)
            for each in replies
        ]
        for _ in range(frames):
            self.now += FRAME
            self.client.listen(self.now)
            if self.client.match:
                self.client.match.advance(self.now, stacker())
            self.client.speak()

    def poll(self):
        replies, self.replies = self.replies, []
        return replies

    def send(self, data):
        self.sent.append(messages.decode_request(data))

    def dial(self):
        self.sent = []

    close = dial


def test_after_a_return_no_inputs_go_until_the_host_has_said_which_it_has():
    host = Script(STARTED)
    host.tell(frames=30)
    host.tell(ConnectionError(), frames=40)
    host.tell(WELCOME, frames=10)
    assert not [each for each in host.sent if isinstance(each, messages.Inputs)]
    host.tell(replace(STARTED, so_far=Relay([Batch(0, 0, 12, "")], [], 80)))
    assert host.sent[-1].batches[0].start == 12


def test_a_connection_that_breaks_right_after_the_welcome_is_made_again():
    host = Script(ConnectionError())
    host.tell(frames=40)
    assert (host.client.stage, host.sent[0].token) == (Stage.CONNECTING, "token")


def test_a_match_whose_end_was_relayed_is_kept_whole_though_no_results_came():
    host = Script(STARTED)
    host.tell(frames=30)
    end = Relay([Batch(1, 0, 10, "9Q"), Batch(0, 0, 13, "12W")], [])
    host.tell(end, messages.Closed("the host has left"))
    replay = host.client.match.replay()
    assert [result.ending for result in replay.results] == [events.SURVIVED, events.GAVE_UP]


@pytest.mark.parametrize(
    "nonsense",
    [
        b"\xc1",
        replace(STARTED, match=2, seats=[]),
        replace(STARTED, match=2, seats=SEATS[:1]),
        replace(STARTED, match=2, seats=SEATS[1:] * 9),
        replace(STARTED, match=2, seats=SEATS[:1] * 3),
        replace(STARTED, match=2, seed=-1),
        replace(STARTED, match=2, countdown=2**31 - 1),
        replace(STARTED, match=2, so_far=Relay([], [], 2**31 - 1)),
        replace(LOBBY, seats=SEATS[1:] * 9),
        replace(LOBBY, seats=SEATS[:1] * 3),
        Relay([Batch(1, 0, 2**31 - 1, "")], []),
        Relay([Batch(2, 0, 5, "")], []),
        Relay([Batch(1, 3, 5, "")], []),
        Relay([Batch(1, 0, 5, "\x1b[2J")], []),
        Relay([Batch(1, 0, 5, "0" + "L" * 3000)], []),
        Relay([Batch(1, 0, 5, "0" + "L" * 10**6)], []),
        Relay([], [Attack(5, 0, 1)]),
        Relay([], [Attack(1, 0, 1)] * (limits.MOST_MATCH_FRAMES + 1)),
        Results(1, []),
        replace(RESULTS, match=2),
        replace(LOBBY, options=match_options(definition="[")),
        replace(STARTED, match=2, options=match_options(definition="{}")),
    ],
    ids=lambda nonsense: type(nonsense).__name__,
)
def test_a_host_that_sends_nonsense_is_left_and_the_match_is_kept(nonsense):
    client = Script(STARTED, nonsense).client
    assert client.stage is Stage.GONE
    assert client.farewell.startswith("the host sent")
    (match,) = client.take_ended_matches()
    assert replay_file.decode(replay_file.encode(match.replay())).audit()[1] == []


def test_a_leap_in_time_costs_little_work():
    host = Script(STARTED, Relay([Batch(1, 0, LAST_FRAME, "")], [], LAST_FRAME))
    match = host.client.match
    assert all(game.frames <= 300 for game in match.shown.games)
    host.tell(RESULTS)
    assert match.copies[1].played < 20_000  # no further than its top-out


def test_a_host_cannot_rewrite_frames_that_it_has_told():
    host = Script(STARTED, Relay([Batch(1, 0, 9, "5L"), Batch(1, 0, 12, "2R8D")], []))
    assert host.client.match.copies[1].track == {5: (controls.LEFT,), 10: (controls.DROP,)}


@pytest.mark.parametrize("last_word", [messages.Closed, lambda text: messages.Refused(text, text)])
def test_all_that_a_host_says_stays_plain_and_short(last_word):
    nasty = "\x1b[2J\n界" * 20

    def spoiled(message):
        return msgspec.msgpack.encode(
            msgspec.json.decode(
                msgspec.json.encode(message).replace(b"Bo", b"\\u001b[2J" + b"x" * 99)
            )
        )

    client = Script(
        messages.Welcome(1, "", nasty),
        messages.NameRefused(1, nasty * 9),
        *map(spoiled, (LOBBY, STARTED, RESULTS)),
        last_word(nasty),
    ).client
    shown = client.match.shown.setup.players[1]
    for named in (client.lobby.seats[1], shown, client.match.results[1]):
        assert named.name == "[2Jxxxxxxxxx"
    for text in (client.room, client.refused_names[1], client.farewell, client.refusal):
        assert text.isprintable()
        assert len(text) <= 200
