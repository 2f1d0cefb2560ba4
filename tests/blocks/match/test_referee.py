import json

import pytest

from tests.support.blocks import HADES, MODERN, mode_from, picture_of, random_frames
from tests.support.random_rules import random_rules, rules_from
from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import DROP, FLOAT, HOLD, REDO, RELEASE, STEP_DOWN, UNDO
from tilecade.blocks.engine.pieces import LETTERS
from tilecade.blocks.formats import replay_file
from tilecade.blocks.match.match import Match, places
from tilecade.blocks.match.modes import Player, Setup
from tilecade.blocks.match.replay import Recording
from tilecade.blocks.rules.modes import MODES, find_mode, modes_of

GAP = 'field = "###....###"\n'


def start(text, rules=MODERN, seats=1, **more):
    return Match(Setup(rules, mode_from(text), 7, rules.first_level, (Player(),) * seats, **more))


def tap(match, *keys):
    for key in keys:
        match.step([[key, key + RELEASE]] + [[]] * (len(match.games) - 1))
    return match.games[0]


@pytest.mark.parametrize(
    ("text", "drops", "ending"),
    [
        ('queue = "I"\nclear_field = true', 1, events.GOAL),
        ('queue = "I"\nonly_queue = true\nrows = 1', 1, events.GOAL),
        ('queue = "I"\nperfect_clears = 1\npieces = 1', 1, events.GOAL),
        ('queue = "II"\nrows = 1\nspins = 1\npieces = 2', 2, events.OUT_OF_PIECES),
        ('queue = "O"\nhold = "T"\nonly_queue = true', 2, events.OUT_OF_PIECES),
        ('queue = "IO"\nkeep_combo = true', 2, events.COMBO_BROKEN),
        ('queue = "IOO"\nperfect_within = 2', 3, events.NO_PERFECT),
    ],
)
def test_a_game_ends_at_its_goal_or_limit(text, drops, ending):
    match = start(GAP + text)
    assert not tap(match, *[DROP] * (drops - 1)).ending
    assert tap(match, DROP).ending == ending


def test_the_last_piece_cannot_be_changed_for_one_that_is_not_there():
    game = tap(start('queue = "T"\nonly_queue = true'), HOLD)
    assert (LETTERS[game.piece.kind], game.held, game.queue.peek(5)) == ("T", 0, [])


@pytest.mark.parametrize("limit", ["pieces = 2", "only_queue = true"])
def test_undo_takes_back_the_piece_that_missed(limit):
    match = start(f'queue = "OT"\nrows = 1\nundo = true\n{limit}')
    tap(match, DROP, DROP)
    assert match.over and match.can_go_on and not match.went_well(0)
    game = tap(match, UNDO)
    assert (game.ending, game.tally.pieces, LETTERS[game.piece.kind]) == ("", 1, "T")


@pytest.mark.parametrize(("old", "ending"), [(False, events.GOAL), (True, events.BLOCK_OUT)])
def test_the_goal_beats_a_top_out_on_the_same_frame_but_in_old_replays(old, ending):
    match = start("score = 2", loss_beats_goal=old)
    match.games[0].board.place(tuple((4, y, 1) for y in range(19)))
    match.games[0].tally.score = 2
    match.step([[DROP]])
    assert match.games[0].ending == ending


def test_rows_rise_ever_faster_and_lift_the_piece():
    match = start(
        'rise_every = "1 s"\nrise_faster = 50\nrise_fastest = "10 frames"\ngravity = false'
    )
    game, frames = match.games[0], []
    while game.piece.fall():
        pass
    while len(frames) < 5:
        frames += [game.frames for event in match.step([[]])[0] if event.kind == events.RAISED]
    assert (frames, game.piece.bottom(), game.tally.pieces) == ([60, 90, 105, 115, 125], 5, 0)


def test_a_row_that_rises_during_a_clear_leaves_the_right_one_to_go():
    match = start(GAP + 'queue = "I"\nrise_every = "20 frames"', HADES)
    game = tap(match, DROP)
    while game.full_rows:
        match.step([[]])
    assert [row.count(".") for row in picture_of(game)] == [1]


def test_a_dig_on_a_low_field_is_topped_up_to_its_goal():
    rules = rules_from("height = 8")
    match = Match(Setup(rules, find_mode(rules, "dig"), 7, 1))
    game, heights = match.games[0], []
    while not match.over:
        heights.append(game.board.stack_height)
        game.board.remove_row(0)
        game.tally.grey_lines += 1
        match.referees[0].follow(game, [events.Event(events.CLEARED)])
    assert (heights, game.ending) == ([4] * 7 + [3, 2, 1], events.GOAL)


def test_a_race_is_won_at_the_goal():
    match = start(GAP + 'players = "versus"\nattacks = false\nqueue = "I"\nrows = 1', seats=2)
    match.games[1].tally.score = 10**6
    tap(match, DROP)
    assert match.over and places(match.results()) == [1, 2]
    assert (match.went_well(0), match.went_well(1), match.games[1].garbage.waiting()) == (
        True,
        False,
        0,
    )


@pytest.mark.parametrize("seed", range(12))
def test_every_mode_plays_under_random_rules_and_its_replay_verifies(seed):
    rules = random_rules(seed) if seed else MODERN
    for listed in modes_of(rules).values():
        mode = listed.puzzles[0] if listed.puzzles else listed
        seats = (Player(),) * (1 + mode.is_versus)
        recording = Recording(Setup(rules, mode, seed, rules.first_level, seats))
        for inputs in random_frames(seed, 400, range(UNDO + 1)):
            if recording.match.can_go_on and not recording.match.over:
                recording.step([inputs] * len(seats))
        replay = replay_file.decode(replay_file.encode(recording.replay()))
        assert replay.audit() == (recording.match.results(), [])


def practised():
    recording = Recording(Setup(MODERN, MODES.built_in("practice"), 1, 1))
    recording.step([[FLOAT, STEP_DOWN, DROP, UNDO, REDO]])
    return json.loads(replay_file.encode(recording.replay()))


def test_the_aids_have_letters():
    assert practised()["players"][0]["inputs"] == "0GNDUY"


@pytest.mark.parametrize(
    ("part", "change", "message"),
    [
        ("rules", {"width": 99}, "rule set 'modern' is damaged: width"),
        ("mode", {"like": "sprint"}, "unknown key 'like'"),
        ("mode", {"rows": None}, "rows should be"),
        ("mode", {"field": "#..."}, "not 10 wide"),
        ("mode", {"puzzle": [{"rows": 1}]}, "one must be chosen"),
    ],
)
def test_a_replays_definitions_are_not_trusted(part, change, message):
    document = practised()
    document["definitions"][part] |= change
    with pytest.raises(replay_file.ReplayError, match=message):
        replay_file.decode(json.dumps(document).encode())
