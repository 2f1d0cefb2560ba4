import json
from itertools import pairwise

import pytest

from tests.support.blocks import MODERN
from tests.support.needs import shared
from tests.support.random_rules import rules_from
from tilecade.blocks import Game as ApiGame
from tilecade.blocks.engine import events
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import LETTERS
from tilecade.blocks.tbp import messages
from tilecade.blocks.tbp.bot import Bot
from tilecade.blocks.tbp.player import USUAL_SPEED, ExternalPlayer

INFO = b'{"type":"info","name":"","version":"","author":"","features":[],"more":1}'


class Wire:
    """A bot in memory. Its replies come one a frame."""

    def __init__(self, answer, *first):
        self.answer, self.lines, self.heard, self.closed = answer, [*first, INFO], [], False

    def send(self, line):
        self.heard.append(json.loads(line))
        if reply := self.answer(messages.decode(line)):
            self.lines.append(reply if isinstance(reply, bytes) else messages.encode(reply))

    def receive(self):
        return [self.lines.pop(0)] if self.lines else []

    def close(self):
        self.closed = True

    def types(self):
        return [message["type"] for message in self.heard]


def suggesting(reply):
    answers = {messages.Rules: messages.Ready, messages.Suggest: reply}
    return lambda message: answers.get(type(message), lambda: None)()


def play(wire, game, pieces):
    external = ExternalPlayer(wire)
    while game.tally.pieces < pieces and not game.ending:
        game.step(external.inputs(game))
    return external


@pytest.fixture
def transcript():
    lines = shared("blocks/vectors/tbp-transcript.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line)["message"] for line in lines]


def of_type(said, *types):
    return [message for message in said if message["type"] in types]


def pieces_in(transcript):
    later = [message["piece"] for message in of_type(transcript, "new_piece")]
    return of_type(transcript, "start")[0]["queue"] + later


@pytest.mark.parametrize("strength", [0, 1, 5])
def test_our_bot_answers_the_transcript_with_legal_moves(transcript, strength):
    our_bot, game, asked = Bot(strength), ApiGame(queue=pieces_in(transcript)), 0
    for said in of_type(transcript, "rules", "start", "suggest", "play", "new_piece"):
        message = messages.decode(json.dumps(said).encode())
        answer = our_bot.answer(message)
        if isinstance(message, messages.Suggest):
            asked += 1
            suggested = {(move.location.type, move.cells(), move.spin) for move in answer.moves}
            assert suggested
            assert suggested <= set(game.legal_placements())
        elif isinstance(message, messages.Play):
            game.push((message.move.location.type, message.move.cells(), message.move.spin))
    assert asked >= 40


def test_our_front_end_plays_the_transcript_and_reports_as_its_front_end_did(transcript):
    last = [said for said, then in pairwise(transcript) if then["type"] == "play"]
    replies = (json.dumps(said).encode() for said in last)
    wire = Wire(suggesting(lambda: next(replies, None)))
    wire.lines = [json.dumps(transcript[0]).encode()]
    game = Game(MODERN, 1, countdown=1)
    game.arrange(game.board, [LETTERS.index(letter) for letter in pieces_in(transcript)], 0)
    external = play(wire, game, 40)
    external.inputs(game)

    def reports(said):
        decoded = (
            messages.decode(json.dumps(m).encode()) for m in of_type(said, "play", "new_piece")
        )
        return [
            (m.move.cells(), m.move.spin) if isinstance(m, messages.Play) else m for m in decoded
        ]

    assert (external.forfeit, game.tally.pieces, wire.types().count("start")) == ("", 40, 1)
    assert reports(wire.heard) == reports(transcript)


@pytest.mark.parametrize("level", [1, 12])
def test_an_external_player_keeps_to_its_pace_and_never_needs_a_fresh_start(level):
    wire, game = Wire(Bot(3).answer), Game(MODERN, 2, level=level)
    assert play(wire, game, 40).forfeit == ""
    assert game.tally.lines >= 10
    assert 40 * 60 / game.frames == pytest.approx(USUAL_SPEED, rel=0.05)
    assert level > 1 or wire.types().count("start") == 1


def test_grey_rows_bring_a_stop_and_a_start_that_tells_the_bag():
    wire, game = Wire(Bot(2).answer), Game(MODERN, 3)
    game.receive(3)
    play(wire, game, 6)
    first, second = of_type(wire.heard, "start")
    assert wire.types().count("stop") == 1
    assert [row.count("G") for row in second["board"][:4]] == [9, 9, 9, 0]
    assert sorted(first["queue"] + first["randomizer"]["bag_state"]) == sorted("IOTSZJL")


def test_unknown_messages_and_an_early_empty_answer_are_forgiven():
    our_bot, early = Bot(1), [messages.Suggestion([])]

    def answer(message):
        return early.pop() if early and message == messages.Suggest() else our_bot.answer(message)

    game = Game(MODERN, 1)
    assert play(Wire(answer, b'{"type":"news"}', b"\n"), game, 2).forfeit == ""
    assert game.tally.pieces == 2


def moving(x, y, spin="none"):
    at = [{"type": letter, "orientation": "north", "x": x, "y": y} for letter in "IOTSZJL"]
    moves = [{"location": each, "spin": spin} for each in at]
    return json.dumps({"type": "suggestion", "moves": moves}).encode()


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (None, "no move for 5 seconds"),
        (messages.Suggestion([]), "no move for 5 seconds"),
        (b"\x1b[2J\xff", "rubbish"),
        (b"[" * 100_000, "rubbish"),
        (b'{"type":"suggestion","moves":3}', "rubbish"),
        (moving(4, 5), "impossible move"),
        (moving(10**18, 0), "impossible move"),
        (moving(4, 0, "full"), "impossible move"),
        (messages.Error("unsupported_rules"), "unsupported_rules"),
    ],
    ids=range(9),
)
def test_a_bad_answer_forfeits_with_the_reason(reply, cause):
    wire, game = Wire(suggesting(lambda: reply)), Game(MODERN, 1)
    external = play(wire, game, 1)
    assert cause in external.forfeit
    assert external.forfeit.isprintable()
    assert (game.ending, wire.closed, wire.types()[-2:]) == (events.GAVE_UP, True, ["stop", "quit"])


def test_a_bot_that_is_never_ready_forfeits():
    assert "not ready" in play(Wire(lambda _: None), Game(MODERN, 1), 9).forfeit


@pytest.mark.parametrize(
    ("text", "need"),
    [
        ("like = 'hades'", "hold"),
        ("width = 12", "a field 10 wide"),
        ("hidden_rows = 21", "20 hidden rows at most"),
        ("piece.S.orientations = 2", "the usual four orientations"),
        ("actions = ['hard drop', 'rotate', 'rotate back']", "soft drop"),
    ],
)
def test_rules_that_the_protocol_cannot_describe_are_refused_by_the_cause(text, need):
    assert f"needs {need}" in play(Wire(Bot(1).answer), Game(rules_from(text), 1), 1).forfeit


@pytest.mark.parametrize(
    ("text", "randomizer"),
    [
        ("like = 'league'", "seven_bag"),
        ("hidden_rows = 2\npreviews = 0\npieces.randomiser = 'uniform'", "uniform"),
        ("turning.spins = 'none'\npieces.use = 'ITJL'\nsoft_drop.steps = false", "unknown"),
    ],
)
def test_it_plays_other_rules_that_the_protocol_can_describe(text, randomizer):
    wire, game = Wire(Bot(3).answer), Game(rules_from(text), 1)
    assert not play(wire, game, 40).forfeit
    assert not game.ending and game.tally.lines >= 10
    assert wire.heard[0]["randomizer"] == wire.heard[1]["randomizer"]["type"] == randomizer


def test_our_bot_plays_on_top_of_five_full_rows():
    board = [["G"] * 10] * 5 + [[None] * 10] * 35
    start = {"type": "start", "board": board, "queue": ["O", "T"], "hold": None}
    our_bot = Bot(5)
    our_bot.answer(
        messages.decode(json.dumps(start | {"combo": 0, "back_to_back": False}).encode())
    )
    best = our_bot.answer(messages.Suggest()).moves[0]
    assert min(y for _, y in best.cells()) == 5


@pytest.mark.parametrize("level", [1, 9, 15, 20])
@pytest.mark.parametrize("speed", [2.2, 6])
def test_the_move_that_is_suggested_first_is_the_one_that_is_played(level, speed):
    our_bot, suggested, played = Bot(4), [], []

    def answer(message):
        if isinstance(reply := our_bot.answer(message), messages.Suggestion):
            suggested.append(set(reply.moves[0].cells()))
        return reply

    game, external = (
        Game(MODERN, 4, level=level, levels_rise=False),
        ExternalPlayer(Wire(answer), speed),
    )
    while len(played) < 60:
        locks = [event.lock for event in game.step(external.inputs(game)) if event.lock]
        played += [{cell[:2] for cell in lock.cells} for lock in locks]
    assert played == suggested[:60]
    assert 60 * 60 / game.frames == pytest.approx(speed, rel=0.07)
